package walk

import (
	"sync/atomic"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/draw"
)

// survey halves all patches together, so that if it must stop, the grain is the same everywhere.
func (b *builder) survey(patches []patch) {
	var ahead []surveyed // What halving has found, down to the scale of least.
	least := uint8(topScale)
	for scale := uint8(topScale); len(patches) > 0 && b.err == nil; scale-- {
		if scale < topScale && b.placesFor(len(patches)) > b.MaxPlaces {
			b.settle(patches, scale)
			return
		}
		if scale == least {
			ahead, least = b.halveAll(patches, scale)
		}
		patches = patches[:0]
		for i := range ahead {
			switch f := &ahead[i]; {
			case f.scale() != scale-1:
			case f.settled:
				b.Places = append(b.Places, f.place)
			default:
				patches = append(patches, f.patch)
			}
		}
	}
}

// halveAll halves patches of one scale at least once, and returns the least scale that it got to.
func (b *builder) halveAll(patches []patch, scale uint8) (found []surveyed, least uint8) {
	least = b.scaleToHalveTo(len(patches), scale)
	b.meter.headFor(shareSurveyed * float64(topScale-least) / topScale)
	if least < scale-1 {
		found = b.halveAllTo(patches, least)
		if len(found) <= b.MaxPlaces {
			return found, least
		}
	}
	return gather(b, len(patches), func(w *worker, i int, found []surveyed) []surveyed {
		return w.halve(found, patches[i])
	}), scale - 1
}

// halveAllTo gives up once it has found more than MaxPlaces, as it may where patches fall into many storeys.
func (b *builder) halveAllTo(patches []patch, least uint8) []surveyed {
	var count atomic.Int64
	var follow func(w *worker, found []surveyed, p patch) []surveyed
	follow = func(w *worker, found []surveyed, p patch) []surveyed {
		if count.Load() > int64(b.MaxPlaces) || b.ctx.Err() != nil {
			return found
		}
		first := len(found)
		found = w.halve(found, p)
		count.Add(int64(len(found) - first))
		for _, quarter := range found[first:] {
			if !quarter.settled && quarter.scale() > least {
				found = follow(w, found, quarter.patch)
			}
		}
		return found
	}
	return gather(b, len(patches), func(w *worker, i int, found []surveyed) []surveyed {
		return follow(w, found, patches[i])
	})
}

// placesInPatch is about how many places a patch has once it is halved.
const placesInPatch = 3

// placesFor is about how many places there will be once some patches are halved.
func (b *builder) placesFor(patches int) int { return len(b.Places) + placesInPatch*patches }

// scaleToHalveTo says how far to follow each patch at once, while its triangles are at hand. That changes no place.
// It goes as far as the graph is likely to have room for, if there are enough patches to share out.
func (b *builder) scaleToHalveTo(patches int, scale uint8) uint8 {
	const eachWorker = 16
	scale--
	if patches < eachWorker*len(b.workers) {
		return scale
	}
	for patches *= 4; scale > 0 && b.placesFor(patches) <= b.MaxPlaces; patches *= 4 {
		scale--
	}
	return scale
}

// settle makes a place of each patch that has one, as there is no room for smaller ones.
func (b *builder) settle(patches []patch, scale uint8) {
	b.Grain, b.Coarse = b.width(scale), true
	b.PlacesNeeded = b.placesNeeded(patches)
	b.meter.headFor(shareSurveyed)
	found := gather(b, len(patches), func(w *worker, i int, found []surveyed) []surveyed {
		return w.settleOne(found, patches[i])
	})
	for i := range found {
		b.Places = append(b.Places, found[i].place)
	}
}

// placesNeeded estimates a MaxPlaces with which the survey would not stop, by following a sample of the patches.
func (b *builder) placesNeeded(patches []patch) int {
	const samples, margin, roundTo = 256, 1.3, 10_000
	count := min(len(patches), samples)
	needs := gather(b, count, func(w *worker, i int, needs []int) []int {
		// An even stride could keep step with a level that repeats.
		sample := i*len(patches)/count + int(draw.Key(uint64(i))%uint64(len(patches)/count))
		return append(needs, w.placesNeededBy(patches[sample]))
	})
	var sum int
	for _, need := range needs {
		sum += need
	}
	places := float64(len(b.Places)) + margin*float64(sum)*float64(len(patches))/float64(count)
	return roundTo * (1 + max(int(geom.FloorToInt(places)), b.placesFor(len(patches)))/roundTo)
}

// placesNeededBy is the most that placesFor will count for a patch and all that comes of it.
func (w *worker) placesNeededBy(p patch) int {
	var places int
	if p.square.scale > 1 && w.ctx.Err() == nil {
		for _, quarter := range w.halve(nil, p) {
			if quarter.settled {
				places++
			} else {
				places += w.placesNeededBy(quarter.patch)
			}
		}
	}
	return max(places, placesInPatch)
}

// settleOne takes a crowded patch by its quarters.
func (w *worker) settleOne(found []surveyed, p patch) []surveyed {
	if !w.isCrowded(&p) {
		w.mover.Around(&w.around, w.extent(&p))
		return w.examine(found, p, true)
	}
	for _, quarter := range w.halve(nil, p) {
		found = w.settleOne(found, quarter.patch)
	}
	return found
}
