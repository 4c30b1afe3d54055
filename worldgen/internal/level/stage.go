package level

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/role"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// stage holds the actors of one level file, as far as the file alone decides them.
type stage struct {
	file      string
	scene     *gltf.Scene // Nil if it was generated.
	nodes     []gltf.Node
	scale     float64
	slots     []slot          // In the order of their nodes, so parents come first, but for those of tied slots.
	byAddress []int32         // Indices of slots.
	families  func() []uint64 // Parallel to slots.
	instances int
	signs     map[role.Sign]int // How many nodes show each.
	triangles int64
	marked    bool // Only what the file marks is solid.
}

// slot is one mesh instance, light, collider, body, sound or tagged node.
type slot struct {
	node      *gltf.Node
	transform *geom.Affine
	shape     *shape               // Nil with no triangles.
	tags      *worldfile.ActorKeys // Nil with no extras.staffa.
	path      string               // The names of its ancestors and its own.
	address   string               // Its path, told apart from equal ones.
	parent    int32                // The nearest slot that it hangs from, or -1.
	instance  int32                // Index into its node's Instances, or -1.
	role      *role.Role
	// late is for a node that is an actor only for its role. The first release made none, so it must change no other's id.
	late bool
	tied bool // Its parent is the actor that it is the collision of.
}

func (s *stage) prefab() *prefab {
	return &prefab{stage: s, size: size{actors: int64(len(s.slots)), triangles: s.triangles, containers: 1}}
}

func newStage(file string, nodes []gltf.Node, l worldfile.Level) (*stage, error) {
	s := &stage{file: file, nodes: nodes, signs: map[role.Sign]int{}, scale: cmp.Or(l.Scale, 1), marked: l.Collision == worldfile.CollisionMarked, slots: make([]slot, 0, len(nodes))}
	tags, shapes, paths := tagReader{}, shapes{}, namePaths(nodes)
	roles := role.Read(nodes, role.Options(l.Conventions))
	nearest := make([]int32, len(nodes)) // The slot that a node's children hang from.
	for i := range nodes {
		node := &nodes[i]
		next := slot{node: node, role: roles[i], transform: &node.Transform, path: paths[i], parent: -1, instance: -1}
		if node.Parent >= 0 {
			next.parent = nearest[node.Parent]
		}
		var err error
		next.tags, err = tags.read(node.Extras)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", file, next.describe(), err)
		}
		for _, sign := range roles[i].Signs {
			s.signs[sign]++
		}
		nearest[i] = next.parent
		if s.addNode(next, shapes) {
			nearest[i] = int32(len(s.slots) - 1)
		}
	}
	s.families = sync.OnceValue(s.hashFamilies)
	s.assignAddresses()
	s.tieColliders()
	return s, nil
}

// tieColliders hangs a mesh that is another's collision from that other, so that it moves and ends with it.
// One with actors under it stays where it is, which rules out cycles.
func (s *stage) tieColliders() {
	if !slices.ContainsFunc(s.slots, func(one slot) bool { return one.role.Owner != nil }) {
		return
	}
	byNode, isParent := map[*gltf.Node]int32{}, map[int32]bool{}
	for i := range s.slots {
		if one := &s.slots[i]; one.instance < 0 {
			byNode[one.node] = int32(i)
		}
		isParent[s.slots[i].parent] = true
	}
	for i := range s.slots {
		one := &s.slots[i]
		if owner, found := byNode[one.role.Owner]; found && !isParent[int32(i)] {
			one.parent, one.tied = owner, true
		}
	}
}

// parentsFirst yields the indices of the slots.
func (s *stage) parentsFirst(yield func(int) bool) {
	for _, tied := range [...]bool{false, true} {
		for i := range s.slots {
			if s.slots[i].tied == tied && !yield(i) {
				return
			}
		}
	}
}

// addNode adds a node's slots, and reports whether the last is at the node itself.
func (s *stage) addNode(next slot, shapes shapes) bool {
	node := next.node
	if node.Mesh != nil {
		copies := max(1, len(node.Instances))
		placed := next
		placed.shape = shapes.use(node.Mesh, copies)
		if placed.shape != nil {
			s.triangles += int64(copies) * int64(placed.shape.triangles)
		}
		s.instances += copies
		if len(node.Instances) == 0 {
			s.slots = append(s.slots, placed)
			return true
		}
		for i := range node.Instances {
			placed.transform, placed.instance = &node.Instances[i], int32(i)
			s.slots = append(s.slots, placed)
		}
	}
	if node.Light == nil && (node.Mesh != nil || next.tags == nil) {
		next.late = true
		if node.Mesh != nil || next.role.Kind == "" && next.role.Collision != role.Marked {
			return false
		}
	}
	s.slots = append(s.slots, next)
	return true
}

// light returns the node's light, which its GPU instances do not repeat.
func (s *slot) light() json.RawMessage {
	if s.transform != &s.node.Transform {
		return nil
	}
	return s.node.Light
}

func (s *slot) describe() string { return fmt.Sprintf("node %d (%q)", s.node.Index, s.path) }

// tagReader parses each distinct extras once.
type tagReader map[string]*worldfile.ActorKeys

func (r tagReader) read(extras json.RawMessage) (*worldfile.ActorKeys, error) {
	if len(extras) == 0 {
		return nil, nil
	}
	if keys, known := r[string(extras)]; known {
		return keys, nil
	}
	var fields struct{ Staffa json.RawMessage }
	if !bytes.Contains(bytes.ToLower(extras), []byte("staffa")) {
		return nil, nil
	}
	// Extras may be any JSON, and only an object can hold a tag.
	if isObject := json.Unmarshal(extras, &fields) == nil; !isObject || fields.Staffa == nil || string(fields.Staffa) == "null" {
		return nil, nil
	}
	keys, err := worldfile.ParseActorKeys(fields.Staffa)
	if err != nil {
		return nil, err
	}
	r[string(extras)] = &keys
	return &keys, nil
}
