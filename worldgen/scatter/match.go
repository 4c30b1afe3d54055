package scatter

import (
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/export"
	"github.com/staffa-sim/staffa/worldgen/internal/export/preview"
)

// A comparison's tally counts a layer by each preview.Change, and then the tiles that those leave out, for progress.
const uncounted = preview.Changes

func newChangeTallies(layers int) tallies {
	ts := make(tallies, layers)
	for i := range ts {
		ts[i] = make(tally, uncounted+1)
	}
	return ts
}

// place is where an instance may stand in either world.
type place struct {
	name  int // Its layer's, in the comparison.
	tile  hexa.Tile
	floor int32
}

type standing struct {
	place
	layer, mesh int // In its own world.
	origin      geom.Vec3
	hexa.Instance
	variation hexa.Variation
}

// side gathers one world's instances in a chunk. It is its worker's format.
type side struct {
	export.Nothing
	worker   *worker // Nil if the world has no layers.
	names    []int   // For each of its layers.
	view     *preview.View
	standing []standing
}

func (c *Comparison) newSide(e *Export, drawn bool) *side {
	s := &side{}
	if e == nil {
		return s
	}
	own := *e
	own.format = s
	s.worker = own.newWorker()
	for i := range e.world.Field.Layers {
		s.names = append(s.names, slices.Index(c.names, e.world.Field.Layers[i].Name))
	}
	if drawn {
		s.view = preview.NewView(e.world.Field, c.area)
	}
	return s
}

// gather evaluates a chunk of the layers on one grid, and counts their tiles as uncounted.
func (s *side) gather(f *frame, of *group, chunk hexa.Tile, counts tallies) {
	s.standing = s.standing[:0]
	if s.worker == nil {
		return
	}
	groups := s.worker.plan.groups
	if i := slices.IndexFunc(groups, func(g group) bool { return g.grid == of.grid }); i >= 0 {
		s.worker.evaluate(f, &groups[i], chunk)
		tiles := of.grid.SpotsWithin(chunk, s.worker.plan.area)
		for _, layer := range groups[i].layers {
			counts[s.names[layer]][uncounted] += int64(tiles.Count())
		}
	}
}

func (s *side) Append(_ *export.Part, b *export.Batch) {
	if b.Ghost {
		return
	}
	for i, tile := range b.Tiles {
		one := standing{place{s.names[b.Layer], tile, 0}, b.Layer, b.Mesh, b.Origin, b.Instances[i], b.Variation(i)}
		if len(b.Floors) > 0 {
			one.floor = b.Floors[i]
		}
		s.standing = append(s.standing, one)
	}
}

func (s *side) meshName(one *standing) string { return s.worker.world.Field.Meshes[one.mesh].Name }

// matcher is a comparison's worker.
type matcher struct {
	plan          *plan
	before, after *side
	tallies       tallies
	unmatched     map[place]*standing // Of before.
	batch         export.Batch
}

func (c *Comparison) newMatcher(drawn bool) *matcher {
	return &matcher{
		plan: &c.plan, before: c.newSide(c.before, drawn), after: c.newSide(c.after, drawn),
		tallies: newChangeTallies(len(c.names)), unmatched: map[place]*standing{},
	}
}

func (m *matcher) fill(f *frame, steps []step) {
	for _, t := range m.tallies {
		clear(t)
	}
	for _, s := range steps {
		m.before.gather(f, &m.plan.groups[s.group], s.chunk, m.tallies)
		m.after.gather(f, &m.plan.groups[s.group], s.chunk, m.tallies)
		m.match(f)
	}
	f.counts = m.tallies.append(f.counts)
}

func (m *matcher) match(f *frame) {
	clear(m.unmatched)
	for i := range m.before.standing {
		m.unmatched[m.before.standing[i].place] = &m.before.standing[i]
	}
	for i := range m.after.standing {
		now := &m.after.standing[i]
		m.count(f, m.after, now, m.changeFrom(m.unmatched[now.place], now))
		delete(m.unmatched, now.place)
	}
	for i := range m.before.standing {
		if was := &m.before.standing[i]; m.unmatched[was.place] != nil {
			m.count(f, m.before, was, preview.Removed)
		}
	}
}

// exportPrecision is in metres.
const exportPrecision = 0.001

func (m *matcher) changeFrom(was, now *standing) preview.Change {
	switch {
	case was == nil:
		return preview.Added
	case was.Rotation != now.Rotation, was.Scale != now.Scale, was.variation != now.variation, m.before.meshName(was) != m.after.meshName(now),
		was.Position(was.origin).Sub(now.Position(now.origin)).Length() > exportPrecision:
		return preview.Changed
	}
	return preview.Same
}

func (m *matcher) count(f *frame, in *side, one *standing, change preview.Change) {
	m.tallies[one.name][change]++
	m.tallies[one.name][uncounted]--
	if in.view != nil {
		b := &m.batch
		b.Layer, b.Mesh, b.Origin, b.Instances = one.layer, one.mesh, one.origin, append(b.Instances[:0], one.Instance)
		f.marks = in.view.AppendChanges(f.marks, b, change)
	}
}
