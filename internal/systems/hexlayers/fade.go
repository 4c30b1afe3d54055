package hexlayers

import "math"

// opacitySteps rounds opacities, so that a walk does not send an event for every batch in every tick.
const opacitySteps = 64

// opacity fades a chunk by the distance over the ground from its nearest edge
// to the nearest pawn. It is 0 only if every tile is past the end of the fade.
func (s *System) opacity(c *chunk, l *layer) float32 {
	if l.Cull == nil || len(s.eyes) == 0 {
		return 1
	}
	distance, start, end := math.Inf(1), l.Cull[0], l.Cull[1]
	for _, eye := range s.eyes {
		distance = min(distance, c.bounds.Grow(l.Reach()).Distance(eye))
	}
	switch {
	case distance <= start:
		return 1
	case distance >= end:
		return 0
	}
	return float32(math.Ceil((end-distance)/(end-start)*opacitySteps) / opacitySteps)
}

func (s *System) fade(d *disc) {
	for _, c := range d.chunks {
		for seat, p := range c.patches {
			if p == nil {
				continue
			}
			opacity := s.opacity(c, d.layers[seat])
			if opacity == p.opacity {
				continue
			}
			p.opacity, s.hashed = opacity, false
			for _, b := range p.batches {
				s.batches.Get(b.entity).Opacity = opacity
				s.emit(b.faded(p))
			}
		}
	}
}
