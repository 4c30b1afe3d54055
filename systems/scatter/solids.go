package scatter

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
	"github.com/staffa-sim/staffa/internal/floor"
)

// Govern has solid props, which may be nil, keep to the bans and the removed tiles in force.
// They do so at once, while what shows waits for a pass.
func (s *Layers) Govern(props *floor.Props) {
	if props == nil {
		return
	}
	s.solids = props
	props.Follow(s.evaluateInForce)
}

func (s *Layers) evaluateInForce(at hexa.Tile, jobs []pipeline.Job) {
	s.pipeline.Evaluate(at, jobs)
	job := &jobs[0]
	l := s.layers[job.Layer]
	c := chunk{coverage: &coverage{at: at, bounds: l.Grid().ChunkBounds(at)}}
	if len(job.Spots) > 0 {
		s.applyPlayerChanges(c, survivors{Result: &job.Result, layer: l})
	}
	for i := range job.Storeys {
		storey := &job.Storeys[i]
		s.applyPlayerChanges(c, survivors{Result: &storey.Result, layer: l, floors: storey.Floors[:]})
	}
}

// solidsChanged follows a change to the bans, or to the removed tiles of a solid layer.
func (s *Layers) solidsChanged() {
	if s.solids != nil {
		s.solids.Changed()
		s.placer.emit(components.Event{Kind: components.SolidsChanged})
	}
}
