package text

import (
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
