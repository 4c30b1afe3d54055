package tiling

import "github.com/staffa-sim/staffa/hexa"

// Hidden describes a mesh range that earlier ranges overlap, and so win.
type Hidden struct {
	Choice int     // Index into Layer.Meshes.
	By     int     // The first earlier choice that overlaps it.
	Share  float64 // How much of its range it loses, up to 1.
}

// HiddenMeshes finds the ranges that lose some or all of their draws to earlier ones.
func HiddenMeshes(l *hexa.Layer) []Hidden {
	var hidden []Hidden
	for i, choice := range l.Meshes {
		left, by := []hexa.Range{choice.Range}, -1
		for j, earlier := range l.Meshes[:i] {
			if by < 0 && overlap(choice.Range, earlier.Range) {
				by = j
			}
			left = subtract(left, earlier.Range)
		}
		if by < 0 {
			continue
		}
		var kept float64
		for _, r := range left {
			kept += r[1] - r[0]
		}
		hidden = append(hidden, Hidden{i, by, 1 - kept/(choice.Range[1]-choice.Range[0])})
	}
	return hidden
}

func overlap(r, other hexa.Range) bool { return max(r[0], other[0]) < min(r[1], other[1]) }

func within(r hexa.Range, value float64) bool { return value >= r[0] && value <= r[1] }

// subtract returns what is left of some ranges without cut.
func subtract(ranges []hexa.Range, cut hexa.Range) []hexa.Range {
	var left []hexa.Range
	for _, r := range ranges {
		if !overlap(r, cut) {
			left = append(left, r)
			continue
		}
		if r[0] < cut[0] {
			left = append(left, hexa.Range{r[0], cut[0]})
		}
		if cut[1] < r[1] {
			left = append(left, hexa.Range{cut[1], r[1]})
		}
	}
	return left
}
