package tiling

import (
	"math"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/draw"
)

// boundedBan is a ban with its BanBounds.
type boundedBan struct {
	*hexa.Ban
	bounds hexa.Rect
}

func boundBans(bans []hexa.Ban) (bounded []boundedBan) {
	for i := range bans {
		bounded = append(bounded, boundedBan{&bans[i], BanBounds(&bans[i])})
	}
	return bounded
}

// BanReach returns how far from a ban the centre of a tile that it changes can be.
func BanReach(l *hexa.Layer) float64 {
	if l.Falloff == nil {
		return l.Reach()
	}
	return l.Reach() + l.Falloff.Ban
}

// transformAndBan positions the rows, and notes those in a ban. They go on only as ghosts.
func (p *Pipeline) transformAndBan(layer *rules, banned *Mask) int {
	p.transform(layer)
	return p.filterBans(layer, banned)
}

func (p *Pipeline) filterBans(layer *rules, banned *Mask) int {
	p.markBanned(layer, p.bans, banned)
	if layer.Ghosts {
		return p.rows.n
	}
	return p.rows.refuseAll(banned)
}

func (p *Pipeline) markBanned(layer *rules, bans []boundedBan, banned *Mask) {
	area := p.area(layer)
	for _, ban := range bans {
		if !ban.bounds.Touches(area) || !ban.AppliesTo(layer.Name) {
			continue
		}
		p.edges = appendEdges(p.edges[:0], ban.Ban, area.Grow(ban.Margin))
		for i, spot := range p.rows.spot[:p.rows.n] {
			if at := p.rows.position(i); ban.bounds.Contains(at) && containsBy(ban.Ban, p.edges, at) {
				banned.Add(spot)
			}
		}
	}
}

// approachBan lowers the distance of each row, in an area, that is within reach of a ban.
func (p *Pipeline) approachBan(ban *hexa.Ban, area hexa.Rect, reach float64, distances []float64) {
	bounds := BanBounds(ban).Grow(reach)
	if !bounds.Touches(area) {
		return
	}
	p.edges = appendEdges(p.edges[:0], ban, area.Grow(ban.Margin+reach))
	for i := range distances {
		if at := p.rows.position(i); bounds.Contains(at) {
			distances[i] = min(distances[i], distanceBy(ban, p.edges, at))
		}
	}
}

// banShares returns the share of tiles that the edges of some bans leave at each row. A ghost is left alone.
func (p *Pipeline) banShares(layer *rules, bans []boundedBan, ghosts *Mask) []float64 {
	area, width, out := p.area(layer), layer.falloff.Ban, p.zs[:p.rows.n]
	fill(out, math.Inf(1))
	for _, ban := range bans {
		if ban.bounds.Grow(width).Touches(area) && ban.AppliesTo(layer.Name) {
			p.approachBan(ban.Ban, area, width, out)
		}
	}
	for i, distance := range out {
		if out[i] = 1; distance < width && !ghosts.Has(p.rows.spot[i]) {
			out[i] = distance / width
		}
	}
	return out
}

// faded returns the rows that the edges of some bans thin out. It has a draw of its own, so that it can come last.
func (p *Pipeline) faded(layer *rules, bans []boundedBan, ghosts *Mask) (faded Mask) {
	if layer.falloff.Ban == 0 || len(bans) == 0 {
		return faded
	}
	seed := tileSeed(layer.key, p.first)
	for i, share := range p.banShares(layer, bans, ghosts) {
		if spot := p.rows.spot[i]; share < 1 && formOf(draw.Mix(seed+seedSteps[spot])).share(forBanEdge) >= share*shares {
			faded.Add(spot)
		}
	}
	return faded
}

// Banned returns those of a layer's placed tiles in a chunk that some bans hold, and
// those that their edges thin out. A ban moves nothing, so a caller whose bans change
// can evaluate with none, through [Pipeline.Live], and sort the result with this.
func (p *Pipeline) Banned(layer int, chunk hexa.Tile, placed Mask, bans []*hexa.Ban) (banned, faded Mask) {
	if len(bans) == 0 {
		return banned, faded
	}
	p.given = p.given[:0]
	for _, ban := range bans {
		p.given = append(p.given, boundedBan{ban, BanBounds(ban)})
	}
	rules := &p.layers[layer]
	p.locate(rules, chunk, &placed)
	p.markBanned(rules, p.given, &banned)
	return banned, p.faded(rules, p.given, &banned)
}
