package report

import (
	"fmt"
	"math"
	"strings"
)

// Each picture is drawn at two widths, in pixels, so that its text can be read on a phone too.
const (
	wide, narrow = 1040, 380
	leftMargin   = 64
	tickRoom     = 76
)

// axis maps values from low to high onto pixels from From to To.
type axis struct {
	low, high float64
	From, To  float64
}

func (a axis) at(value float64) float64 {
	if a.high <= a.low {
		return a.From
	}
	return a.along(value)
}

// along is at for an axis that may run either way.
func (a axis) along(value float64) float64 {
	if a.high == a.low {
		return a.From
	}
	return a.From + (a.To-a.From)*(value-a.low)/(a.high-a.low)
}

type tick struct {
	At    float64
	Label string
}

// ticks marks round values, about as many as asked, and never closer than least.
func (a axis) ticks(about int, least float64, label func(float64) string) (ticks []tick) {
	step := roundStep(max((a.high-a.low)/float64(about), least))
	for i := math.Ceil(a.low / step); i*step <= a.high; i++ {
		ticks = append(ticks, tick{a.at(i * step), label(i*step + 0)})
	}
	return ticks
}

// roundStep rounds up to 1, 2 or 5 times a power of ten.
func roundStep(rough float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5} {
		if power*factor >= rough {
			return power * factor
		}
	}
	return power * 10
}

func withUnit(unit string) func(float64) string {
	return func(value float64) string { return fmt.Sprintf("%.7g%s", value, unit) }
}

// path is the data of an SVG path.
type path struct{ strings.Builder }

func (p *path) moveTo(x, y float64) { fmt.Fprintf(p, "M%.1f %.1f", x, y) }
func (p *path) lineTo(x, y float64) { fmt.Fprintf(p, "L%.1f %.1f", x, y) }

func (p *path) rect(x0, y0, x1, y1 float64) {
	fmt.Fprintf(p, "M%.1f %.1fH%.1fV%.1fH%.1fz", x0, y0, x1, y1, x0)
}
