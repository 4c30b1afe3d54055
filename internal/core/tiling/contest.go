package tiling

import "github.com/staffa-sim/staffa/hexa"

// contest is dart throwing made local, as in Luby's algorithm for an independent set. In each round the
// candidates that outrank every undecided rival are kept, and their rivals dropped. Those left undecided are lost.
type contest struct {
	undecided, kept []point
	last            []point // Those that entered the last round.
	cloud           cloud
}

// decide moves some of the undecided to kept, so that no two of those are nearer than a gap.
func (c *contest) decide(gap float64, tall bool) {
	c.kept, c.last = c.kept[:0], c.last[:0]
	for round := 0; round < hexa.SpacingRounds && len(c.undecided) > 0; round++ {
		c.cloud.fill(c.undecided, gap, tall)
		if round == hexa.SpacingRounds-1 {
			c.last = append(c.last, c.undecided...)
		}
		before := len(c.kept)
		for i := range c.cloud.points {
			if !c.cloud.outranked(i, gap) {
				c.kept = append(c.kept, c.cloud.points[i])
			}
		}
		for i := range c.kept[before:] {
			c.cloud.drop(&c.kept[before+i], gap)
		}
		c.undecided = c.undecided[:0]
		for i := range c.cloud.points {
			if p := &c.cloud.points[i]; p.rank != 0 {
				c.undecided = append(c.undecided, *p)
			}
		}
	}
}

func (c *cloud) outranked(i int, gap float64) (found bool) {
	p, squared := &c.points[i], float64(gap*gap)
	search := func(run []point) bool {
		for j := range run {
			if rival := &run[j]; rival.rank >= p.rank && rival != p && rival.squaredDistance(p.Vec3) < squared {
				found = true
				break
			}
		}
		return !found
	}
	// Most lose to one in their own box.
	if search(c.points[max(i-3, 0):min(i+4, len(c.points))]) {
		c.runs(p.Vec3, gap, search)
	}
	return found
}

// drop clears the rank of a point and of its rivals.
func (c *cloud) drop(p *point, gap float64) {
	squared := float64(gap * gap)
	c.runs(p.Vec3, gap, func(run []point) bool {
		for j := range run {
			rank := run[j].rank
			if run[j].squaredDistance(p.Vec3) < squared {
				rank = 0
			}
			run[j].rank = rank
		}
		return true
	})
}
