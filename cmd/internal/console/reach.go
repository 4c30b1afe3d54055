package console

import (
	"context"

	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/script/answer"
)

var reachWord = newWord("pawn.Reach", "X Y Z", "Says whether the body can get there from where it is, and how.",
	func(a *wire.Arguments) action {
		to := a.Vec3()
		return func(ctx context.Context, s *Session) (Answer, error) { return answer.With(s.reach(ctx, to)) }
	})

// reach has a move for each point of its path, which says how the body gets there.
type reach struct {
	Reachable string      `json:"reachable"`
	Path      []geom.Vec3 `json:"path"`
	Moves     []string    `json:"moves"`
}

// reach goes by the floors as they now are, loaded or not.
func (s *Session) reach(ctx context.Context, to geom.Vec3) (reach, error) {
	r := reach{"no", []geom.Vec3{}, []string{}}
	pawn, err := s.FindPawn(s.Pawn())
	if err != nil {
		return r, err
	}
	legs, found, err := s.route(ctx, pawn.Position, to)
	if err != nil {
		return r, err
	}
	if found {
		r.Reachable = "yes"
	}
	for _, leg := range legs {
		r.Path = append(r.Path, leg.End)
		r.Moves = append(r.Moves, leg.Move.String())
	}
	return r, nil
}

// detour is how many metres round its two ends a route must be able to mind the solid props.
const detour = 12

// route scouts for the first answer, and makes the whole graph only for one that the scout's does not have.
func (s *Session) route(ctx context.Context, from, to geom.Vec3) (legs []walk.Leg, found bool, err error) {
	site := bot.SiteOf(s.World())
	site.Ground = ecs.GetResource[floor.Ground](s.Kernel().Store())
	site.Visits = append(site.Visits, from, to)
	knowsProps := site.Ground.Props == nil || s.graphProps.Contains(from) && s.graphProps.Contains(to)
	if s.graph == nil || !knowsProps {
		s.graphProps = site.PropsInPlay().Grow(-detour)
		s.graph, err = walk.Scout(ctx, site, s.options.Workers, from, to)
	} else {
		legs, found = s.graph.Route(from, to)
		if found || !s.graph.Partial {
			return legs, found, nil
		}
		s.graphProps = site.PropsInPlay().Grow(-detour)
		s.graph, err = walk.New(ctx, site, s.options.Workers)
	}
	if err != nil {
		return nil, false, err
	}
	legs, found = s.graph.Route(from, to)
	return legs, found, nil
}
