package filter

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/neighbor"
)

// Contest is dart throwing made local, as in Luby's algorithm for an independent set. In each round the candidates
// that outrank every undecided rival are kept, and their rivals dropped. Those left undecided are lost.
//
// Ranks and distances are coin tosses, so its inner loops keep clear of branches.
type Contest struct {
	undecided []neighbor.Point
	kept      []neighbor.Point
	lastRound []neighbor.Point // Those that entered it.
	index     neighbor.Index
}

// decide moves some of the undecided to kept, so that no two of those are nearer than a gap.
func (c *Contest) decide(gap float64, tall bool) {
	// Any two in a box of this side are rivals.
	side := float64(0.7 * gap)
	if tall {
		side = float64(0.57 * gap)
	}
	c.kept, c.lastRound = c.kept[:0], c.lastRound[:0]
	for round := 1; len(c.undecided) > 0; round++ {
		before := len(c.kept)
		usedSide := c.index.Fill(c.undecided, side, tall)
		if usedSide == side {
			c.tryBestOfEachBox(gap)
		} else {
			for i := range c.index.Points {
				c.try(i, gap)
			}
		}
		if round == hexa.SpacingRounds {
			c.lastRound = append(c.lastRound, c.undecided...)
			return
		}
		for _, winner := range c.kept[before:] {
			c.dropRivals(winner.Vec3, gap)
		}
		n := uint64(0)
		for _, p := range c.index.Points {
			c.undecided[n] = p
			n += -p.Rank >> 63 // 1 unless it was dropped.
		}
		c.undecided = c.undecided[:n]
	}
}

func (c *Contest) tryBestOfEachBox(gap float64) {
	points, i := c.index.Points, 0
	for _, end := range c.index.BoxEnds() {
		if i == int(end) {
			continue
		}
		best, bestRank := i, uint64(0)
		for ; i < int(end); i++ {
			rank := points[i].Rank
			best += (i - best) & (int(int64(bestRank-rank) >> 63))
			bestRank = max(bestRank, rank)
		}
		c.try(best, gap)
	}
}

// try keeps a point of the index if no rival outranks it.
func (c *Contest) try(i int, gap float64) {
	points := c.index.Points
	p, squared := &points[i], float64(gap*gap)
	// Most lose to one in the box before or after their own.
	wins := beats(p, points[max(i-4, 0):min(i+5, len(points))], squared)
	if wins {
		c.index.Runs(p.Vec3, gap, func(run []neighbor.Point) bool {
			wins = beats(p, run, squared)
			return wins
		})
	}
	if wins {
		c.kept = append(c.kept, *p)
	}
}

// beats reports whether no point of a run is both higher in rank than p and within a squared distance of it.
func beats(p *neighbor.Point, run []neighbor.Point, squared float64) bool {
	at, rank, signs := p.Vec3, p.Rank, uint64(0)
	for i := range run {
		signs |= (rank - run[i].Rank) & math.Float64bits(run[i].SquaredDistance(at)-squared)
	}
	return signs>>63 == 0
}

// dropRivals clears the rank of every point within a gap of a place.
func (c *Contest) dropRivals(at geom.Vec3, gap float64) {
	squared := float64(gap * gap)
	c.index.Runs(at, gap, func(run []neighbor.Point) bool {
		for i := range run {
			run[i].Rank &= math.Float64bits(run[i].SquaredDistance(at)-squared)>>63 - 1
		}
		return true
	})
}
