package preview

import (
	"fmt"
	"image"

	"github.com/dustin/go-humanize"
)

// The layout of the legend, in pixels.
const (
	legendWidth  = 290
	titleHeight  = 70
	rowHeight    = 28
	swatchSide   = 18
	reliefHeight = 110
)

type legend struct {
	title, subtitle string
	rows            []row
	land            *relief
}

// row is a swatch, what it stands for and how many there are. A zero row is a gap.
type row struct {
	pattern     func(x, y int) rgb
	name, count string
}

func solid(colour rgb) func(x, y int) rgb { return func(int, int) rgb { return colour } }

// framed draws a border round a pattern.
func framed(border rgb, pattern func(x, y int) rgb) func(x, y int) rgb {
	return func(x, y int) rgb {
		if min(x, y) == 0 || max(x, y) == swatchSide-1 {
			return border
		}
		return pattern(x, y)
	}
}

func (c *Canvas) legend(counts []Count, land *relief, zones *plan) *legend {
	size := c.area.Max.Sub(c.area.Min)
	l := &legend{title: extent(size.X, size.Y), subtitle: fmt.Sprintf("seed %d · north up · edges in metres", c.field.Seed), land: land}
	for i, count := range counts {
		l.rows = append(l.rows, row{solid(c.colours[i]), c.names[i], humanize.Comma(count.Placed)})
		if count.Ghosts > 0 {
			l.rows = append(l.rows, row{solid(paper.mix(c.colours[i], ghostCover)), "   as ghosts", humanize.Comma(count.Ghosts)})
		}
	}
	l.rows = append(l.rows, row{})
	for _, entry := range []struct {
		shown   bool
		name    string
		pattern func(x, y int) rgb
	}{
		{zones.seen&ban != 0, "ban", framed(banned, func(x, y int) rgb { return banFill(paper, x, y) })},
		{zones.seen&roomFloor != 0, "room", framed(wall, solid(floor))},
		{zones.seen&corridorFloor != 0, "corridor", framed(wall, solid(corridor))},
		{zones.seen&solidWall != 0, "wall", solid(wall)},
		{land.voids, "no ground", voidFill},
	} {
		if entry.shown {
			l.rows = append(l.rows, row{pattern: entry.pattern, name: entry.name})
		}
	}
	return l
}

func extent(width, depth float64) string {
	if min(width, depth) >= 1000 {
		return fmt.Sprintf("%.5g × %.5g km", width/1000, depth/1000)
	}
	return metres(width) + " × " + metres(depth) + " m"
}

func (l *legend) height() int { return titleHeight + rowHeight*len(l.rows) + reliefHeight }

func (l *legend) draw(sheet *pen, at image.Point) {
	sheet.large.write(l.title, at.Add(image.Pt(0, 20)), flushLeft, ink)
	sheet.small.write(l.subtitle, at.Add(image.Pt(0, 44)), flushLeft, faintInk)
	at.Y += titleHeight
	for _, r := range l.rows {
		if r.pattern != nil {
			const indent, baseline = swatchSide + 10, 15
			sheet.swatch(image.Rect(0, 0, swatchSide, swatchSide).Add(at), r.pattern)
			name := sheet.plain.fit(r.name, legendWidth-indent-sheet.plain.width(r.count)-8)
			sheet.plain.write(name, at.Add(image.Pt(indent, baseline)), flushLeft, ink)
			sheet.plain.write(r.count, at.Add(image.Pt(legendWidth, baseline)), flushRight, faintInk)
		}
		at.Y += rowHeight
	}
	if l.land.interval > 0 {
		l.drawRelief(sheet, at.Add(image.Pt(0, 16)))
	}
}

func (l *legend) drawRelief(sheet *pen, at image.Point) {
	sheet.swatch(image.Rect(0, 0, legendWidth, 14).Add(at), func(x, _ int) rgb { return tint(float32(x) / legendWidth) })
	at.Y += 34
	sheet.small.write(fmt.Sprintf("%.1f m", l.land.low), at, flushLeft, faintInk)
	sheet.small.write(fmt.Sprintf("%.1f m", l.land.high), at.Add(image.Pt(legendWidth, 0)), flushRight, faintInk)
	sheet.small.write("contours every "+metres(l.land.interval)+" m", at.Add(image.Pt(0, 24)), flushLeft, faintInk)
}
