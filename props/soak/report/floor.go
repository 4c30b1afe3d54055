package report

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/worldgen"
)

const (
	mapPixels = 240
	// maxMaps is the most in a report. A taller level has several slices on each.
	maxMaps = 40
	// fewMaps are all shown. Of more, those with no finding and no start are folded away.
	fewMaps = 3
)

// floorState is what a pixel of a map shows.
type floorState uint8

const (
	noFloor floorState = iota
	outOfReach
	visited
	missed
	stacked // Floor that is in reach lies over or under floor that is not.
)

var floorClasses = [...]string{outOfReach: "unreached", visited: "visited", missed: "missed", stacked: "stacked"}

// over returns the state of a pixel that shows two floors.
func (s floorState) over(other floorState) floorState {
	if min(s, other) == outOfReach && s != other {
		return stacked
	}
	return max(s, other)
}

// floorMap is the floor of a slice from above, with north up.
type floorMap struct {
	Title, Note    string
	Shapes         []shape
	Markers        []marker
	XTicks, YTicks []tick
	Scale          tick // A bar's length in pixels, and in words.

	places []int32
	pins   []pin
	bounds geom.Box
	x, y   axis
}

// floorMaps returns one for each slice that has floor, from the top.
func floorMaps(world *worldgen.World, r *finding.Result) (list []*floorMap) {
	c := &r.Coverage
	if c.NavMap == nil || c.WalkableArea == 0 {
		return nil
	}
	nav := c.NavMap
	whole := geom.EmptyBox()
	for _, i := range nav.FloorPlaces() {
		whole = whole.Union(nav.Square(&nav.Places[i]))
	}
	cellHeight := world.Level.Grid.Height
	height := cellHeight * math.Ceil((whole.Size().Z/cellHeight+1)/maxMaps)
	sliceAt := func(z float64) float64 { return math.Floor((z+0.001)/height) + 0 }
	bySlice := map[float64]*floorMap{}
	for _, i := range nav.FloorPlaces() {
		p := &nav.Places[i]
		slice := sliceAt(p.Feet.Z)
		if bySlice[slice] == nil {
			bySlice[slice] = &floorMap{bounds: geom.EmptyBox()}
		}
		m := bySlice[slice]
		m.places = append(m.places, i)
		m.bounds = m.bounds.Union(nav.Square(p))
	}
	order := slices.Sorted(maps.Keys(bySlice))
	for _, p := range pins(world, r) {
		// What is at a height with no floor goes on the map below it.
		i, found := slices.BinarySearch(order, sliceAt(p.at.Z))
		if !found {
			i = max(i-1, 0)
		}
		m := bySlice[order[i]]
		m.pins = append(m.pins, p)
	}
	for _, slice := range slices.Backward(order) {
		m := bySlice[slice]
		m.Title = fmt.Sprintf("Floors at z = %.7g to %.7g m", slice*height, (slice+1)*height)
		// One frame lets the maps be compared, unless it would leave a speck.
		if longerSide(m.bounds) > longerSide(whole)/5 {
			m.bounds = whole
		}
		m.frame(16 * nav.Grain)
		m.draw(c)
		list = append(list, m)
	}
	return list
}

// splitMaps separates the maps that show the start or a finding's number from the rest.
func splitMaps(all []*floorMap) (first, rest []*floorMap) {
	matters := func(p pin) bool { return p.Label != "" && p.Class != islandClass }
	for _, m := range all {
		if len(all) <= fewMaps || slices.ContainsFunc(m.pins, matters) {
			first = append(first, m)
		} else {
			rest = append(rest, m)
		}
	}
	return first, rest
}

func longerSide(box geom.Box) float64 { return max(box.Size().X, box.Size().Y) }

// frame fits the axes round the floor and the labelled pins, and places the scale and the markers.
func (m *floorMap) frame(leastWidth float64) {
	for _, p := range m.pins {
		if p.Label != "" {
			m.bounds = m.bounds.Union(geom.Box{Min: p.at, Max: p.at})
		}
	}
	half := max(1.1*longerSide(m.bounds), leastWidth) / 2
	centre := m.bounds.Center()
	m.x = axis{centre.X - half, centre.X + half, 0, mapPixels}
	m.y = axis{centre.Y - half, centre.Y + half, mapPixels, 0}
	m.XTicks = m.x.ticks(5, 1, withUnit(""))
	m.YTicks = m.y.ticks(5, 1, withUnit(""))
	bar := roundStep(half / 5)
	m.Scale = tick{bar * mapPixels / (2 * half), withUnit(" m")(bar)}
	for _, p := range m.pins {
		p.X = m.x.at(p.at.X)
		p.Y = m.y.at(p.at.Y)
		if min(p.X, p.Y) >= 0 && max(p.X, p.Y) <= mapPixels {
			m.Markers = addMarker(m.Markers, p.marker, mapPixels/2)
		}
	}
}

// floorPicture has a blank column on its right, which ends each row's last run.
type floorPicture [mapPixels][mapPixels + 1]floorState

// paint colours a square of floor, and at least one pixel.
func (m *floorMap) paint(picture *floorPicture, centre geom.Vec3, side float64, state floorState) {
	pixel := func(a axis, metres float64) int { return min(max(int(a.at(metres)), 0), mapPixels-1) }
	left := pixel(m.x, centre.X-side/2)
	right := max(pixel(m.x, centre.X+side/2), left+1)
	top := pixel(m.y, centre.Y+side/2)
	bottom := max(pixel(m.y, centre.Y-side/2), top+1)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			picture[y][x] = state.over(picture[y][x])
		}
	}
}

func (m *floorMap) draw(c *finding.Covered) {
	nav := c.NavMap
	picture := new(floorPicture)
	var whole, reachable, seen float64
	for _, i := range m.places {
		p := &nav.Places[i]
		square := nav.Square(p)
		area := float64(p.Area)
		whole += area
		if !nav.Reach.Has(p) {
			m.paint(picture, square.Center(), square.Size().X, outOfReach)
			continue
		}
		seenHere := nav.SeenArea(c.Seen, i)
		reachable += area
		seen += seenHere
		switch seenHere {
		case 0:
			m.paint(picture, square.Center(), square.Size().X, missed)
		case area:
			m.paint(picture, square.Center(), square.Size().X, visited)
		default:
			for mark, at := range nav.Marks(i) {
				state := missed
				if c.Seen.Has(mark) {
					state = visited
				}
				m.paint(picture, at, nav.MarkWidth(p), state)
			}
		}
	}
	m.Note = squareMetres(whole) + ", all out of reach"
	if reachable > 0 {
		m.Note = fmt.Sprintf("%s; %s reachable, %s of that visited",
			squareMetres(whole), percent(reachable, whole), percent(seen, reachable))
	}
	m.Shapes = picture.shapes()
}

// shapes has a path for each state, of its runs of pixels.
func (picture *floorPicture) shapes() (shapes []shape) {
	var runs [len(floorClasses)]path
	for y := range picture {
		start := 0
		for x := 1; x <= mapPixels; x++ {
			state := picture[y][start]
			if picture[y][x] != state {
				fmt.Fprintf(&runs[state], "M%d %dh%d", start, y, x-start)
				start = x
			}
		}
	}
	for state := noFloor + 1; state <= stacked; state++ {
		if runs[state].Len() > 0 {
			shapes = append(shapes, shape{floorClasses[state], runs[state].String()})
		}
	}
	return shapes
}
