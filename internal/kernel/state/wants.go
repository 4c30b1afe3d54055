package state

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/band"
)

const (
	maxWants    = 1024
	maxWantBand = 10_000
)

// Wants is the resource for a game's own wants for cells, each of which is an entity.
type Wants struct {
	all    *ecs.Query[components.Want]
	store  *ecs.World
	run    *Run
	stream *Stream
}

func newWants(s *State) Wants {
	return Wants{ecs.NewQuery[components.Want](s.Store), s.Store, &s.Run, &s.Stream}
}

// Views yields the bands of each want. They only add to each other, so their order does not matter.
func (t *Wants) Views(yield func(band.View) bool) {
	for _, wants := range t.all.Columns() {
		for i := range wants {
			if !yield(band.ViewOfWant(&wants[i], &t.run.Settings, t.run.World.Level.Grid)) {
				return
			}
		}
	}
}

func (t *Wants) find(name string) (ecs.Entity, *components.Want) {
	for entities, wants := range t.all.Columns() {
		if i := slices.IndexFunc(wants, func(w components.Want) bool { return w.Name == name }); i >= 0 {
			return entities[i], &wants[i]
		}
	}
	return ecs.Entity{}, nil
}

func (t *Wants) byName() (all []components.Want) {
	for _, wants := range t.all.Columns() {
		all = append(all, wants...)
	}
	slices.SortFunc(all, func(a, b components.Want) int { return strings.Compare(a.Name, b.Name) })
	return all
}

func checkWant(w components.Want) error {
	switch b := w.Band; {
	case min(b.Below, b.Above, b.Around) < 0 || max(b.Below, b.Above, b.Around) > maxWantBand:
		return fmt.Errorf("want %q has the band %+v; keep each side between 0 and %d cells", w.Name, b, maxWantBand)
	case !validPresentation(w.Show):
		return fmt.Errorf("want %q cannot show %q; use ShowFull, ShowProxy or ShowNothing", w.Name, w.Show)
	}
	return cmp.Or(checkName(w.Name), checkPosition(w.At))
}

func (t *Wants) add(want components.Want) error {
	_, old := t.find(want.Name)
	switch err := checkWant(want); {
	case err != nil:
		return err
	case old != nil:
		// Like a pawn's, its moves wait for the next update, so that one made in every tick costs little.
		*old, t.stream.Stale = want, true
	case t.all.Count() == maxWants:
		return fmt.Errorf("there are already %d wants, which is the limit; lift one first", maxWants)
	default:
		ecs.NewMap[components.Want](t.store).New(want)
		t.stream.UpdateNow = true
	}
	return nil
}

func (t *Wants) lift(name string) error {
	e, want := t.find(name)
	if want == nil {
		return fmt.Errorf("there is no want %q; add it first", name)
	}
	t.store.Remove(e)
	t.stream.Stale = true
	return nil
}
