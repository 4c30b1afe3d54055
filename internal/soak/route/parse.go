package route

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

func parse(content string, axes Axes) ([]Point, error) {
	t, err := findTable(strings.ReplaceAll(content, "−", "-"))
	if err != nil {
		return nil, err
	}
	if len(t.rows) < 2 {
		return nil, errors.New("it has fewer than two positions; record a longer route")
	}
	decimal, err := t.decimalMark()
	if err != nil {
		return nil, err
	}
	points := make([]Point, len(t.rows))
	for i, r := range t.rows {
		if points[i], err = t.point(r, decimal, axes); err != nil {
			return nil, fmt.Errorf("line %d: %w", r.line, err)
		}
		if i > 0 && points[i].Time < points[i-1].Time {
			return nil, fmt.Errorf("line %d: the time goes back to %s; sort the rows by time, with one pawn to a file", r.line, r.cells[t.columns[0]])
		}
	}
	for i := range slices.Backward(points) {
		points[i].Time -= points[0].Time
	}
	if length := points[len(points)-1].Time; !(length <= maxSeconds) {
		return nil, fmt.Errorf("it lasts %.0f s, and the limit is a week; give times in seconds, or head the column time_ms", length)
	}
	return points, nil
}

func (t *table) point(r row, decimal byte, axes Axes) (Point, error) {
	if t.width > 0 && len(r.cells) > t.width && strings.Join(r.cells[t.width:], "") != "" {
		return Point{}, errors.New("it has more cells than the header; if its commas are decimal, part the cells with semicolons")
	}
	var values [4]float64
	for i, column := range t.columns {
		if column >= len(r.cells) || r.cells[column] == "" {
			return Point{}, fmt.Errorf("%s is missing; fill it in, or delete the row", columnNames[i])
		}
		read := number
		if i == 0 {
			read = clock
		}
		var ok bool
		if values[i], ok = read(r.cells[column], decimal); !ok {
			return Point{}, fmt.Errorf("%s is %.40q, which is no number; correct it, or delete the row", columnNames[i], r.cells[column])
		}
	}
	at := axes(geom.Vec3{X: values[1], Y: values[2], Z: values[3]})
	if max(math.Abs(at.X), math.Abs(at.Y), math.Abs(at.Z)) > components.MaxCoordinate {
		return Point{}, fmt.Errorf("the position is outside the world; keep it within %d m of the origin", int(components.MaxCoordinate))
	}
	return Point{Time: values[0] / t.perSecond, At: at}, nil
}

var (
	numberLike = regexp.MustCompile(`^[-+]?[.,]?[0-9][0-9.,:]*(?:[eE][-+]?[0-9]+)?$`)
	// grouped matches what a thousands separator could explain, by that separator.
	grouped = map[byte]*regexp.Regexp{
		',': regexp.MustCompile(`^[-+]?[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]*)?$`),
		'.': regexp.MustCompile(`^[-+]?[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]*)?$`),
	}
	spacers = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "", "'", "", "’", "")
)

// decimalMark takes the file's mark from the first number that can be read only one way.
func (t *table) decimalMark() (byte, error) {
	var doubt error
	for _, r := range t.rows {
		for _, column := range t.columns {
			if column >= len(r.cells) {
				continue
			}
			cell := r.cells[column]
			last := strings.LastIndexAny(cell, ".,")
			if last < 0 {
				continue
			}
			if !grouped[cell[last]].MatchString(cell) {
				return cell[last], nil
			}
			if doubt == nil && (cell[last] == ',' || t.separator == ';') {
				doubt = fmt.Errorf("line %d: %s may be a fraction or thousands; save the numbers with no thousands separator, or with other than three decimals", r.line, cell)
			}
		}
	}
	return '.', doubt
}

func number(cell string, decimal byte) (float64, bool) {
	thousands := byte(',')
	if decimal == ',' {
		thousands = '.'
	}
	cell = spacers.Replace(cell)
	if strings.IndexByte(cell, thousands) >= 0 {
		if !grouped[thousands].MatchString(cell) {
			return 0, false
		}
		cell = strings.ReplaceAll(cell, string(thousands), "")
	}
	value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return value, err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}

// clock reads seconds, or hours, minutes and seconds with colons between.
func clock(cell string, decimal byte) (seconds float64, ok bool) {
	for _, part := range strings.SplitN(cell, ":", 3) {
		value, ok := number(part, decimal)
		if !ok {
			return 0, false
		}
		seconds = float64(seconds*60) + value
	}
	return seconds, !math.IsInf(seconds, 0)
}
