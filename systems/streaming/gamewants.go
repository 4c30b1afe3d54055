package streaming

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/check"
)

// A game's own wants for cells. Each is an entity.

const (
	maxWants    = 1024
	maxWantBand = 10_000
)

func (g *Group) addWant(want components.Want) error {
	if err := checkWant(want); err != nil {
		return err
	}
	if _, old := g.findWant(want.Name); old != nil {
		// Like a pawn's, its moves wait for the next update, so that one made in every tick costs little.
		*old = want
		g.stream.Stale = true
		return nil
	}
	if g.viewers.wants.Count() == maxWants {
		return fmt.Errorf("there are already %d wants, which is the limit; lift one first", maxWants)
	}
	ecs.NewMap[components.Want](g.store).New(want)
	g.stream.UpdateNow = true
	return nil
}

func (g *Group) liftWant(name string) error {
	e, want := g.findWant(name)
	if want == nil {
		return fmt.Errorf("there is no want %q; add it first", name)
	}
	g.store.Remove(e)
	g.stream.Stale = true
	return nil
}

func (g *Group) findWant(name string) (ecs.Entity, *components.Want) {
	for entities, wants := range g.viewers.wants.Columns() {
		for i := range wants {
			if wants[i].Name == name {
				return entities[i], &wants[i]
			}
		}
	}
	return ecs.Entity{}, nil
}

func (g *Group) wantsByName() (all []components.Want) {
	for _, wants := range g.viewers.wants.Columns() {
		all = append(all, wants...)
	}
	slices.SortFunc(all, func(a, b components.Want) int { return strings.Compare(a.Name, b.Name) })
	return all
}

func checkWant(want components.Want) error {
	b := want.Band
	if min(b.Below, b.Above, b.Around) < 0 || max(b.Below, b.Above, b.Around) > maxWantBand {
		return fmt.Errorf("want %q has the band %+v; keep each side between 0 and %d cells", want.Name, b, maxWantBand)
	}
	if !want.Show.Valid() {
		return fmt.Errorf("want %q cannot show %q; use ShowFull, ShowProxy or ShowNothing", want.Name, want.Show)
	}
	return cmp.Or(check.Name(want.Name), check.Position(want.At))
}
