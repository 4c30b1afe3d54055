package perch

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/internal/draw"
)

// Lowest returns the lowest perch. It looks only at placements that start below it.
func (f *Finder) Lowest() (best Perch, found bool) {
	var order []int32
	for i, facing := range f.facing {
		if facing != 0 {
			order = append(order, int32(i))
		}
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(f.lows[a], f.lows[b]), cmp.Compare(a, b)) })
	for _, i := range order {
		if found && f.lows[i] >= best.Point.Z {
			break
		}
		for t := range triangles(&f.placements[i]) {
			if found && t.Center().Z >= best.Point.Z {
				continue
			}
			if p, ok := f.on(int(i), t); ok {
				best, found = p, true
			}
		}
	}
	return best, found
}

// lottery gives every triangle that might be a perch a ticket.
type lottery struct {
	placements []int32
	tickets    []uint64 // The first of each placement, and then their number.
	cells      []int    // Where each cell's placements start, and then their number.
}

func (f *Finder) newLottery() *lottery {
	l := &lottery{tickets: []uint64{0}}
	for i, facing := range f.facing {
		count := f.placements[i].Mesh.Triangles()
		if facing == 0 || count == 0 {
			continue
		}
		n := len(l.placements)
		if n == 0 || f.Floors.Owners[l.placements[n-1]].Cell != f.Floors.Owners[i].Cell {
			l.cells = append(l.cells, n)
		}
		l.placements, l.tickets = append(l.placements, int32(i)), append(l.tickets, l.tickets[n]+uint64(count))
	}
	l.cells = append(l.cells, len(l.placements))
	return l
}

// Draw returns the perch that a random key picks. It picks a cell first, so that
// sparse cells are visited as often as detailed ones, and then tries its
// triangles. Only where perches are very rare does it list them all.
func (f *Finder) Draw(key uint64) (Perch, bool) {
	const cellTries, triangleTries = 16, 64
	l, draws := f.lottery(), draw.Stream(draw.Key(key))
	if len(l.placements) == 0 {
		return Perch{}, false
	}
	for range cellTries {
		cell := draws.Below(len(l.cells) - 1)
		first, end := l.tickets[l.cells[cell]], l.tickets[l.cells[cell+1]]
		for range triangleTries {
			if p, ok := f.redeem(l, first+draws.Uint64()%(end-first)); ok {
				return p, true
			}
		}
	}
	if all := f.all(); len(all) > 0 {
		return all[draws.Below(len(all))], true
	}
	return Perch{}, false
}

func (f *Finder) redeem(l *lottery, ticket uint64) (Perch, bool) {
	next, _ := slices.BinarySearch(l.tickets, ticket+1)
	index, t := int(l.placements[next-1]), int(ticket-l.tickets[next-1])
	p := &f.placements[index]
	surfaces := p.Mesh.Surfaces
	for t >= len(surfaces[0].Indices)/3 {
		t, surfaces = t-len(surfaces[0].Indices)/3, surfaces[1:]
	}
	return f.on(index, p.Transform.Triangle(surfaces[0].Triangle(t)))
}
