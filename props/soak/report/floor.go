package report

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

const (
	mapPixels = 240
	// maxMaps is the most in a report. A taller level has several slices on each.
	maxMaps = 40
)

// The states of floor. Where floors lie over each other, a map shows the last.
const (
	outOfReach uint8 = iota + 1
	visited
	missed
)

var floorClasses = [...]string{outOfReach: "unreached", visited: "visited", missed: "missed"}

// floorMap is the floor of a slice from above, with north up.
type floorMap struct {
	Title, Note string
	Shapes      []shape

	places []int32
	bounds geom.Box
}

// floorMaps returns one for each slice that has floor, from the top.
func floorMaps(c *finding.Covered, cellHeight float64) (list []*floorMap) {
	if c.NavMap == nil || c.WalkableArea == 0 {
		return nil
	}
	nav := c.NavMap
	whole := geom.EmptyBox()
	for _, i := range nav.FloorPlaces() {
		whole = whole.Union(nav.Square(&nav.Places[i]))
	}
	each := math.Ceil((whole.Size().Z/cellHeight + 1) / maxMaps)
	bySlice := map[float64]*floorMap{}
	for _, i := range nav.FloorPlaces() {
		p := &nav.Places[i]
		slice := math.Floor((p.Feet.Z+0.001)/cellHeight/each)*each + 0
		if bySlice[slice] == nil {
			bySlice[slice] = &floorMap{bounds: geom.EmptyBox()}
		}
		m := bySlice[slice]
		m.places = append(m.places, i)
		m.bounds = m.bounds.Union(nav.Square(p))
	}
	for _, slice := range slices.Backward(slices.Sorted(maps.Keys(bySlice))) {
		m := bySlice[slice]
		m.Title = fmt.Sprint("Slice ", slice)
		if each > 1 {
			m.Title = fmt.Sprintf("Slices %v to %v", slice, slice+each-1)
		}
		m.Title += fmt.Sprintf(", %.5g to %.5g m", slice*cellHeight, (slice+each)*cellHeight)
		// One frame lets the maps be compared, unless it would leave a speck.
		if longerSide(m.bounds) > longerSide(whole)/5 {
			m.bounds = whole
		}
		m.draw(c)
		list = append(list, m)
	}
	return list
}

func longerSide(box geom.Box) float64 { return max(box.Size().X, box.Size().Y) }

func (m *floorMap) draw(c *finding.Covered) {
	nav := c.NavMap
	picture := new([mapPixels][mapPixels + 1]uint8)
	width := max(1.04*longerSide(m.bounds), 16*nav.Grain)
	centre := m.bounds.Center()
	pixel := func(metres float64) int { return min(max(int(mapPixels*(metres/width+0.5)), 0), mapPixels-1) }
	paint := func(at geom.Vec3, side float64, state uint8) {
		at = at.Sub(centre)
		left, top := pixel(at.X-side/2), pixel(-at.Y-side/2)
		for y := top; y < max(pixel(-at.Y+side/2), top+1); y++ {
			for x := left; x < max(pixel(at.X+side/2), left+1); x++ {
				picture[y][x] = max(picture[y][x], state)
			}
		}
	}
	var areas [missed + 1]float64
	for _, i := range m.places {
		p := &nav.Places[i]
		square := nav.Square(p)
		area := float64(p.Area)
		if !nav.Reach.Has(p) {
			areas[outOfReach] += area
			paint(square.Center(), square.Size().X, outOfReach)
			continue
		}
		seen := nav.SeenArea(c.Seen, i)
		areas[visited] += seen
		areas[missed] = areas[missed] + area - seen
		switch seen {
		case 0:
			paint(square.Center(), square.Size().X, missed)
		case area:
			paint(square.Center(), square.Size().X, visited)
		default:
			for mark, at := range nav.Marks(i) {
				paint(at, nav.MarkWidth(p), visited)
				if !c.Seen.Has(mark) {
					paint(at, nav.MarkWidth(p), missed)
				}
			}
		}
	}
	reachable := areas[visited] + areas[missed]
	m.Note = squareMetres(reachable+areas[outOfReach]) + ", none reachable"
	if reachable > 0 {
		m.Note = fmt.Sprintf("%s of %s reachable, %s of that visited", percent(reachable, reachable+areas[outOfReach]),
			squareMetres(reachable+areas[outOfReach]), percent(areas[visited], reachable))
	}
	m.Note += fmt.Sprintf("; %.0f m across, round x %.0f, y %.0f", width, math.Round(centre.X)+0, math.Round(centre.Y)+0)
	var runs [missed + 1]path
	for y := range picture {
		for start, x := 0, 1; x <= mapPixels; x++ {
			if state := picture[y][start]; picture[y][x] != state {
				fmt.Fprintf(&runs[state], "M%d %dh%d", start, y, x-start)
				start = x
			}
		}
	}
	for state := outOfReach; state <= missed; state++ {
		m.Shapes = append(m.Shapes, shape{floorClasses[state], runs[state].String()})
	}
}
