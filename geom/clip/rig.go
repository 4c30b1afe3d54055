package clip

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// Joint is an animated node at its place in the world. With its ancestors it gives a pose at any time.
// A point of it is scaled, rotated and translated, and then placed by Frame in its parent.
type Joint struct {
	Parent *Joint // Nil where Frame leads to the world.
	Frame  geom.Affine
	Rest   [3]Value // By Property: what holds while no clip sets it.
	Tracks []Track  // In the order of the file's clips.
}

// Track is what one clip does to one property of a joint.
type Track struct {
	Clip
	*Curve
	// Loops means that it plays by itself, over and over, from time 0.
	Loops bool
}

// Clip is one of a file's animations. No two in a file have one name.
type Clip struct {
	Name    string
	Seconds float64 // Its length, which is above 0.
}

// Play is a clip that was started once. From then on it overrules the loops, and at its end it holds.
type Play struct {
	Clip string `json:"clip"`
	Tick int64  `json:"tick"`
}

// Time is a tick, and how many of them make a second.
type Time struct {
	Tick int64
	Rate int
}

func (t Time) since(tick int64) float64 { return float64(t.Tick-tick) / float64(t.Rate) }

// At returns the joint's transform to the world, and whether any clip sets it. Later plays overrule earlier ones.
func (j *Joint) At(now Time, plays []Play) (toWorld geom.Affine, animated bool) {
	values := j.Rest
	for p := Scale; p <= Translation; p++ {
		if track, seconds := j.playing(p, now, plays); track != nil {
			values[p] = track.At(seconds)
			animated = true
		}
	}
	local := geom.Compose(values[Translation].vector(), values[Rotation].quat(), values[Scale].vector())
	toWorld = j.Frame.Mul(local)
	if j.Parent == nil {
		return toWorld, animated
	}
	parent, carried := j.Parent.At(now, plays)
	return parent.Mul(toWorld), animated || carried
}

// playing returns the track that sets a property, if any does, and the time within it.
func (j *Joint) playing(p Property, now Time, plays []Play) (track *Track, seconds float64) {
	for _, play := range slices.Backward(plays) {
		for i := range j.Tracks {
			if t := &j.Tracks[i]; t.Property == p && t.Name == play.Clip && play.Tick <= now.Tick {
				return t, now.since(play.Tick)
			}
		}
	}
	for i := range j.Tracks {
		if t := &j.Tracks[i]; t.Property == p && t.Loops {
			elapsed := now.since(0)
			return t, elapsed - float64(math.Floor(elapsed/t.Seconds)*t.Seconds)
		}
	}
	return nil, 0
}

// Root returns the topmost joint above this one, or itself. The joints under one root are a rig.
func (j *Joint) Root() *Joint {
	for j.Parent != nil {
		j = j.Parent
	}
	return j
}

// Clips lists those that move the joint: its own first, and then its ancestors'.
func (j *Joint) Clips() (clips []Clip) {
	for ; j != nil; j = j.Parent {
		for i := range j.Tracks {
			if !slices.Contains(clips, j.Tracks[i].Clip) {
				clips = append(clips, j.Tracks[i].Clip)
			}
		}
	}
	return clips
}

// Rigid reports whether the joint only ever moves and turns what it carries. A clip may scale it instead, or
// turn it within a space that is scaled more along one axis than another, which shears it.
func (j *Joint) Rigid() bool {
	turned := false
	for ; j != nil; j = j.Parent {
		if turned && !isEven(Scale.transform(j.Rest[Scale])) {
			return false
		}
		for i := range j.Tracks {
			if j.Tracks[i].Property == Scale {
				return false
			}
			turned = turned || j.Tracks[i].Property == Rotation
		}
		if turned && !isEven(j.Frame) {
			return false
		}
	}
	return true
}

// isEven reports whether a transform keeps shapes, but for their size and for rounding.
func isEven(a geom.Affine) bool {
	size := a.X.Dot(a.X)
	skew := max(math.Abs(a.X.Dot(a.Y)), math.Abs(a.Y.Dot(a.Z)), math.Abs(a.Z.Dot(a.X)))
	return max(skew, math.Abs(a.Y.Dot(a.Y)-size), math.Abs(a.Z.Dot(a.Z)-size)) <= 1e-5*size
}
