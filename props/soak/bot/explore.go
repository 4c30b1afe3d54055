package bot

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/walk"
)

const (
	// A bot explores for up to this share of its time while floor of its own is unseen, and the lesser one after that.
	eagerShare, idleShare = 0.8, 0.25
	// maxDetour is the metres beyond which it teleports to unseen floor.
	maxDetour = 14
	// maxSpread is the most places that one search looks at.
	maxSpread = 1500
	// minVisitArea is the square metres below which a place is not worth a visit of its own.
	minVisitArea = 0.1
)

// explorer is a bot's knowledge of where its pawns have been. It sees to its own share of
// the reachable floor, then to its share of the rest, and then to the next bot's.
type explorer struct {
	seen  walk.Seen
	tried walk.Seen // By place, for those that are not open.
	share int
	done  int // Sectors.
	next  int // The places of this sector before here need no visit.
	spent int64
}

func (e *explorer) sector() int { return (e.share+e.done/2)%shares + e.done%2*shares }

// Seen is the floor that the bot's pawns have come near.
func (b *Bot) Seen() walk.Seen { return b.seen }

func (b *Bot) wants(place int32) bool {
	return int(b.nav.sector[place]) == b.sector() && b.nav.Places[place].Area >= minVisitArea && !b.tried.Has(place) &&
		b.nav.Unseen(b.seen, place)
}

// nextWanted moves on through the sectors to the first place that needs a visit.
func (b *Bot) nextWanted() (int32, bool) {
	for ; b.done < 2*shares; b.done, b.next = b.done+1, 0 {
		for places := b.nav.sectors[b.sector()]; b.next < len(places); b.next++ {
			if b.wants(places[b.next]) {
				return places[b.next], true
			}
		}
	}
	return 0, false
}

// explore sends a pawn to the nearest floor that is unseen, if it is time to.
func (b *Bot) explore(w *walker) bool {
	share := idleShare
	if b.done == 0 {
		share = eagerShare
	}
	if float64(b.spent) > share*float64(b.kernel.Tick()) {
		return false
	}
	place, left := b.nextWanted()
	if !left {
		return false
	}
	least := math.Inf(1)
	spot := b.nav.Places[place].Feet
	b.spread(w, func(i int32, metres float64) bool {
		if b.wants(i) {
			if at, cost := b.bestSpot(w, i, metres); cost < least {
				place = i
				spot = at
				least = cost
			}
		}
		return metres < min(least, maxDetour)+b.nav.Sight() || b.nav.Places[i].Open && metres < least
	})
	if math.IsInf(least, 1) {
		spot, _ = b.bestSpot(w, place, 0)
		w.plan(components.Teleport{Pawn: w.name, To: spot})
	} else {
		w.legs = b.search.Path(w.at, place, spot)
	}
	w.goal = spot
	w.explores = true
	if !b.nav.Places[place].Open {
		b.tried.Add(place)
	}
	return true
}

// bestSpot chooses among a place's unseen marks. One that lies ahead is worth more, as a straight run sees the most.
func (b *Bot) bestSpot(w *walker, place int32, metres float64) (spot geom.Vec3, least float64) {
	p := &b.nav.Places[place]
	least = math.Inf(1)
	metres -= b.nav.Square(p).Size().X
	for mark, at := range b.nav.Marks(place) {
		if b.seen.Has(mark) {
			continue
		}
		if !p.Open {
			at = p.Feet
		}
		way := at.Sub(w.at)
		length := max(way.Length(), 1e-9)
		if cost := max(length, metres) + float64(b.nav.Sight()*(1-way.XY().Dot(w.heading)/length)); cost < least {
			spot = at
			least = cost
		}
	}
	return spot, least
}

// spread searches from where a pawn stands, and reports whether that is on the graph.
func (b *Bot) spread(w *walker, see func(place int32, metres float64) bool) bool {
	from, found := b.nav.Locate(w.at)
	if left := maxSpread; found {
		b.search.Spread(from, func(place int32, metres float64) bool {
			left--
			return see(place, metres) && left > 0
		})
	}
	return found
}
