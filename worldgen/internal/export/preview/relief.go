package preview

import (
	"context"
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/worldgen/internal/land/terrain"
)

// relief is the height under each pixel, NaN where there is no ground.
type relief struct {
	*View
	heights   []float64
	low, high float64
	voids     bool
	span      int     // Pixels to each side over which a rise is measured.
	interval  float64 // Between contours.
	stretch   float64 // Turns a rise for each pixel into a gradient that shades well.
}

func (v *View) survey(ctx context.Context, workers int) (*relief, error) {
	r := &relief{View: v, heights: make([]float64, v.width*v.height), span: 1}
	if v.field.Ground == nil {
		return r, nil
	}
	if ground, ok := v.field.Ground.(*terrain.Heightmap); ok {
		// Any less, and the light would show each cell of the heightmap as a facet.
		r.span = int(min(max(0.6*ground.Spacing*v.perMetre, 1), longSide/16))
	}
	err := parallel.For(ctx, workers, v.height, func(_, y int) error {
		var xs, ys [longSide]float64
		for x := range v.width {
			p := v.toWorld(x, y)
			xs[x], ys[x] = p.X, p.Y
		}
		v.field.Ground.Heights(xs[:v.width], ys[:v.width], r.heights[y*v.width:][:v.width])
		return nil
	})
	r.measure()
	return r, err
}

func (r *relief) measure() {
	const contours, meanGradient = 14, 0.42
	r.low, r.high = math.Inf(1), math.Inf(-1)
	var rises, sloping float64
	for i, height := range r.heights {
		if math.IsNaN(height) {
			r.voids = true
			continue
		}
		r.low, r.high = min(r.low, height), max(r.high, height)
		if rise := r.rise(i%r.width, i/r.width).Length(); rise > 0 {
			rises, sloping = rises+rise, sloping+1
		}
	}
	if r.hilly() && rises > 0 {
		r.interval, r.stretch = roundStep((r.high-r.low)/contours), meanGradient*sloping/rises
	}
}

// hilly ignores the rounding in the heights of a flat level.
func (r *relief) hilly() bool { return r.high-r.low > 1e-3 }

// rise is the metres gained for each pixel to the right and downwards.
func (r *relief) rise(x, y int) geom.Vec2 {
	here := r.heights[y*r.width+x]
	at := func(x, y int) float64 {
		if height := r.heights[min(max(y, 0), r.height-1)*r.width+min(max(x, 0), r.width-1)]; !math.IsNaN(height) {
			return height
		}
		return here
	}
	return geom.Vec2{X: at(x+r.span, y) - at(x-r.span, y), Y: at(x, y+r.span) - at(x, y-r.span)}.Scale(0.5 / float64(r.span))
}

// ground returns the colour of a pixel, and the light that falls there from the north-west.
func (r *relief) ground(x, y int) (colour rgb, light float32) {
	height := r.heights[y*r.width+x]
	switch {
	case math.IsNaN(height):
		return voidFill(x, y), 0
	case r.interval == 0:
		return tint(0.3), 0
	}
	rise := r.rise(x, y)
	gradient := rise.Scale(r.stretch)
	light = float32(((gradient.X+gradient.Y)/1.8+0.6)/math.Sqrt(1+gradient.Dot(gradient)) - 0.6)
	colour = tint(float32((height - r.low) / (r.high - r.low))).lit(light * 0.52)
	if steepness := rise.Length(); steepness > 0 && steepness < r.interval/3 {
		pixels := math.Abs(math.Remainder(height, r.interval)) / steepness
		colour = colour.mix(contour, float32(max(1-pixels/0.9, 0)*0.24))
	}
	return colour, light
}

func voidFill(x, y int) rgb { return hatch(noGround, faintInk, x-y, 0.2) }

// hatch draws a line on every sixth diagonal.
func hatch(base, line rgb, diagonal int, strength float32) rgb {
	if diagonal%6 == 0 {
		return base.mix(line, strength)
	}
	return base
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that is at least a positive length.
func roundStep(least float64) float64 {
	for millionths := 1.0; ; millionths *= 10 {
		for _, multiple := range [3]float64{1, 2, 5} {
			if step := multiple * millionths / 1e6; !(step < least) {
				return step
			}
		}
	}
}
