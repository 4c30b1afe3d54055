package preview

import (
	"context"
	"image"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/filter"
)

// use is a set of what a pixel of ground is used for.
type use uint8

const (
	roomFloor use = 1 << iota
	corridorFloor
	roomWall
	solidWall
	ban
)

// plan is the rooms and bans under each pixel.
type plan struct {
	*View
	uses []use
	seen use
}

func (v *View) zone(ctx context.Context) (*plan, error) {
	p := &plan{View: v, uses: make([]use, v.width*v.height)}
	for i := range v.field.Rooms {
		p.addRoom(&v.field.Rooms[i])
	}
	for i := range v.field.Bans {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.addBan(&v.field.Bans[i])
	}
	return p, nil
}

func (p *plan) under(r hexa.Rect) image.Rectangle {
	return p.clip(p.toPixel(geom.Vec2{X: r.Min.X, Y: r.Max.Y}), p.toPixel(geom.Vec2{X: r.Max.X, Y: r.Min.Y}))
}

// fill marks the pixels of a box that holds accepts; nil accepts all.
func (p *plan) fill(box image.Rectangle, u use, holds func(geom.Vec2) bool) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if at := &p.uses[y*p.width+x]; *at&u == 0 && (holds == nil || holds(p.toWorld(x, y))) {
				*at |= u
				p.seen |= u
			}
		}
	}
}

func (p *plan) addRoom(room *hexa.Room) {
	rect := hexa.Rect{Min: geom.Vec2{X: room.Rect[0], Y: room.Rect[1]}, Max: geom.Vec2{X: room.Rect[2], Y: room.Rect[3]}}
	switch room.Type {
	case hexa.TypeWall:
		p.fill(p.under(rect), solidWall, nil)
		return
	case hexa.TypeCorridor:
		p.fill(p.under(rect), corridorFloor, nil)
	default:
		p.fill(p.under(rect), roomFloor, nil)
	}
	p.fill(p.under(rect.Grow(max(room.WallThickness, 1/p.perMetre))), roomWall, nil)
}

func inBan(b *hexa.Ban) func(geom.Vec2) bool {
	return func(at geom.Vec2) bool { return filter.BanContains(b, at) }
}

// addBan takes a path a leg at a time, and widens what would slip between the pixels.
func (p *plan) addBan(b *hexa.Ban) {
	thinnest := 1.5 / p.perMetre
	add := func(shape hexa.Ban) { p.fill(p.under(filter.BanBounds(&shape)), ban, inBan(&shape)) }
	switch {
	case len(b.Polygon) > 0:
		rows := p.under(filter.BanBounds(b))
		for y := rows.Min.Y; y < rows.Max.Y; y++ {
			if crossing := (hexa.Ban{Polygon: cornersBeside(b.Polygon, p.toWorld(0, y).Y)}); crossing.Polygon != nil {
				p.fill(image.Rect(rows.Min.X, y, rows.Max.X, y+1), ban, inBan(&crossing))
			}
		}
	case len(b.Path) > 0:
		for leg := range len(b.Path) - 1 {
			add(hexa.Ban{Path: b.Path[leg : leg+2], Width: max(b.Width, thinnest)})
		}
	default:
		add(hexa.Ban{Center: b.Center, Radius: max(b.Radius, thinnest)})
	}
}

// cornersBeside keeps the ends of the sides that cross a line from west to
// east. They make a polygon that is the same on that line, and far quicker to ask.
func cornersBeside(polygon []geom.Vec2, y float64) (corners []geom.Vec2) {
	from := polygon[len(polygon)-1]
	for _, to := range polygon {
		if from.Y > y != (to.Y > y) {
			corners = append(corners, from, to)
		}
		from = to
	}
	return corners
}

// beneath draws what lies under the instances.
func (p *plan) beneath(x, y int, ground rgb) rgb {
	u := p.uses[y*p.width+x]
	switch {
	case u&solidWall != 0 || u&^ban == roomWall:
		ground = wall
	case u&roomFloor != 0:
		ground = ground.mix(floor, 0.85)
	case u&corridorFloor != 0:
		ground = ground.mix(corridor, 0.85)
	}
	if u&ban != 0 {
		return banFill(ground, x, y)
	}
	return ground
}

func banFill(ground rgb, x, y int) rgb { return hatch(ground.mix(banned, 0.13), banned, x+y, 0.3) }

// above outlines the bans, softly, by how many of a pixel's neighbours are inside.
func (p *plan) above(x, y int, colour rgb) rgb {
	if p.seen&ban == 0 {
		return colour
	}
	var inside int
	for i := range 9 {
		if p.uses[min(max(y+i/3-1, 0), p.height-1)*p.width+min(max(x+i%3-1, 0), p.width-1)]&ban != 0 {
			inside++
		}
	}
	return colour.mix(banned, [10]float32{0, 0.05, 0.2, 0.4, 0.75, 0.9, 0.85, 0.5, 0.2, 0}[inside])
}
