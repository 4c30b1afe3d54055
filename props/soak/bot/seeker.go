package bot

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/walk"
)

const (
	// maxStrays is how often a step may end elsewhere than was planned before it counts as failed.
	maxStrays = 3
	// maxFailures is the most steps that may fail in one play.
	maxFailures = 200
	// lastMetres is how much farther a search looks for a better place to stand, once it has found one.
	lastMetres = 20
)

// Target is the places from which something is reached, the best first.
type Target []walk.Stand

// Seeker takes the player to one target after another, the nearest first, over platforms and links.
// When a step fails it adds that to those which its search avoids, and plans again from where it stands.
type Seeker struct {
	// Reached has the indexes of the targets that it has got to.
	Reached []int
	// Start is the node on which the player first stood, if Started.
	Start   int32
	Started bool

	search   *walk.Search
	targets  []Target
	byNode   map[int32][]standOf
	pilot    *pilot
	bound    int // The target that its legs lead to, or -1.
	strays   map[walk.Way]int
	failures int
	waited   int64 // Ticks for which it has had no floor and no plan.
	commands []components.Command
}

// standOf is the nth place of a target.
type standOf struct{ target, nth int }

// NewSeeker takes a search that [NavMap.NewGoalSearch] made.
func NewSeeker(nav *NavMap, search *walk.Search, targets []Target) *Seeker {
	s := &Seeker{
		search: search, targets: targets, byNode: map[int32][]standOf{}, bound: -1, strays: map[walk.Way]int{},
		pilot: newPilot(nav.Graph, "", nil),
	}
	for i, target := range targets {
		for nth, stand := range target {
			s.byNode[stand.Node] = append(s.byNode[stand.Node], standOf{i, nth})
		}
	}
	return s
}

// NewGoalSearch returns a search that takes platforms, and can be told of steps to avoid.
func (m *NavMap) NewGoalSearch() *walk.Search {
	search := m.NewSearch()
	search.TakesPlatforms = true
	return search
}

// Commands returns what to send before the kernel's next Step. It reports false once there is nowhere left to go.
func (s *Seeker) Commands(k *staffa.Kernel) (commands []components.Command, goesOn bool) {
	s.commands = s.commands[:0]
	pawn, exists := k.Pawn(components.Player)
	if !exists || pawn.Held {
		return nil, exists
	}
	send := func(command components.Command) { s.commands = append(s.commands, command) }
	for s.failures < maxFailures {
		if s.bound < 0 {
			if !s.pilot.isBody || pawn.Motion == components.Falling {
				return s.comeToRest(k)
			}
			if !s.plan(k, &pawn) {
				break
			}
		}
		switch s.pilot.steer(k, &pawn, send) {
		case going:
			return s.commands, true
		case arrived:
			s.Reached = append(s.Reached, s.bound)
		case refused:
			s.avoidFirstStep()
		case strayed:
			way := s.pilot.legs[0].Way
			s.strays[way]++
			if s.strays[way] >= maxStrays {
				s.avoidFirstStep()
			}
		}
		s.bound = -1
	}
	return s.commands, false
}

// comeToRest makes a body of the player, and lets it find its floor.
func (s *Seeker) comeToRest(k *staffa.Kernel) ([]components.Command, bool) {
	if !s.pilot.isBody {
		s.pilot.isBody = true
		s.pilot.plan = attempt{}
		s.commands = append(s.commands, components.Run{})
	}
	s.waited++
	return s.commands, s.waited < int64(walk.MaxSeconds*k.World().TickRate)
}

// avoidFirstStep rules out the step that failed. If that was a walk within one place, it rules out what the walk was for.
func (s *Seeker) avoidFirstStep() {
	s.failures++
	for _, leg := range s.pilot.legs {
		if s.search.Avoid(leg.Way) {
			return
		}
	}
	// Only the last walk was left, so that is no place to stand.
	delete(s.byNode, s.pilot.legs[len(s.pilot.legs)-1].To)
}

// plan finds the way to the nearest target that is left, and reports whether there is one.
func (s *Seeker) plan(k *staffa.Kernel, pawn *components.Pawn) bool {
	s.waited = 0
	here := s.pilot.standing(k, pawn)
	from, found := s.pilot.nodeUnder(&here)
	if !found {
		return false
	}
	if !s.Started {
		s.Start, s.Started = from, true
	}
	best := standOf{target: -1}
	limit := math.Inf(1)
	s.search.Spread(from, func(node int32, metres float64) bool {
		for _, stand := range s.byNode[node] {
			switch {
			case best.target < 0 && !slices.Contains(s.Reached, stand.target):
				best = stand
				limit = metres + lastMetres
			case stand.target == best.target && stand.nth < best.nth:
				best = stand
			}
		}
		return metres < limit && len(s.Reached) < len(s.targets)
	})
	if best.target < 0 {
		return false
	}
	stand := s.targets[best.target][best.nth]
	s.bound = best.target
	s.pilot.legs = s.search.Path(pawn.Position, stand.Node, stand.At)
	return true
}
