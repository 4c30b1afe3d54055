package streaming

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/band"
)

// cellIndex is cells sorted by id, which is by Z, then Y, then X.
type cellIndex []cellEntry

type cellEntry struct {
	id     components.CellID
	entity ecs.Entity
}

// search is written out, as it is most of the time that it takes to find a cell.
func (x cellIndex) search(id components.CellID) (int, bool) {
	low, high := 0, len(x)
	for low < high {
		middle := int(uint(low+high) / 2)
		if isBefore(&x[middle].id, &id) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(x) && x[low].id == id
}

func isBefore(a, b *components.CellID) bool {
	return a.Z < b.Z || a.Z == b.Z && (a.Y < b.Y || a.Y == b.Y && a.X < b.X)
}

// from returns the cells from an id on. It looks near the front first, where the next row is.
func (x cellIndex) from(id components.CellID) cellIndex {
	const row = 16
	front := x
	if len(x) > row && !isBefore(&x[row].id, &id) {
		front = x[:row]
	}
	i, _ := front.search(id)
	return x[i:]
}

// within visits the cells round a centre, leaping over the rest of each row and slice.
func (x cellIndex) within(center components.CellID, reach *band.Reach, visit func(ecs.Entity)) {
	low, high := &reach.Low, &reach.High
	corner := components.CellID{X: center.X + int32(low[0]), Y: center.Y + int32(low[1]), Z: center.Z + int32(low[2])}
	rest := x.from(corner)
	for len(rest) > 0 {
		id := rest[0].id
		offset := band.OffsetOf(id, center)
		switch {
		case offset[2] > high[2]:
			return
		case offset[1] > high[1]:
			rest = rest.from(components.CellID{X: corner.X, Y: corner.Y, Z: id.Z + 1})
		case offset[1] < low[1]:
			rest = rest.from(components.CellID{X: corner.X, Y: corner.Y, Z: id.Z})
		case offset[0] > high[0]:
			rest = rest.from(components.CellID{X: corner.X, Y: id.Y + 1, Z: id.Z})
		case offset[0] < low[0]:
			rest = rest.from(components.CellID{X: corner.X, Y: id.Y, Z: id.Z})
		default:
			visit(rest[0].entity)
			rest = rest[1:]
		}
	}
}

// merge adds entries, which it sorts. It works from the back, so that each old entry moves once.
func (x cellIndex) merge(added []cellEntry) cellIndex {
	slices.SortFunc(added, func(a, b cellEntry) int { return a.id.Compare(b.id) })
	unmoved := len(x)
	x = append(x, added...)
	for i, entry := range slices.Backward(added) {
		at, _ := x[:unmoved].search(entry.id)
		copy(x[at+i+1:], x[at:unmoved])
		x[at+i] = entry
		unmoved = at
	}
	return x
}

// appendSpan lists a cell under each id of its span. The index must then be sorted.
func (x cellIndex) appendSpan(cell *components.CellInfo, e ecs.Entity) cellIndex {
	low, high := cell.Spanned()
	for z := low.Z; z <= high.Z; z++ {
		for y := low.Y; y <= high.Y; y++ {
			for east := low.X; east <= high.X; east++ {
				x = append(x, cellEntry{components.CellID{X: east, Y: y, Z: z}, e})
			}
		}
	}
	return x
}
