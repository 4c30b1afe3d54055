package level

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Level is a source after its rules. It never changes.
type Level struct {
	Actors      []Actor // Sorted by Name, and no two share one.
	Containers  []components.Container
	FormerNames map[string]string // As in components.Level.
	Bounds      geom.Box          // Of all looks and collision, but for backdrops.
	Recognised  map[string]int    // How many nodes show each role.Sign; nil with none.
	Warnings    []components.Warning
	Travels     []components.Travel   // In the order of the actors.
	Animated    []components.Animated // Likewise.
	// StartMarks are where the nodes that are named as a start lie, the likeliest first.
	StartMarks []geom.Vec3
	// Instances and Triangles count every copy of a mesh.
	Instances, Triangles int

	sourceBounds geom.Box
	stages       []*stage // Parallel to Containers.
	frames       []*geom.Affine
}

// OtherSourceBounds returns those of every mesh instance, drawn or not, or nil if there are none or they are the Bounds.
func (l *Level) OtherSourceBounds() *geom.Box {
	if l.sourceBounds.Empty() || l.sourceBounds == l.Bounds {
		return nil
	}
	return new(l.sourceBounds)
}

// Frame returns the transform that places a container's scene in the world, or nil for the main world.
func (l *Level) Frame(container int32) *geom.Affine { return l.frames[container] }

// Scene returns the file of a container, whose name is the first of its Files. Copies
// of an instance share one. It is nil for a container that is generated, or has no level.
func (l *Level) Scene(container int32) *gltf.Scene { return l.stages[container].scene }

// Actor is one mesh instance, light, collider, body, sound or tagged node.
type Actor struct {
	Name               string // Its container's name, then its local id.
	Container          int32
	Parent             int32 // The actor that it hangs from, or -1.
	Root               int32 // The topmost actor above it that has a reset policy, or -1.
	Collides, Backdrop bool
	Mesh               *geom.Mesh // Its look, or nil.
	Transform          *geom.Affine
	Bounds             geom.Box // Of its look and its collision; a point if it has neither.
	*Profile
	forms *forms // Nil where its look is all that there is to it.
	slot  *slot
}

// Placement returns the actor's mesh at its place.
func (a *Actor) Placement() geom.Placement {
	return geom.Placement{Mesh: a.Mesh, Transform: *a.Transform}
}

// Node returns the actor's node, an element of its container's Scene.Nodes. Its Index is that in the file.
func (a *Actor) Node() *gltf.Node { return a.slot.node }

// GPUInstance returns which of its node's Instances the actor is, or -1 if it is the node itself.
func (a *Actor) GPUInstance() int { return int(a.slot.instance) }

// Absorbed returns the other nodes of its scene that the actor took something from: its coarser
// forms, finest first. Each is still an actor too, with no look and no collision, and lies in a cell
// of its own choosing. A node that is collision for another, such as UCX_Wall, is not absorbed:
// it is an actor with collision and no look. So is a node with only a physics shape.
func (a *Actor) Absorbed() []*gltf.Node { return a.slot.role.Coarser }

// NodeName returns the name of the actor's node, as authored.
func (a *Actor) NodeName() string { return a.slot.node.Name }

// Path returns the names of the actor's node and its ancestors.
func (a *Actor) Path() string { return a.slot.path }

// Light returns the actor's glTF light, if it has one.
func (a *Actor) Light() json.RawMessage { return a.slot.light() }

// Extras returns the extras of the actor's node.
func (a *Actor) Extras() json.RawMessage { return a.slot.node.Extras }

// resolver unfolds the tree of prefabs into one list.
type resolver struct {
	Level
	traits  map[uint64]*components.Traits
	matched map[*worldfile.ActorRule]bool
	rules   []fileRules
	sets    map[*worldfile.ActorRule]*ruleSet // By their first rule.
}

// Resolve applies a world file's rules, and gives every actor its identity.
func (s *Source) Resolve(ctx context.Context, rules []worldfile.ActorRule, workers int) (*Level, error) {
	r := resolver{traits: map[uint64]*components.Traits{}, matched: map[*worldfile.ActorRule]bool{}, sets: map[*worldfile.ActorRule]*ruleSet{}}
	r.Actors, r.Triangles = make([]Actor, 0, s.root.size.actors), int(s.root.size.triangles)
	main := components.Container{Source: sourceName(s.root.file), Parent: -1}
	if err := r.unfold(ctx, s.root, main, nil, []scope{{rules: r.listRules("", rules)}}); err != nil {
		return nil, err
	}
	yieldNames(r.Actors)
	r.sortActors()
	if err := r.checkNames(); err != nil {
		return nil, err
	}
	if err := r.measure(ctx, workers); err != nil {
		return nil, err
	}
	r.findBackdrops()
	r.findRoots()
	r.findTravels()
	r.findAnimated()
	r.findStartMarks()
	r.warnOfRules()
	return &r.Level, nil
}

