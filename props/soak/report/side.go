package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/worldgen"
)

// The side view's margins and grain, in pixels, and how much it draws.
const (
	sideMargin          = 50 // On the right, for the cells' numbers.
	sideTop, sideBottom = 14, 474
	grain               = 2
	depthShades         = 5
	maxBorders          = 36
)

// sideView is the level seen across its longer side.
type sideView struct {
	Width            float64
	X, Y             axis
	Across           string
	Lengths, Heights []tick
	Borders, Slices  []tick
	Shapes           []shape
	Markers          []marker

	along, depth int // The world's axes.
}

func newSideView(world *worldgen.World, r *finding.Result, width float64) *sideView {
	bounds := world.Level.Bounds
	if bounds.Empty() || world.Floors == nil {
		return nil
	}
	v := &sideView{Width: width, Across: "x", along: 0, depth: 1}
	if size := bounds.Size(); size.Y > size.X {
		v.Across = "y"
		v.along = 1
		v.depth = 0
	}
	v.frame(mainBounds(world.Level, v.along))
	v.Shapes = append(v.silhouette(world.Floors.Scene, bounds), v.floors(r.Coverage.NavMap)...)
	v.markCells(world.Level.Grid.Height)
	for _, p := range pins(world, r) {
		v.mark(world.Level, p)
	}
	if fall := r.TightestFall; fall != nil && *r.TightestMargin > 0 {
		v.mark(world.Level, pin{marker{Class: "tightest", Title: fall.Message}, fall.Position, fall})
	}
	return v
}

// mainBounds is the level's bounds, less the sides of a ground so wide that all that stands on it would be a sliver.
func mainBounds(level *components.Level, along int) geom.Box {
	var built geom.Box
	var inBuilt, inAll int
	for _, cell := range level.Cells {
		inAll += cell.Triangles
		if cell.Bounds.Empty() || cell.Bounds.Size().Axis(along) > level.Bounds.Size().Axis(along)/3 {
			continue
		}
		if inBuilt == 0 {
			built = cell.Bounds
		}
		built = built.Union(cell.Bounds)
		inBuilt += cell.Triangles
	}
	if 5*inBuilt <= inAll || built.Size().Axis(along) > level.Bounds.Size().Axis(along)/3 {
		return level.Bounds
	}
	room := built.Size().Scale(0.15)
	return geom.Box{
		Min: built.Min.Sub(room).XY().WithZ(level.Bounds.Min.Z),
		Max: built.Max.Add(room).XY().WithZ(level.Bounds.Max.Z),
	}
}

// frame keeps the level's proportions, unless that would leave it a sliver.
func (v *sideView) frame(bounds geom.Box) {
	const height, sliver = sideBottom - sideTop, 3
	center := bounds.Center()
	size := bounds.Size()
	width := v.Width - leftMargin - sideMargin
	across, up := max(size.Axis(v.along), 1)*1.06/width, max(size.Z, 1)*1.1/height // Metres to a pixel.
	even := max(across, up)
	across, up = min(even, sliver*across), min(even, sliver*up/2)
	middle := center.Axis(v.along)
	v.X = axis{middle - across*width/2, middle + across*width/2, leftMargin, leftMargin + width}
	v.Y = axis{center.Z - up*height/2, center.Z + up*height/2, sideBottom, sideTop}
	v.Lengths = v.X.ticks(int(width/tickRoom), 0.01, withUnit(" m"))
	v.Heights = v.Y.ticks(9, 0.01, withUnit(" m"))
}

func (a axis) valueAt(pixel float64) float64 {
	return a.low + (a.high-a.low)*(pixel-a.From)/(a.To-a.From)
}

// silhouette casts a ray through each grain of the picture, and shades it by how deep the ray gets.
func (v *sideView) silhouette(scene *geom.Scene, bounds geom.Box) []shape {
	shadeAt := func(x, y float64) int {
		var from, to [2]float64
		from[v.along] = v.X.valueAt(x)
		from[v.depth] = bounds.Min.Axis(v.depth) - 0.01
		to[v.along] = from[v.along]
		to[v.depth] = bounds.Max.Axis(v.depth) + 0.01
		z := v.Y.valueAt(y)
		if hit, ok := scene.Cast(geom.Vec3{X: from[0], Y: from[1], Z: z}, geom.Vec3{X: to[0], Y: to[1], Z: z}, nil); ok {
			return min(int(hit.Share*depthShades), depthShades-1)
		}
		return -1
	}
	classes := make([]string, depthShades)
	for i := range classes {
		classes[i] = fmt.Sprint("solid depth", i)
	}
	return v.paint(classes, func(x, y int) int { return shadeAt(float64(x)+grain/2, float64(y)+grain/2) })
}

