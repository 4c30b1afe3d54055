package actors

import (
	"maps"

	"github.com/staffa-sim/staffa/geom/clip"
	"github.com/staffa-sim/staffa/internal/registry"
)

// edits are how an actor differs from what was authored.
type edits struct {
	Pose   *pose             `json:"pose,omitzero"`
	Plays  []clip.Play       `json:"plays,omitempty"` // The latest last. The list never changes.
	Values map[string]string `json:"values,omitempty"`
	// Components are the game's registered ones, held here while no entity holds them.
	Components registry.Set `json:"components,omitempty"`
}

// clone returns nil for edits that change nothing.
func (e *edits) clone() *edits {
	if e == nil || e.Pose == nil && len(e.Plays) == 0 && len(e.Values) == 0 && len(e.Components) == 0 {
		return nil
	}
	return &edits{e.Pose, e.Plays, maps.Clone(e.Values), maps.Clone(e.Components)}
}

// edit returns an actor's edits, to be changed.
func (r *Records) edit(i int32) *edits {
	if r.edits[i] == nil {
		r.edits[i] = &edits{}
	}
	return r.edits[i]
}

func (r *Records) setEdits(i int32, to *edits) {
	if to == nil {
		delete(r.edits, i)
	} else {
		r.edits[i] = to
	}
}

func (r *Records) isMoved(i int32) bool {
	e := r.edits[i]
	return e != nil && e.Pose != nil
}

func (r *Records) pose(i int32) pose { return r.poseAt(i, r.run.Tick) }

func (r *Records) authoredPose(i int32) pose {
	info := r.info(i)
	return pose{info.Position, info.Rotation.Widen()}
}
