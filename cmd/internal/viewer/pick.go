package viewer

import (
	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
)

// pickReach is how far a click looks, in metres.
const pickReach = 1e6

// pick returns what a ray meets first: an actor that is drawn, the ground, or nil.
// The slices' preview draws the whole level.
func (h *host) pick(from, direction geom.Vec3, whole bool) subject {
	s := h.view.Load()
	k := h.session.Kernel()
	to := from.Add(direction.Unit().Scale(pickReach))
	if !to.Finite() {
		return nil
	}
	onGround := false
	if s.terrain != nil {
		if share, hit := s.terrain.cast(from, to); hit {
			to = from.Lerp(to, share)
			onGround = true
		}
	}
	targets := s.targets(k)
	if whole {
		targets = s.authored()
	}
	if hit, found := geom.NewScene(targets.placements).Cast(from, to, nil); found {
		name := targets.names[hit.Placement]
		return func() (*report, error) { return h.describeActor(name, hit.Point) }
	}
	if onGround {
		return func() (*report, error) { return h.describeGround(to) }
	}
	return nil
}

// targets are what a click can hit, and whose each is.
type targets struct {
	placements []geom.Placement
	names      []string
}

func (t *targets) add(name string, part *components.Part) {
	if part.Mesh != nil {
		t.placements = append(t.placements, part.Placement)
		t.names = append(t.names, name)
	}
}

func (s *worldView) authored() *targets {
	var t targets
	for _, parts := range append([][]components.Part{s.world.Geometry.Persistent}, s.world.Geometry.Cells...) {
		for i := range parts {
			t.add(s.world.Level.Actors[parts[i].Actor].Name, &parts[i])
		}
	}
	return &t
}

// targets lets the actors that a proxy or the far view stands for be picked through it.
func (s *worldView) targets(k *staffa.Kernel) *targets {
	var t targets
	level := s.world.Level
	geometry := s.world.Geometry
	present := make([]bool, len(level.Actors))
	for _, actors := range ecs.NewQuery[components.Actor](k.Store()).Columns() {
		for i := range actors {
			if actor := &actors[i]; !s.isDisplaced(actor) {
				present[actor.Index] = true
			} else if isShown(k, actor.Name) {
				for _, part := range s.looseParts(actor) {
					t.add(actor.Name, &part)
				}
			}
		}
	}
	addParts := func(parts []components.Part, proxied bool) {
		for i := range parts {
			info := &level.Actors[parts[i].Actor]
			if proxied && info.Traits.Kind == components.Static && info.Traits.Policy == "" ||
				!proxied && present[parts[i].Actor] {
				t.add(info.Name, &parts[i])
			}
		}
	}
	addParts(geometry.Persistent, false)
	hasFar := len(s.far.Load().shown(k, nil)) > 0
	for i := range level.Cells {
		cell, _ := k.Cell(level.Cells[i].ID)
		if cell.Visible || cell.ProxyVisible || hasFar {
			addParts(geometry.Cells[i], !cell.Visible)
		}
	}
	return &t
}

func isShown(k *staffa.Kernel, name string) bool {
	record, err := k.Actor(name)
	cell, _ := k.Cell(record.Cell)
	return err == nil && (record.Persistent || cell.Visible)
}

// liveActor returns nil for an entity that has ended.
func liveActor(k *staffa.Kernel, entity ecs.Entity) *components.Actor {
	if !k.Store().Alive(entity) {
		return nil
	}
	return ecs.NewMap[components.Actor](k.Store()).Get(entity)
}