// paint gives the grain at each corner the class that shadeAt picks, or none for -1.
func (v *sideView) paint(classes []string, shadeAt func(x, y int) int) (shapes []shape) {
	shades := make([]path, len(classes))
	for y := sideTop; y < sideBottom; y += grain {
		start := leftMargin
		shade := -1
		for x := leftMargin; x <= int(v.X.To)+grain; x += grain {
			next := -1
			if x < int(v.X.To) {
				next = shadeAt(x, y)
			}
			if next != shade && shade >= 0 {
				fmt.Fprintf(&shades[shade], "M%d %dh%d", start, y+grain/2, x-start)
			}
			if next != shade {
				start = x
				shade = next
			}
		}
	}
	for i, class := range classes {
		shapes = append(shapes, shape{class, shades[i].String()})
	}
	return shapes
}

// floors show through the level. A flat one is a line; slopes, whose squares would be a scribble, are one wash.
func (v *sideView) floors(nav *bot.NavMap) []shape {
	if nav == nil {
		return nil
	}
	covered := map[[2]int]bool{}
	for _, place := range nav.FloorPlaces() {
		p := &nav.Places[place]
		square := nav.Square(p)
		left, _ := v.project(square.Min)
		right, _ := v.project(square.Max)
		for column := int(left / grain); column <= int(right/grain); column++ {
			var heights [2]float64
			for i, edge := range [2]geom.Vec3{square.Min, square.Max} {
				var at [2]float64
				at[v.along] = v.X.valueAt(float64(column * grain))
				at[v.depth] = edge.Axis(v.depth)
				_, heights[i] = v.project(nav.Nearest(p, geom.Vec2{X: at[0], Y: at[1]}))
			}
			for row := int(slices.Min(heights[:]) / grain); row <= int(slices.Max(heights[:])/grain); row++ {
				covered[[2]int{column, row}] = true
			}
		}
	}
	return v.paint([]string{"floors", "floors wash"}, func(x, y int) int {
		x, y = x/grain, y/grain
		switch {
		case !covered[[2]int{x, y}]:
			return -1
		case covered[[2]int{x, y - 1}] || covered[[2]int{x, y - 2}] && covered[[2]int{x, y + 1}]:
			return 1
		}
		return 0
	})
}

// project keeps what is out on the terrain at the picture's edge.
func (v *sideView) project(p geom.Vec3) (x, y float64) {
	return min(max(v.X.at(p.Axis(v.along)), v.X.From), v.X.To), min(max(v.Y.at(p.Z), sideTop), sideBottom)
}

func (v *sideView) markCells(height float64) {
	every := math.Ceil((v.Y.high - v.Y.low) / height / maxBorders)
	for z := math.Ceil(v.Y.low/height/every) * every; z*height <= v.Y.high; z += every {
		v.Borders = append(v.Borders, tick{At: v.Y.at(z * height)})
		if middle := (z + 0.5) * height; middle < v.Y.high {
			v.Slices = append(v.Slices, tick{v.Y.at(middle), fmt.Sprint("cell ", int(z))})
		}
	}
}

func (v *sideView) mark(level *components.Level, p pin) {
	m := p.marker
	m.X, m.Y = v.project(p.at)
	if p.sighting != nil {
		m.Trail = v.trail(level, p.sighting)
	}
	v.Markers = addMarker(v.Markers, m, v.Width/2)
}

// trail outlines the cell that a sighting is about, or draws the fall that led to it.
func (v *sideView) trail(level *components.Level, s *finding.Sighting) string {
	var line path
	cell, whole := s.WholeCell(level)
	if whole {
		left, bottom := v.project(cell.Min)
		right, top := v.project(cell.Max)
		line.rect(left, bottom, right, top)
	} else if s.From != s.Position {
		fromX, fromY := v.project(s.From)
		x, y := v.project(s.Position)
		line.moveTo(fromX, fromY)
		fmt.Fprintf(&line, "Q%.1f %.1f %.1f %.1f", (fromX+x)/2, fromY, x, y)
	}
	return line.String()
}
