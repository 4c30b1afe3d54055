package pipeline

import (
	"slices"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/filter"
)

// examine measures a tile that has its verdict. If that is a refusal, it asks each rule on its own,
// as the chain stops at the first. Spacing is left to [Pipeline.blame].
func (x explainer) examine(e hexa.Explanation) inspection {
	x.measure(&e)
	if e.Placed || !x.layer.Enabled {
		return inspection{Explanation: e}
	}
	refuse := func(when bool, reason hexa.Reason) {
		if when {
			e.Refusals = append(e.Refusals, hexa.Refusal{Reason: reason})
		}
	}
	refuse(*e.CountedAs == hexa.WrongBiome, hexa.WrongBiome)
	refuse(e.Mesh == "", hexa.NoMesh)
	refuse(len(e.Bans) > 0 && !x.layer.Ghosts, hexa.Banned)
	refuse(e.Mesh != "" && e.Altitude == nil, hexa.NoGround)
	if e.Altitude == nil {
		return inspection{Explanation: e}
	}
	x.askEach(&e, groundSteps(x.layer))
	x.askEach(&e, surroundingSteps(x.pipeline, x.layer))
	thinning := thinningSteps(x.pipeline, x.layer)
	ofGame := slices.IndexFunc(thinning, func(s step) bool { return s.reason == hexa.Filtered })
	if ofGame < 0 {
		ofGame = len(thinning)
	}
	x.askThinning(&e, thinning[:ofGame])
	x.askEach(&e, thinning[ofGame:])
	if *e.CountedAs != hexa.Crowded {
		return inspection{Explanation: e}
	}
	x.startOnGround()
	return inspection{e, x.spacing.Rivals(x.table)}
}

// startOnGround makes the tile the only row, with the mesh and the ground that the later filters read.
func (x explainer) startOnGround() {
	x.start()
	filter.Mesh{}.Apply(x.table)
	filter.Ground{}.Apply(x.table)
}

// askEach notes the steps that refuse the tile, each on its own.
func (x explainer) askEach(e *hexa.Explanation, steps []step) {
	for _, s := range steps {
		x.startOnGround()
		s.Apply(x.table)
		if x.table.Len > 0 {
			continue
		}
		refusal := hexa.Refusal{Reason: s.reason}
		if s.reason == hexa.Filtered {
			refusal.Filter = x.layer.Field.Filters[s.game].Name
		}
		if distance, measures := s.Filter.(*filter.Distance); measures {
			x.startOnGround()
			refusal.Neighbor, _ = distance.Explain(x.table)
		}
		e.Refusals = append(e.Refusals, refusal)
	}
}

// askThinning asks the density and the mask together, as their shares multiply and one draw decides.
func (x explainer) askThinning(e *hexa.Explanation, steps []step) {
	x.startOnGround()
	filter.MeasureSlope(x.table)
	if len(e.Bans) > 0 {
		x.table.Ghosts.Add(x.table.Spot[0]) // The falloff round a ban does not thin what is inside it.
	}
	var counts Result
	x.apply(steps, &counts)
	thinned := counts.Rejected[hexa.Thinned] > 0
	masked := counts.Rejected[hexa.Masked] > 0
	if thinned && e.Mask != nil {
		// The mask may refuse it at any density. Where the mask is 0, no density would help.
		x.startOnGround()
		x.table.Density[x.table.Spot[0]] = 1
		filter.Mask{}.Apply(x.table)
		masked = x.table.Len == 0
		thinned = *e.Mask > 0
	}
	// Past the end of a range its falloff is 0, which only repeats that range's refusal.
	if thinned && x.layer.Falloff != nil && *e.Density == 0 && len(e.Refusals) > 0 {
		thinned = false
	}
	if thinned {
		e.Refusals = append(e.Refusals, hexa.Refusal{Reason: hexa.Thinned})
	}
	if masked {
		e.Refusals = append(e.Refusals, hexa.Refusal{Reason: hexa.Masked})
	}
}

// blame completes the refusals of a tile that is not placed, and makes the first of them its reason.
func (p *Pipeline) blame(layer int, e *inspection) {
	// Bans and thinning come after spacing, so a rival can win and still not be placed.
	standing := slices.IndexFunc(e.rivals, func(rival *hexa.Neighbor) bool { return p.stands(layer, rival) })
	switch {
	case standing >= 0:
		at := slices.IndexFunc(e.Refusals, func(r hexa.Refusal) bool { return r.Reason > hexa.Crowded })
		if at < 0 {
			at = len(e.Refusals)
		}
		e.Refusals = slices.Insert(e.Refusals, at, hexa.Refusal{Reason: hexa.Crowded, Neighbor: e.rivals[standing]})
	case len(e.Refusals) > 0:
	case len(e.rivals) > 0:
		e.rivals[0].Empty = true
		e.Refusals = []hexa.Refusal{{Reason: hexa.Crowded, Neighbor: e.rivals[0]}}
	default:
		e.Refusals = []hexa.Refusal{{Reason: *e.CountedAs}}
	}
	first := e.Refusals[0]
	e.RejectedBy = &first.Reason
	e.Filter = first.Filter
	e.Neighbor = first.Neighbor
}

// stands reports whether a tile of a layer has its mesh, and not just a ghost of it.
func (p *Pipeline) stands(layer int, n *hexa.Neighbor) bool {
	return slices.ContainsFunc(p.inspect(layer, *n.Tile), func(e inspection) bool {
		return e.Placed && !e.Ghost && (n.Floor == nil || *n.Floor == *e.Floor)
	})
}
