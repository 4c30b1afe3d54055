package scatter

import "math"

// opacitySteps rounds opacities, so that a walk does not send an event for every batch in every tick.
const opacitySteps = 64

// opacity fades a chunk by the distance over the ground from its nearest edge
// to the nearest pawn. It is 0 only if every tile is past the end of the fade.
func (s *placer) opacity(c *chunk, l *layer) float32 {
	if l.Cull == nil || len(s.eyes) == 0 {
		return 1
	}
	distance, start, end := math.Inf(1), l.Cull[0], l.Cull[1]
	for _, eye := range s.eyes {
		distance = min(distance, c.bounds.Grow(l.Reach()).Distance(eye))
	}
	switch {
	case !(distance > start): // Or NaN.
		return 1
	case distance >= end:
		return 0
	}
	return float32(math.Ceil((end-distance)/(end-start)*opacitySteps) / opacitySteps)
}

func (s *placer) fade(d *disc) {
	for c := range d.parts {
		for seat, p := range c.patches {
			if p == nil || d.layers[seat].Cull == nil {
				continue
			}
			if opacity := s.opacity(c, d.layers[seat]); opacity != s.first(p).Opacity {
				for b := range s.batchesOf(p) {
					b.Opacity = opacity
					s.emit(b.faded())
				}
			}
		}
	}
}
