package preview

import (
	"errors"
	"image"
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// ghostCover is how much of the ground a ghost hides.
const ghostCover = 0.4

// Canvas gathers marks, and then makes the picture.
type Canvas struct {
	*View
	names   []string // What each colour stands for: a layer, or a change.
	colours []rgb
	pixels  []pixel
}

// pixel is what stands on the ground there.
type pixel struct {
	colour rgb // Times cover.
	cover  float32
	top    float32
}

// NewCanvas returns an empty canvas.
func (v *View) NewCanvas() *Canvas {
	var names []string
	for i := range v.field.Layers {
		names = append(names, v.field.Layers[i].Name)
	}
	return &Canvas{v, names, layerColours(v.field.Layers), make([]pixel, v.width*v.height)}
}

// Paint adds what [View.AppendMarks] made.
func (c *Canvas) Paint(marks []byte) error {
	for ; len(marks) >= markBytes; marks = marks[markBytes:] {
		m := readMark(marks)
		if int(m.layer) >= len(c.colours) {
			break
		}
		colour, opacity := c.colours[m.layer], float32(1)
		if m.ghost {
			opacity = ghostCover
		}
		if m.top == 0 {
			c.speck(&m, colour, float32(m.size*opacity))
		} else {
			c.single(&m, colour.lit(float32(m.mesh%3)*0.07), opacity)
		}
	}
	if len(marks) > 0 {
		return errors.New("a part of the preview does not fit this world")
	}
	return nil
}

// speck shares its cover among the four nearest pixels, or the grid of tiles would beat against theirs.
func (c *Canvas) speck(m *mark, colour rgb, cover float32) {
	left, top := geom.FloorToInt(float64(m.x-0.5)), geom.FloorToInt(float64(m.y-0.5))
	u, v := m.x-0.5-float32(left), m.y-0.5-float32(top)
	for corner, share := range [4]float32{(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v} {
		if p := c.at(int(left)+corner&1, int(top)+corner>>1); p != nil {
			part := float32(cover * share)
			p.colour, p.cover = p.colour.plus(colour.times(part)), p.cover+part
		}
	}
}

func (c *Canvas) at(x, y int) *pixel {
	if x < 0 || y < 0 || x >= c.width || y >= c.height {
		return nil
	}
	return &c.pixels[y*c.width+x]
}

// single draws one instance, lit from the north-west. Where two meet, the taller shows.
func (c *Canvas) single(m *mark, colour rgb, opacity float32) {
	centre, radius := geom.Vec2{X: float64(m.x), Y: float64(m.y)}, float64(m.size)
	surface, reach := m.dome, radius+1
	if m.block != (block{}) {
		surface, reach = m.roof, reach+radius
	}
	box := c.clip(centre.Sub(geom.Vec2{X: reach, Y: reach}), centre.Add(geom.Vec2{X: reach, Y: reach}))
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			inside, light := surface(geom.Vec2{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Sub(centre))
			if cover := inside + 0.5; cover > 0 {
				top := float32(math.Sqrt(cover/radius)) * m.top * opacity
				c.at(x, y).stack(colour.lit(light), float32(float32(min(cover, 1))*opacity), top)
			}
		}
	}
}

// dome returns how far inside a round mark a point is, and the light there.
func (m *mark) dome(offset geom.Vec2) (inside float64, light float32) {
	radius, distance := float64(m.size), offset.Length()
	return radius - distance, float32((offset.X+offset.Y)/radius*-0.17) - float32(distance/radius*0.1)
}

// roof is dome for a block, which has a ridge along its X axis.
func (m *mark) roof(offset geom.Vec2) (inside float64, light float32) {
	along := geom.Vec3{X: float64(m.block.east), Y: float64(m.block.south)}.Unit().XY()
	across := geom.Vec2{X: -along.Y, Y: along.X}
	sides := 2 * float64(m.size)
	halfLength, fromRidge := float64(sides*float64(m.block.length)/256), offset.Dot(across)
	inside = min(halfLength-math.Abs(offset.Dot(along)), float64(sides)-halfLength-math.Abs(fromRidge))
	return inside, float32(min(max(2*fromRidge, -1), 1) * (across.X + across.Y) * -0.13)
}

// clip returns the pixels of the map that a rectangle of pixel coordinates touches.
func (v *View) clip(low, high geom.Vec2) image.Rectangle {
	corner := func(p geom.Vec2) image.Point { return image.Pt(int(geom.FloorToInt(p.X)), int(geom.FloorToInt(p.Y))) }
	return image.Rectangle{Min: corner(low), Max: corner(high).Add(image.Pt(1, 1))}.Intersect(image.Rect(0, 0, v.width, v.height))
}

func (p *pixel) stack(colour rgb, cover, top float32) {
	if top >= p.top {
		if p.cover > 1 {
			p.colour, p.cover = p.colour.times(1/p.cover), 1
		}
		p.colour, p.cover, p.top = p.colour.mix(colour, cover), float32(p.cover*(1-cover))+cover, top
	} else if p.cover < 1 {
		cover = float32(cover * (1 - p.cover))
		p.colour, p.cover = p.colour.plus(colour.times(cover)), p.cover+cover
	}
}

// over lays a pixel's marks, and the shadows of its neighbours', on the ground. Light is the hillside's.
func (c *Canvas) over(x, y int, ground rgb, light float32) rgb {
	ground = c.undergrowth(x, y, ground, light)
	for step := 1; step <= 2; step++ {
		if caster := c.at(x-step, y-step); caster != nil && caster.top > float32(step) {
			ground = ground.lit(min(caster.cover, 1) * -0.16)
		}
	}
	return c.at(x, y).over(ground, light, 1)
}

// undergrowth tints the gaps in a dense stand, which would otherwise glitter.
func (c *Canvas) undergrowth(x, y int, ground rgb, light float32) rgb {
	var around pixel
	for i := range 9 {
		if p := c.at(x+i%3-1, y+i/3-1); p != nil && p.cover > 0 && p.top == 0 {
			around.colour, around.cover = around.colour.plus(p.colour), around.cover+p.cover
		}
	}
	around.colour, around.cover = around.colour.times(1.0/9), float32(around.cover/9)
	return around.over(ground, light, 0.75)
}

func (p *pixel) over(ground rgb, light, strength float32) rgb {
	if p.cover <= 0 {
		return ground
	}
	return ground.mix(p.colour.times(1/p.cover).lit(light*0.5), float32(min(p.cover, 1)*strength))
}
