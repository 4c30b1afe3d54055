package actors

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/geom/clip"
	"github.com/staffa-sim/staffa/internal/floor"
)

// animated is the component of a loaded actor that the level has clips for.
type animated struct{ *components.Animated }

// Animation puts each loaded actor that clips move where it is at this tick.
//
// A pose is a function of the tick and of the actor's plays, so nothing else depends on this system:
// a record, and the ground, work out the pose of an actor when they are asked, loaded or not.
type Animation struct {
	records *Records
	actors  *ecs.Query2[components.Actor, animated]
}

// NewAnimation finds its resources in a store.
func NewAnimation(store *ecs.World) *Animation {
	return &Animation{records: ecs.GetResource[Records](store), actors: ecs.NewQuery2[components.Actor, animated](store)}
}

// Step runs it.
func (s *Animation) Step() {
	r := s.records
	r.Animating = false
	if r.run.PosesUnread {
		return
	}
	for actors, clips := range s.actors.Columns() {
		for i := range actors {
			at := r.animatedPose(clips[i].Animated, r.run.Tick)
			actors[i].Position = at.Position
			actors[i].Rotation = at.Rotation
			r.Animating = true
		}
	}
}

// poseAt is where an actor is at a tick, if no command comes before then.
func (r *Records) poseAt(i int32, tick int64) pose {
	if a := r.level.FindAnimated(i); a != nil {
		return r.animatedPose(a, tick)
	}
	if r.isMoved(i) {
		return *r.edits[i].Pose
	}
	return r.authoredPose(i)
}

func (r *Records) animatedPose(a *components.Animated, tick int64) pose {
	var plays []clip.Play
	if e := r.edits[a.Actor]; e != nil {
		if e.Pose != nil {
			return *e.Pose
		}
		plays = e.Plays
	}
	position, rotation := r.level.PoseAt(a, clip.Time{Tick: tick, Rate: r.run.World.TickRate}, plays)
	return pose{position, rotation}
}

// motionAt takes an actor from where it was authored to where it is at a tick.
func (r *Records) motionAt(i int32, tick int64) geom.Affine {
	return r.authoredPose(i).motionTo(r.poseAt(i, tick))
}

// animateGround has the ground follow the clips.
func (r *Records) animateGround(ground *floor.Ground) {
	for i := range r.level.Animated {
		if a := &r.level.Animated[i]; !r.info(a.Actor).NoCollision {
			ground.Clock = &r.run.Tick
			ground.Animate(a.Actor, a.Bounds)
		}
	}
	ground.MotionAt = r.motionAt
}

// PoseAt returns where an actor is at any tick, if no command comes before then.
func (g *Group) PoseAt(name string, tick int64) (components.Pose, error) {
	i, err := g.records.find(name)
	if err != nil {
		return components.Pose{}, err
	}
	return g.records.authoredPose(i).describe(g.records.poseAt(i, tick)), nil
}

// Poses yields, in no order, the index and the pose of each loaded actor that the level has clips for.
func (g *Group) Poses(yield func(int32, components.Pose) bool) {
	for actors := range g.animated.Columns() {
		for i := range actors {
			a := &actors[i]
			if !yield(a.Index, g.records.authoredPose(a.Index).describe(pose{a.Position, a.Rotation})) {
				return
			}
		}
	}
}

// describe gives a pose, with the motion to it from this one.
func (p pose) describe(now pose) components.Pose {
	turn := p.turnTo(now)
	shift := now.Position.Sub(turn.Rotate(p.Position))
	return components.Pose{Position: now.Position, Rotation: now.Rotation, Turn: turn, Shift: shift}
}
