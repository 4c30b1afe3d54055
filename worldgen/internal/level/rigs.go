package level

import (
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/geom/clip"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/travel"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// placedNode is an animated node in one copy of its file.
type placedNode struct {
	container int32
	node      *clip.Node
}

// rigger places the animated nodes of each container in the world, as joints.
type rigger struct {
	*resolver
	joints  map[placedNode]*clip.Joint
	inOrder []*clip.Joint
}

// findAnimated lists the actors that clips move. One that is said to be static stands still.
func (r *resolver) findAnimated() {
	const far = components.MaxCoordinate
	g := rigger{resolver: r, joints: map[placedNode]*clip.Joint{}}
	for _, t := range r.Travels {
		a := &r.Actors[t.Actor]
		if a.Kind == components.Static {
			continue
		}
		carrier, offset := travel.Carrier(a.slot.node, a.slot.role, a.GPUInstance())
		joint := g.jointOf(placedNode{a.Container, carrier})
		if !joint.Rigid() {
			t.Bounds = t.Bounds.Union(t.Bounds.Grow(radiusOf(a)))
		}
		t.Bounds = t.Bounds.Union(a.Bounds)
		if reach := (geom.Box{}).Grow(far - 1); reach.Union(t.Bounds) != reach {
			message := fmt.Sprintf("is animated to beyond %d m from the origin, so it stands still; mend its keys", int(far))
			r.Warnings = append(r.Warnings, components.Warning{Kind: gltf.UnplayedClip, Actor: a.Name, Message: message})
			continue
		}
		r.Animated = append(r.Animated, components.Animated{Travel: t, Joint: joint, Offset: offset})
	}
	g.chooseLoops()
}

// radiusOf is how far an actor reaches from its origin, and then from there to the far side of its bounds.
// A travel goes by the size that clips give an actor, and the kernel keeps the size that it has.
func radiusOf(a *Actor) float64 {
	return a.Bounds.Size().Length() + float64(2*a.Bounds.Distance(a.Transform.Origin))
}

// jointOf takes a node with channels of its own.
func (g *rigger) jointOf(at placedNode) *clip.Joint {
	if joint := g.joints[at]; joint != nil {
		return joint
	}
	parent, frame := at.node.Above()
	joint := &clip.Joint{Frame: frame, Rest: at.node.Rest}
	if parent == nil {
		joint.Frame = *within(g.frames[at.container], &frame)
	} else {
		joint.Parent = g.jointOf(placedNode{at.container, parent})
	}
	for _, channel := range at.node.Channels {
		joint.Tracks = append(joint.Tracks, clip.Track{Clip: channel.Clip, Curve: channel.Curve})
	}
	g.joints[at] = joint
	g.inOrder = append(g.inOrder, joint)
	return joint
}

// chooseLoops decides which tracks play by themselves. A clip is judged by all that it does to one rig,
// since an exporter may put the whole level's motion in one.
func (g *rigger) chooseLoops() {
	type rigClip struct {
		root *clip.Joint
		name string
	}
	open := map[rigClip]bool{}
	for _, joint := range g.inOrder {
		for _, track := range joint.Tracks {
			if !track.Closed() {
				open[rigClip{joint.Root(), track.Name}] = true
			}
		}
	}
	modes := g.playModes()
	for _, joint := range g.inOrder {
		for i := range joint.Tracks {
			track := &joint.Tracks[i]
			closed := !open[rigClip{joint.Root(), track.Name}]
			track.Loops = modes[joint] == worldfile.PlayLoop || closed && modes[joint] != worldfile.PlayNever
		}
	}
}

// playModes gives each actor's play to its joint, and to those above that carry no actor themselves.
func (g *rigger) playModes() map[*clip.Joint]string {
	carries := map[*clip.Joint]bool{}
	for i := range g.Animated {
		carries[g.Animated[i].Joint] = true
	}
	modes := map[*clip.Joint]string{}
	for i := range g.Animated {
		own := g.Animated[i].Joint
		mode := g.Actors[g.Animated[i].Actor].Play
		for joint := own; mode != "" && joint != nil && (joint == own || !carries[joint]); joint = joint.Parent {
			if modes[joint] == "" {
				modes[joint] = mode
			}
		}
	}
	return modes
}
