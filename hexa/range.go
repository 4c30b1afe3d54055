package hexa

// Range is [low, high].
type Range [2]float64

// Contains reports whether a value is in the range, or at either end.
func (r Range) Contains(value float64) bool { return value >= r[0] && value <= r[1] }

func (r Range) overlaps(other Range) bool { return max(r[0], other[0]) < min(r[1], other[1]) }

// CutFrom returns what is left of some ranges without r.
func (r Range) CutFrom(ranges []Range) []Range {
	var left []Range
	for _, whole := range ranges {
		if !whole.overlaps(r) {
			left = append(left, whole)
			continue
		}
		if whole[0] < r[0] {
			left = append(left, Range{whole[0], r[0]})
		}
		if r[1] < whole[1] {
			left = append(left, Range{r[1], whole[1]})
		}
	}
	return left
}
