package report

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/props/soak/finding"
)

// The frame of a timeline's three panels, in pixels.
const (
	chartMargin             = 14
	cellsTop, cellsBottom   = 26, 290
	memoryTop, memoryBottom = 324, 384
	queueTop, queueBottom   = 418, 468
)

var lookClasses = [...]string{
	finding.LookProxy:     "proxy",
	finding.LookPreloaded: "preloaded",
	finding.LookFull:      "full",
	finding.LookLoading:   "loading",
	finding.LookFailed:    "failed",
}

// timeline is a chart at each width, and the kinds of finding that it marks.
type timeline struct {
	Title  string
	Charts []chart
	Kinds  []finding.Kind
}

func newTimeline(t *finding.Timeline, cellHeight float64) timeline {
	line := timeline{Title: t.Title, Charts: []chart{newChart(t, cellHeight, wide), newChart(t, cellHeight, narrow)}}
	for _, mark := range t.Marks {
		if !slices.Contains(line.Kinds, mark.Kind) {
			line.Kinds = append(line.Kinds, mark.Kind)
		}
	}
	return line
}

// chart is a timeline, ready to draw.
type chart struct {
	Width   float64
	Time    axis
	Times   []tick
	Panels  []panel
	Markers []marker
}

type panel struct {
	Title  string
	Y      axis
	Ticks  []tick
	Shapes []shape
}

type shape struct{ Class, Path string }

func newChart(t *finding.Timeline, cellHeight, width float64) chart {
	time := axis{0, t.Samples[len(t.Samples)-1].Time, leftMargin, width - chartMargin}
	c := chart{Width: width, Time: time, Times: time.ticks(int((time.To-time.From)/tickRoom), 0.01, withUnit(" s"))}
	cells := cellsPanel(t, time, cellHeight)
	c.Panels = []panel{cells, memoryPanel(t, time), queuePanel(t, time)}
	for _, mark := range t.Marks {
		c.Markers = append(c.Markers, marker{
			X:     time.at(min(mark.Time, time.high)),
			Y:     cells.Y.at(mark.Height),
			Class: string(mark.Kind),
			Title: mark.Kind.Title(),
		})
	}
	return c
}

func cellsPanel(t *finding.Timeline, time axis, cellHeight float64) panel {
	y := axis{math.Inf(1), math.Inf(-1), cellsBottom, cellsTop}
	for _, s := range t.Samples {
		y.low, y.high = min(y.low, s.Height-1), max(y.high, s.Height+1)
	}
	for _, mark := range t.Marks {
		y.low, y.high = min(y.low, mark.Height-1), max(y.high, mark.Height+1)
	}
	for _, s := range t.Spans {
		y.low = min(y.low, float64(s.Z)*cellHeight)
		y.high = max(y.high, float64(s.Z+1)*cellHeight)
	}
	gap := min(0.5, (y.at(0)-y.at(cellHeight))/10)
	var looks [len(lookClasses)]path
	for _, s := range t.Spans {
		looks[s.Look].rect(
			time.at(s.From), y.at(float64(s.Z)*cellHeight)-gap, time.at(s.To), y.at(float64(s.Z+1)*cellHeight)+gap,
		)
	}
	p := panel{Title: "The player's height (z), and what is loaded", Y: y, Ticks: y.ticks(7, 0.1, withUnit(" m"))}
	for look := range looks {
		if looks[look].Len() > 0 {
			p.Shapes = append(p.Shapes, shape{lookClasses[look], looks[look].String()})
		}
	}
	var pawn path
	pawn.moveTo(time.From, y.at(t.Samples[0].Height))
	for _, s := range t.Samples {
		pawn.lineTo(time.at(s.Time), y.at(s.Height))
	}
	p.Shapes = append(p.Shapes, shape{"pawn", pawn.String()})
	return p
}

func memoryPanel(t *finding.Timeline, time axis) panel {
	resident := func(s finding.Sample) float64 { return float64(s.Bytes) }
	y := axis{0, peak(t, resident), memoryBottom, memoryTop}
	ticks := y.ticks(3, 1, func(v float64) string { return bytes(int64(v)) })
	return panel{"Memory in use", y, ticks, []shape{{"memory", area(t, time, y, resident)}}}
}

func queuePanel(t *finding.Timeline, time axis) panel {
	flying := func(s finding.Sample) float64 { return float64(s.InFlight) }
	all := func(s finding.Sample) float64 { return float64(s.InFlight + s.Queued) }
	y := axis{0, peak(t, all), queueBottom, queueTop}
	shapes := []shape{{"queued", area(t, time, y, all)}, {"flying", area(t, time, y, flying)}}
	return panel{"Loads running (blue) and waiting (yellow)", y, y.ticks(3, 1, withUnit("")), shapes}
}

func peak(t *finding.Timeline, value func(finding.Sample) float64) float64 {
	most := 1.0
	for _, s := range t.Samples {
		most = max(most, value(s))
	}
	return most
}

// area fills under a value, which holds from each sample back to the one before.
func area(t *finding.Timeline, time, y axis, value func(finding.Sample) float64) string {
	var p path
	p.moveTo(time.From, y.From)
	since := 0.0
	level := 0.0
	for _, s := range t.Samples {
		if v := value(s); v != level {
			p.lineTo(time.at(since), y.at(level))
			p.lineTo(time.at(since), y.at(v))
			level = v
		}
		since = s.Time
	}
	p.lineTo(time.To, y.at(level))
	p.lineTo(time.To, y.From)
	return p.String()
}
