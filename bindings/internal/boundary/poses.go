package boundary

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/glob"
)

// AnimatedActor is one that the level's clips move.
type AnimatedActor struct {
	Name   string   `json:"name"`
	Clips  []string `json:"clips"`  // The first is the one that plays if none is named.
	Travel geom.Box `json:"travel"` // Round it, wherever it goes.
}

// ActorPose is where a loaded animated actor is.
type ActorPose struct {
	Position [3]float64
	Rotation [4]float64 // A quaternion: x, y, z, w.
	// Turn, and then Shift, take it from where its package has it to where it is.
	Turn  [4]float64
	Shift [3]float64
	// Actor is its index among the level's actors, as in events, and Animated among the world's animated ones.
	Actor, Animated int32
}

func describeAnimated(level *components.Level) (all []AnimatedActor) {
	for i := range level.Animated {
		a := &level.Animated[i]
		described := AnimatedActor{Name: level.Actors[a.Actor].Name, Travel: a.Bounds}
		for _, clip := range a.Joint.Clips() {
			described.Clips = append(described.Clips, clip.Name)
		}
		all = append(all, described)
	}
	return all
}

// Poses returns them by name.
func (s *Session) Poses() []ActorPose {
	vector := func(v geom.Vec3) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }
	quaternion := func(q geom.Quat) [4]float64 { return [4]float64{q.X, q.Y, q.Z, q.W} }
	s.poses = s.poses[:0]
	for actor, pose := range s.Kernel().Poses() {
		animated, _ := slices.BinarySearchFunc(s.world.Level.Animated, actor, func(a components.Animated, actor int32) int {
			return cmp.Compare(a.Actor, actor)
		})
		s.poses = append(s.poses, ActorPose{
			Position: vector(pose.Position), Rotation: quaternion(pose.Rotation),
			Turn: quaternion(pose.Turn), Shift: vector(pose.Shift), Actor: actor, Animated: int32(animated),
		})
	}
	slices.SortFunc(s.poses, func(a, b ActorPose) int { return cmp.Compare(a.Actor, b.Actor) })
	s.posePins.Unpin()
	if len(s.poses) > 0 {
		s.posePins.Pin(&s.poses[0])
	}
	return s.poses
}

// actors lists those whose names match a glob, or all of them.
func (s *Session) actors(pattern string) []components.ActorStatus {
	matches := []components.ActorStatus{}
	for name := range s.Kernel().ActorNames() {
		if pattern != "" && !glob.Match(pattern, name) {
			continue
		}
		if status, err := s.Kernel().Actor(name); err == nil {
			matches = append(matches, status)
		}
	}
	return matches
}
