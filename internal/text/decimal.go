package text

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

var spacers = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "", "'", "", "’", "")

// grouped reports whether a point or a comma could be a number's thousands separator.
func grouped(cell string, thousands byte) bool {
	whole, fraction, _ := strings.Cut(strings.TrimLeft(cell, "+-"), strings.Trim(".,", string(thousands)))
	groups := strings.Split(whole, string(thousands))
	for i, group := range groups {
		if !digits(group) || i > 0 && len(group) != 3 {
			return false
		}
	}
	return len(groups) > 1 && len(groups[0]) >= 1 && len(groups[0]) <= 3 && groups[0][0] != '0' && digits(fraction)
}

func digits(s string) bool { return strings.Trim(s, "0123456789") == "" }

// DecimalMark finds a table's mark, from the first of its numbers that can be read only one way.
type DecimalMark struct {
	mark  byte
	doubt error
}

// See takes in a cell of a table with this separator.
func (m *DecimalMark) See(cell string, line int, separator rune) {
	last := strings.LastIndexAny(cell, ".,")
	switch {
	case m.mark != 0 || last < 0:
	case !grouped(cell, cell[last]):
		m.mark, m.doubt = cell[last], nil
	case m.doubt == nil && (cell[last] == ',' || separator == ';'):
		m.doubt = fmt.Errorf("line %d: %s may be a fraction or thousands; save the numbers with no thousands separator, or with other than three decimals", line, cell)
	}
}

// Mark returns a point or a comma, or an error if the cells leave that open.
func (m *DecimalMark) Mark() (byte, error) {
	if m.mark == 0 {
		return '.', m.doubt
	}
	return m.mark, nil
}

// Decimal reads a finite number, whose thousands may be set apart.
func Decimal(cell string, decimal byte) (float64, bool) {
	thousands := byte(',')
	if decimal == ',' {
		thousands = '.'
	}
	cell = spacers.Replace(cell)
	if strings.IndexByte(cell, thousands) >= 0 {
		if !grouped(cell, thousands) {
			return 0, false
		}
		cell = strings.ReplaceAll(cell, string(thousands), "")
	}
	value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return value, err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}
