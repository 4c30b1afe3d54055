package simplify

import "math"

var infinity = float32(math.Inf(1))

func (v vector) length() float32 { return sqrt(v.dot(v)) }

// nearestOnSegment returns the square of a point's distance from a segment, and how far along it comes nearest.
func nearestOnSegment(p, from, to vector) (square, share float32) {
	p, to = p.sub(from), to.sub(from)
	if along := p.dot(to); along > 0 {
		share = min(along/to.dot(to), 1)
	}
	p = p.sub(to.scale(share))
	return p.dot(p), share
}

// nearest returns the square of a point's distance from a triangle, and the weights of the corners where it comes nearest.
func nearest(p vector, t *[3]vector) (square float32, weights vector) {
	ab, ac, ap := t[1].sub(t[0]), t[2].sub(t[0]), p.sub(t[0])
	normal, turned := ab.cross(ac), vector{}
	size := normal.dot(normal)
	if size > 0 {
		turned = ap.cross(normal)
	}
	b, c := -turned.dot(ac), turned.dot(ab)
	if size > 0 && b >= 0 && c >= 0 && b+c <= size {
		height := ap.dot(normal)
		return height * height / size, vector{1 - (b+c)/size, b / size, c / size}
	}
	// It is nearest to an edge that it lies outside of.
	square = infinity
	if c <= 0 {
		d, share := nearestOnSegment(p, t[0], t[1])
		square, weights = d, vector{1 - share, share, 0}
	}
	if b <= 0 {
		if d, share := nearestOnSegment(p, t[0], t[2]); d < square {
			square, weights = d, vector{1 - share, 0, share}
		}
	}
	if b+c >= size {
		if d, share := nearestOnSegment(p, t[1], t[2]); d < square {
			square, weights = d, vector{0, 1 - share, share}
		}
	}
	return square, weights
}

// nearestOf returns the triangle that is nearest to a point, or the first from start on that is near enough.
func nearestOf(p vector, triangles [][3]vector, start int, enough float32) (index int, square float32) {
	square = infinity
	for range triangles {
		if d, _ := nearest(p, &triangles[start]); d < square {
			index, square = start, d
			if d <= enough {
				break
			}
		}
		start++
		if start == len(triangles) {
			start = 0
		}
	}
	return index, square
}
