package actors

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// checkpoint is a state that a reset can return an actor to. The zero one is as authored.
type checkpoint struct {
	Destroyed bool   `json:"destroyed,omitzero"`
	Edits     *edits `json:"edits,omitzero"`
}

// checkpoint notes the state of every actor with that policy.
func (g *Group) checkpoint() error {
	r := g.records
	noted := map[int32]*checkpoint{}
	spawned := r.spawnedInOrder.list(r.byName)
	for _, i := range slices.Concat(r.checkpointed, spawned) {
		if r.policy(i) != components.PolicyCheckpoint {
			continue
		}
		edits, err := g.residency.currentEdits(i)
		if err != nil {
			return err
		}
		now := checkpoint{Destroyed: r.isDestroyed(i), Edits: edits}
		if now != r.beforeAnyCheckpoint(i) {
			noted[i] = &now
		}
	}
	r.checkpoints = noted
	for _, i := range spawned {
		r.updateSpent(i)
	}
	r.forgetSpent()
	return nil
}

// beforeAnyCheckpoint has a spawned actor destroyed, since it did not exist then.
func (r *Records) beforeAnyCheckpoint(i int32) checkpoint {
	return checkpoint{Destroyed: r.isSpawned(i)}
}

// resetTarget is what a reset makes of an actor. One that it leaves alone is not managed.
func (r *Records) resetTarget(i int32) (target checkpoint, managed bool) {
	switch r.policy(i) {
	case components.PolicyRestore:
		return checkpoint{}, true
	case components.PolicyCheckpoint:
		if noted := r.checkpoints[i]; noted != nil {
			return *noted, true
		}
		return r.beforeAnyCheckpoint(i), true
	case components.PolicyRemove:
		return checkpoint{Destroyed: true}, true
	default:
		return checkpoint{}, false
	}
}
