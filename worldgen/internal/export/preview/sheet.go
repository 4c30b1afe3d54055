package preview

import (
	"context"
	"image"
	"image/png"
	"io"
	"math"
	"strconv"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/parallel"
)

// The layout, in pixels.
const (
	leftMargin = 84
	margin     = 40
	tickLength = 5
)

var mapCorner = image.Pt(leftMargin, margin)

// Count is how many of a layer's tiles are drawn.
type Count struct{ Placed, Ghosts int64 }

// Encode writes the picture as a PNG. Counts are parallel to the field's layers, or to the kinds of [Change].
func (c *Canvas) Encode(ctx context.Context, w io.Writer, counts []Count, workers int) error {
	land, err := c.survey(ctx, workers)
	if err != nil {
		return err
	}
	zones, err := c.zone(ctx)
	if err != nil {
		return err
	}
	key := c.legend(counts, land, zones)
	sheet, err := newPen(leftMargin+c.width+legendWidth+2*margin, max(c.height, key.height())+2*margin)
	if err != nil {
		return err
	}
	sheet.box(image.Rect(0, 0, c.width, c.height).Add(mapCorner).Inset(-1), ink)
	err = parallel.For(ctx, workers, c.height, func(_, y int) error {
		for x := range c.width {
			ground, light := land.ground(x, y)
			colour := zones.above(x, y, c.over(x, y, zones.beneath(x, y, ground), light))
			sheet.SetRGBA(mapCorner.X+x, mapCorner.Y+y, colour.opaque())
		}
		return nil
	})
	if err != nil {
		return err
	}
	c.drawTicks(sheet)
	key.draw(sheet, mapCorner.Add(image.Pt(c.width+margin, 0)))
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return encoder.Encode(w, sheet.RGBA)
}

// drawTicks labels the south and west edges in metres, so that a place can be read off for explain.
func (v *View) drawTicks(sheet *pen) {
	const leastGap = 110
	step := roundStep(leastGap / v.perMetre)
	for _, x := range multiples(step, v.area.Min.X, v.area.Max.X) {
		at := mapCorner.Add(image.Pt(min(int(v.toPixel(geom.Vec2{X: x}).X), v.width-1), v.height))
		sheet.box(image.Rect(0, 0, 1, tickLength+1).Add(at), ink)
		sheet.small.write(metres(x), at.Add(image.Pt(0, 22)), centred, faintInk)
	}
	for _, y := range multiples(step, v.area.Min.Y, v.area.Max.Y) {
		at := mapCorner.Add(image.Pt(0, min(int(v.toPixel(geom.Vec2{Y: y}).Y), v.height-1)))
		sheet.box(image.Rect(-tickLength-1, 0, 0, 1).Add(at), ink)
		sheet.small.write(metres(y), at.Add(image.Pt(-10, 5)), flushRight, faintInk)
	}
}

func multiples(step, low, high float64) (values []float64) {
	for n := math.Ceil(low / step); n*step <= high; n++ {
		values = append(values, n*step)
	}
	return values
}

func metres(value float64) string {
	if rounded := math.Round(value*1e4) / 1e4; rounded != 0 {
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	return "0"
}
