package gltf

import (
	"fmt"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/geom/clip"
)

// Animation is how a node's clips, and its ancestors', move it.
type Animation struct {
	*clip.Node
	Instances []geom.Affine // Its GPU instances, in its own space.
}

var properties = map[string]clip.Property{"translation": clip.Translation, "rotation": clip.Rotation, "scale": clip.Scale}

// readClips gives each node that moves its Animation. Moved says, by index in the file, whose own keys move them.
func (r *reader) readClips(moved []bool) error {
	channels, err := r.channels(moved)
	if err != nil || len(channels) == 0 {
		return err
	}
	identity, s := geom.Translation(geom.Vec3{}), r.options.Scale
	for i := range r.out.Nodes {
		out := &r.out.Nodes[i]
		n := &r.nodes[out.Index]
		var parent *clip.Node
		frame := geom.Compose(geom.Vec3{}, geom.Quat{W: 1}, geom.Vec3{X: s, Y: s, Z: s})
		if out.Parent >= 0 {
			above := &r.out.Nodes[out.Parent]
			frame = above.Transform
			if above.Animation != nil {
				parent, frame = above.Animation.Node, identity
			}
		}
		switch own := channels[out.Index]; {
		case len(own) > 0:
			out.Animation = &Animation{Node: &clip.Node{Parent: parent, Frame: frame, Rest: r.rest(n), Channels: own}}
		case parent != nil:
			out.Animation = &Animation{Node: clip.Fixed(parent, r.ours(&n.local))}
		default:
			continue
		}
		if out.Instances != nil {
			out.Animation.Instances, err = r.instances(n.instancing, &identity)
			if err != nil {
				return fmt.Errorf("%s: %w", r.place(out.Index), err)
			}
		}
	}
	return nil
}

// channels returns those of the moved nodes, by node. A clip that is damaged for a node, or has no length, leaves that node still.
func (r *reader) channels(moved []bool) (map[int][]clip.Channel, error) {
	type source struct {
		keys
		path string
	}
	channels, curves := map[int][]clip.Channel{}, map[source]*clip.Curve{}
	type use struct{ node, clip int }
	clips, unplayed := r.clips(), map[use]bool{}
	for _, t := range r.tracks {
		if !moved[t.node] || unplayed[use{t.node, t.clip}] {
			continue
		}
		curve, known := curves[source{t.keys, t.path}]
		if !known {
			curve = r.curve(t.keys, properties[t.path])
			curves[source{t.keys, t.path}] = curve
		}
		if err := r.budget.check(); err != nil {
			return nil, fmt.Errorf("animations[%d]: %w", t.clip, err)
		}
		own := clips[t.clip]
		if curve != nil && own.Seconds > 0 {
			channels[t.node] = append(channels[t.node], clip.Channel{Clip: own, Curve: curve})
			continue
		}
		problem := "has no length"
		if curve == nil {
			problem = "has damaged keys"
		}
		r.warn(UnplayedClip, "the clip %.80q %s for the %s of %s, which stands still in it; %s",
			own.Name, problem, t.path, r.place(t.node), exportAgain)
		unplayed[use{t.node, t.clip}] = true
		channels[t.node] = slices.DeleteFunc(channels[t.node], func(c clip.Channel) bool { return c.Clip == own })
	}
	return channels, nil
}

// curve returns nil for keys that cannot be read.
func (r *reader) curve(k keys, p clip.Property) *clip.Curve {
	const keyBytes = 104
	width, perKey := 3, 1
	if p == clip.Rotation {
		width = 4
	}
	if k.interpolation == clip.Cubic {
		perKey = 3
	}
	times, hasTimes := r.optional(k.input, 1)
	values, hasValues := r.optional(k.output, width)
	if !hasTimes || !hasValues || values.count < perKey*times.count {
		return nil
	}
	if r.budget.claim(keyBytes*int64(times.count)) != nil {
		return nil
	}
	sound := true
	value := func(i int) clip.Value {
		v, finite := values.at(i)
		sound = sound && finite
		return r.ourValue(p, clip.Value{float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3])})
	}
	curve := &clip.Curve{Property: p, Interpolation: k.interpolation, Keys: make([]clip.Key, times.count)}
	var latest float32
	var seconds float64
	for i := range curve.Keys {
		// Exporters write a jump as a key that is no later than the last, and packages as one that is just later.
		time, finite := times.at(i)
		sound = sound && finite
		if time[0] > math.Nextafter32(latest, math.MaxFloat32) {
			seconds = float64(time[0])
		}
		latest = max(latest, time[0])
		curve.Keys[i] = clip.Key{Time: seconds, Value: value(i)}
		if k.interpolation == clip.Cubic {
			curve.Keys[i] = clip.Key{Time: seconds, In: value(3 * i), Value: value(3*i + 1), Out: value(3*i + 2)}
		}
	}
	if !sound {
		return nil
	}
	return curve
}

// rest returns a node's three properties. glTF forbids a matrix on an animated node, but players take one apart.
func (r *reader) rest(n *node) (rest [3]clip.Value) {
	rest = [3]clip.Value{clip.Scale: {1, 1, 1}, clip.Rotation: {3: 1}}
	f := readNodeFields(n.text)
	for p, text := range [...][]byte{clip.Scale: f.scale, clip.Rotation: f.rotation, clip.Translation: f.translation} {
		numbers := rest[p][:3]
		if clip.Property(p) == clip.Rotation {
			numbers = rest[p][:]
		}
		if text != nil {
			(&scanner{data: text}).numbers(numbers)
		}
	}
	if compose(rest[clip.Translation], rest[clip.Rotation], rest[clip.Scale]) != n.local {
		parts, _ := decompose(&n.local)
		rest[clip.Scale] = clip.Value{parts.scale.X, parts.scale.Y, parts.scale.Z}
		rest[clip.Rotation] = clip.Value{parts.rotation.X, parts.rotation.Y, parts.rotation.Z, parts.rotation.W}
		rest[clip.Translation] = clip.Value{parts.position.X, parts.position.Y, parts.position.Z}
	}
	for p, value := range rest {
		rest[p] = r.ourValue(clip.Property(p), value)
	}
	return rest
}

// ourValue restates one of the file's values in our axes.
func (r *reader) ourValue(p clip.Property, v clip.Value) clip.Value {
	if p != clip.Rotation {
		v[3] = 0
	}
	switch {
	case r.options.ZUp:
		return v
	case p == clip.Scale:
		return clip.Value{v[0], v[2], v[1]}
	}
	return clip.Value{v[0], 0 - v[2], v[1], v[3]}
}
