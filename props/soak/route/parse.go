package route

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/text"
)

func parse(content string, axes Axes) ([]Point, error) {
	t, err := findTable(strings.ReplaceAll(content, "−", "-"))
	if err != nil {
		return nil, err
	}
	if len(t.Rows) < 2 {
		return nil, errors.New("it has fewer than two positions; record a longer route")
	}
	decimal, err := t.DecimalMark(t.columns[:]...)
	if err != nil {
		return nil, err
	}
	points := make([]Point, len(t.Rows))
	for i, r := range t.Rows {
		points[i], err = t.point(r, decimal, axes)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", r.Line, err)
		}
		if i > 0 && points[i].Time < points[i-1].Time {
			return nil, fmt.Errorf("line %d: the time goes back to %s; sort the rows by time, with one pawn to a file",
				r.Line, r.Cells[t.columns[0]])
		}
	}
	for i := range slices.Backward(points) {
		points[i].Time -= points[0].Time
	}
	if length := points[len(points)-1].Time; !(length <= maxSeconds) {
		return nil, fmt.Errorf("it lasts %.0f s, and the limit is a week; "+
			"give times in seconds, or head the column time_ms", length)
	}
	return points, nil
}

func (t *table) point(r text.Row, decimal byte, axes Axes) (Point, error) {
	if t.Overflows(r) {
		return Point{}, errors.New("it has more cells than the header; " +
			"if its commas are decimal, part the cells with semicolons")
	}
	var values [4]float64
	for i, column := range t.columns {
		if r.Cell(column) == "" {
			return Point{}, fmt.Errorf("%s is missing; fill it in, or delete the row", columnNames[i])
		}
		read := text.Decimal
		if i == 0 {
			read = clock
		}
		var ok bool
		values[i], ok = read(r.Cells[column], decimal)
		if !ok {
			return Point{}, fmt.Errorf("%s is %.40q, which is no number; correct it, or delete the row",
				columnNames[i], r.Cells[column])
		}
	}
	engineUnit := axes(geom.Vec3{X: 1}).Length()
	for axis, unit := range t.metres {
		if unit != 0 && unit != engineUnit {
			values[1+axis] = values[1+axis] * unit / engineUnit
		}
	}
	at := axes(geom.Vec3{X: values[1], Y: values[2], Z: values[3]})
	if max(math.Abs(at.X), math.Abs(at.Y), math.Abs(at.Z)) > components.MaxCoordinate {
		return Point{}, fmt.Errorf("the position is outside the world; keep it within %d m of the origin",
			int(components.MaxCoordinate))
	}
	return Point{Time: values[0] / t.perSecond, At: at}, nil
}

var numberLike = regexp.MustCompile(`^[-+]?[.,]?[0-9][0-9.,:]*(?:[eE][-+]?[0-9]+)?$`)

// clock reads seconds, or hours, minutes and seconds with colons between.
func clock(cell string, decimal byte) (seconds float64, ok bool) {
	for _, part := range strings.SplitN(cell, ":", 3) {
		value, ok := text.Decimal(part, decimal)
		if !ok {
			return 0, false
		}
		seconds = float64(seconds*60) + value
	}
	return seconds, !math.IsInf(seconds, 0)
}
