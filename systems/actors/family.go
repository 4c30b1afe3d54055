package actors

import "github.com/staffa-sim/staffa/components"

// family is the level's attachments, by which a subtree of actors is one thing.
type family struct {
	parents  map[int32]int32
	children map[int32][]int32 // By name.
}

func newFamily(level *components.Level) family {
	f := family{parents: map[int32]int32{}, children: map[int32][]int32{}}
	for _, attachment := range level.Attachments {
		f.parents[attachment.Actor] = attachment.Parent
		f.children[attachment.Parent] = append(f.children[attachment.Parent], attachment.Actor)
	}
	return f
}

// root is the actor with which another streams: itself, unless it is attached.
func (f *family) root(i int32) int32 {
	for {
		parent, attached := f.parents[i]
		if !attached {
			return i
		}
		i = parent
	}
}

// policy is an actor's own, or else that of the nearest one above it that has any.
func (r *Records) policy(i int32) components.Policy {
	own := r.info(i).Traits.Policy
	if own != "" {
		return own
	}
	if parent, attached := r.parents[i]; attached {
		return r.policy(parent)
	}
	return ""
}

// move is a new pose for an actor.
type move struct {
	actor int32
	to    pose
}

// appendMoves appends the move of an actor, and those of the ones that hang from it and are not destroyed.
func (r *Records) appendMoves(moves []move, i int32, to pose) []move {
	moves = append(moves, move{i, to})
	for _, child := range r.children[i] {
		if !r.isDestroyed(child) {
			moves = r.appendMoves(moves, child, r.pose(child).carried(r.pose(i), to))
		}
	}
	return moves
}