// unfold adds a container and those within it. The main world has no transform.
func (r *resolver) unfold(ctx context.Context, p *prefab, c components.Container, transform *geom.Affine, scopes []scope) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	index := int32(len(r.Containers))
	c.UUID, c.DataLayers = containerUUID(c.Source, c.Name), append([]string{}, c.DataLayers...)
	r.Containers, r.stages = append(r.Containers, c), append(r.stages, p.stage)
	r.frames = append(r.frames, transform)
	r.addActors(p.stage, index, scopes)
	for _, child := range slices.SortedStableFunc(slices.Values(p.children), func(a, b child) int { return strings.Compare(a.name, b.name) }) {
		inner := []scope{{rules: r.listRules(child.source, child.rules)}}
		for _, outer := range scopes {
			inner = append(inner, scope{outer.rules, join(outer.prefix, child.name)})
		}
		if transform != nil {
			child.transform = transform.Mul(child.transform)
		}
		container := components.Container{Name: join(c.Name, child.name), Source: child.source, Parent: index, DataLayers: nameSet(c.DataLayers, child.dataLayers)}
		if err := r.unfold(ctx, child.prefab, container, &child.transform, inner); err != nil {
			return err
		}
	}
	return nil
}

// addActors adds a stage's slots in the order of their addresses, which is nearly always that of their ids.
func (r *resolver) addActors(s *stage, container int32, scopes []scope) {
	c, first := &r.Containers[container], len(r.Actors)
	r.Actors, r.Instances = r.Actors[:first+len(s.slots)], r.Instances+s.instances
	places := make([]int32, len(s.slots))
	for rank, i := range s.byAddress {
		places[i] = int32(first + rank)
	}
	scopes = slices.DeleteFunc(slices.Clone(scopes), func(s scope) bool { return s.rules == nil })
	p := profiler{scopes: scopes, layers: c.DataLayers, traits: r.traits, starts: map[start]*draft{}, marked: s.marked, matched: r.matched}
	var explicit []int32
	for i := range s.parentsFirst {
		slot, actor := &s.slots[i], &r.Actors[places[i]]
		actor.slot, actor.Container, actor.Parent = slot, container, -1
		var parent *Profile
		if slot.parent >= 0 {
			actor.Parent = places[slot.parent]
			parent = r.Actors[actor.Parent].Profile
		}
		actor.Profile = p.profile(slot, parent)
		if actor.ID == "" {
			actor.Name = join(c.Name, slot.address)
		} else {
			actor.Name, explicit = join(c.Name, actor.ID), append(explicit, int32(i))
		}
	}
	r.suffixGPUInstances(s, explicit, places)
	r.ignoreDressing(s, r.Actors[first:], c.Name)
	for sign, nodes := range s.signs {
		r.count(sign, nodes)
	}
}

// suffixGPUInstances tells apart the copies that one node's explicit id covers.
func (r *resolver) suffixGPUInstances(s *stage, explicit, places []int32) {
	for len(explicit) > 0 {
		first, n := &r.Actors[places[explicit[0]]], 1
		for n < len(explicit) && s.slots[explicit[n]].node == first.slot.node && r.Actors[places[explicit[n]]].ID == first.ID {
			n++
		}
		if n > 1 {
			s.tellApart(explicit[:n], func(i int32, suffix string) { r.Actors[places[i]].Name += suffix })
		}
		explicit = explicit[n:]
	}
}

func (r *resolver) sortActors() {
	type entry struct {
		name  string
		index int32
	}
	sorted := true
	for i := 1; i < len(r.Actors) && sorted; i++ {
		sorted = r.Actors[i-1].Name <= r.Actors[i].Name
	}
	if sorted {
		return
	}
	order := make([]entry, len(r.Actors))
	for i := range order {
		order[i] = entry{r.Actors[i].Name, int32(i)}
	}
	slices.SortFunc(order, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	actors, places := make([]Actor, len(order)), make([]int32, len(order))
	for place, e := range order {
		actors[place], places[e.index] = r.Actors[e.index], int32(place)
	}
	for i := range actors {
		if parent := actors[i].Parent; parent >= 0 {
			actors[i].Parent = places[parent]
		}
	}
	r.Actors = actors
}

func (r *resolver) checkNames() error {
	named := map[string]bool{}
	for _, c := range r.Containers {
		if named[c.Name] {
			return fmt.Errorf("two instances are called %q; give each its own name", c.Name)
		}
		named[c.Name] = true
	}
	for i := 1; i < len(r.Actors); i++ {
		a, b := &r.Actors[i-1], &r.Actors[i]
		switch {
		case a.Name != b.Name:
		case a.Container != b.Container:
			return fmt.Errorf("%s: %s and %s: %s are both called %q; rename the instance or one of the nodes",
				r.file(a), a.slot.describe(), r.file(b), b.slot.describe(), a.Name)
		default:
			return fmt.Errorf("%s: %s and %s have the same id, %q; give each its own, in extras.staffa or in the actors rule that sets it",
				r.file(a), a.slot.describe(), b.slot.describe(), a.Name)
		}
	}
	return nil
}

func (r *resolver) file(a *Actor) string { return r.stages[a.Container].file }
