package tiling

import (
	"math"

	"github.com/staffa-sim/staffa/hexa"
)

// contest is dart throwing made local, as in Luby's algorithm for an independent set. In each round the
// candidates that outrank every undecided rival are kept, and their rivals dropped. Those left undecided are lost.
//
// Ranks and distances are coin tosses, so its inner loops keep clear of branches.
type contest struct {
	undecided, kept []point
	last            []point // Those that entered the last round.
	cloud           cloud
}

// decide moves some of the undecided to kept, so that no two of those are nearer than a gap.
func (c *contest) decide(gap float64, tall bool) {
	// Any two in a box of this side are rivals.
	side := float64(0.7 * gap)
	if tall {
		side = float64(0.57 * gap)
	}
	c.kept, c.last = c.kept[:0], c.last[:0]
	for round := 1; len(c.undecided) > 0; round++ {
		before := len(c.kept)
		if c.cloud.fill(c.undecided, side, tall) == side {
			c.tryChampions(gap)
		} else {
			for i := range c.cloud.points {
				c.try(i, gap)
			}
		}
		if round == hexa.SpacingRounds {
			c.last = append(c.last, c.undecided...)
			return
		}
		for i := range c.kept[before:] {
			c.cloud.drop(&c.kept[before+i], gap)
		}
		n := uint64(0)
		for _, p := range c.cloud.points {
			c.undecided[n] = p
			n += -p.rank >> 63
		}
		c.undecided = c.undecided[:n]
	}
}

// tryChampions tries only the best of each box.
func (c *contest) tryChampions(gap float64) {
	points, first := c.cloud.points, 0
	for _, end := range c.cloud.starts[1 : len(c.cloud.starts)-1] {
		if first == int(end) {
			continue
		}
		champion, best := first, uint64(0)
		for ; first < int(end); first++ {
			rank := points[first].rank
			champion += (first - champion) & (int(int64(best-rank) >> 63))
			best = max(best, rank)
		}
		c.try(champion, gap)
	}
}

// try keeps a point of the cloud if no rival outranks it.
func (c *contest) try(i int, gap float64) {
	points := c.cloud.points
	p, squared := &points[i], float64(gap*gap)
	// Most lose to one in the box before or after their own.
	wins := p.beats(points[max(i-4, 0):min(i+5, len(points))], squared)
	if wins {
		c.cloud.runs(p.Vec3, gap, func(run []point) bool {
			wins = p.beats(run, squared)
			return wins
		})
	}
	if wins {
		c.kept = append(c.kept, *p)
	}
}

// beats reports whether no point of a run is both higher in rank and within a squared distance.
func (p *point) beats(run []point, squared float64) bool {
	at, rank, signs := p.Vec3, p.rank, uint64(0)
	for i := range run {
		signs |= (rank - run[i].rank) & math.Float64bits(run[i].squaredDistance(at)-squared)
	}
	return signs>>63 == 0
}

// drop clears the rank of a point and of its rivals.
func (c *cloud) drop(p *point, gap float64) {
	at, squared := p.Vec3, float64(gap*gap)
	c.runs(at, gap, func(run []point) bool {
		for i := range run {
			run[i].rank &= math.Float64bits(run[i].squaredDistance(at)-squared)>>63 - 1
		}
		return true
	})
}
