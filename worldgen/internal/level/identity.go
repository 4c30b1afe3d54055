package level

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/spawn"
)

// This file decides every identity. Saves hold them, so none may change unless FormerNames keeps it.

var containerSpace = uuid.NewSHA1(uuid.NameSpaceURL, []byte("https://github.com/staffa-sim/staffa/containers"))

func containerUUID(source, name string) string {
	if name == "" {
		return uuid.Nil.String()
	}
	return uuid.NewSHA1(containerSpace, []byte(source+"\x00"+name)).String()
}

// sourceName leaves out a file's folder, so that a world keeps its ids wherever it is copied.
func sourceName(file string) string {
	if file == "" {
		return ""
	}
	return cleanName(filepath.Base(file))
}

func cleanName(name string) string { return spawn.CleanName(name) }

func join(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "/" + inner
}

// namePaths returns each node's name after those of its named ancestors.
func namePaths(nodes []gltf.Node) []string {
	children := make([]int32, len(nodes))
	for i := range nodes {
		if parent := nodes[i].Parent; parent >= 0 {
			children[parent]++
		}
	}
	paths, inherited := make([]string, len(nodes)), map[int]string{-1: ""}
	for i := range nodes {
		node, name := &nodes[i], cleanName(nodes[i].Name)
		above := inherited[node.Parent]
		paths[i] = shorten(join(above, name))
		if children[i] > 0 {
			inherited[i] = paths[i]
		}
		// Optimisers move a node's mesh to an unnamed only child, which then goes by its parent's name.
		if name == "" && (node.Parent < 0 || children[node.Parent] > 1 || !isNamedEmpty(&nodes[node.Parent])) {
			paths[i] = shorten(join(above, standInName(node)))
		}
	}
	return paths
}

func isNamedEmpty(node *gltf.Node) bool {
	return cleanName(node.Name) != "" && node.Mesh == nil && node.Light == nil
}

func standInName(node *gltf.Node) string {
	switch {
	case node.Mesh != nil:
		return cmp.Or(cleanName(node.Mesh.Name), "mesh")
	case node.Light != nil:
		return "light"
	}
	return "node"
}

// shorten keeps the end of a very long path, so that deep trees of long names cannot fill the memory.
func shorten(path string) string {
	const maxPath = 512
	if len(path) <= maxPath {
		return path
	}
	return fmt.Sprintf("%016x…%s", xxh3.HashString(path), strings.ToValidUTF8(path[len(path)-maxPath/2:], ""))
}

// assignAddresses gives each slot its path, with a suffix where several without an explicit id share one.
func (s *stage) assignAddresses() {
	s.byAddress = make([]int32, len(s.slots))
	for i := range s.slots {
		s.byAddress[i], s.slots[i].address = int32(i), s.slots[i].path
	}
	byAddress := func(a, b int32) int { return strings.Compare(s.slots[a].address, s.slots[b].address) }
	slices.SortFunc(s.byAddress, byAddress)
	for start, end := 0, 0; start < len(s.slots); start = end {
		for end < len(s.slots) && byAddress(s.byAddress[start], s.byAddress[end]) == 0 {
			end++
		}
		if end-start > 1 {
			s.suffixNamesakes(s.byAddress[start:end])
		}
	}
}

// suffixNamesakes tells apart slots with one path, and leaves them in the order of their suffixes.
func (s *stage) suffixNamesakes(run []int32) {
	var namesakes, late []int32
	ordered := run[:0]
	for _, i := range run {
		switch one := &s.slots[i]; {
		case one.tags != nil && one.tags.ID != "":
			ordered = append(ordered, i)
		case one.late:
			late = append(late, i)
		default:
			namesakes = append(namesakes, i)
		}
	}
	for _, group := range [][]int32{namesakes, late} {
		if len(group) == 1 {
			ordered = append(ordered, group[0])
			continue
		}
		s.tellApart(group, func(i int32, suffix string) {
			s.slots[i].address += suffix
			ordered = append(ordered, i)
		})
	}
}

// ignoreDressing names managed actors as if their namesakes that nothing manages were not there,
// so that dressing a level leaves its manifest alone. Actors are parallel to the stage's byAddress.
func (r *resolver) ignoreDressing(s *stage, actors []Actor, container string) {
	for start, end := 0, 0; start < len(actors); start = end {
		for end < len(actors) && actors[end].slot.path == actors[start].slot.path {
			end++
		}
		if end-start == 1 {
			continue
		}
		managed, dressing := map[int32]*Actor{}, map[string]bool{}
		for i := start; i < end; i++ {
			if a := &actors[i]; a.ID == "" && !a.slot.late && a.Policy != "" {
				managed[s.byAddress[i]] = a
			} else {
				dressing[a.Name] = true
			}
		}
		if len(managed) > 0 && len(dressing) > 0 {
			r.nameApart(s, managed, dressing, join(container, actors[start].slot.path))
		}
	}
}

func (r *resolver) nameApart(s *stage, managed map[int32]*Actor, taken map[string]bool, path string) {
	slots, names := slices.Sorted(maps.Keys(managed)), map[int32]string{}
	names[slots[0]] = path
	if len(slots) > 1 {
		s.tellApart(slots, func(i int32, suffix string) { names[i] = path + suffix })
	}
	if slices.ContainsFunc(slots, func(i int32) bool { return taken[names[i]] }) {
		return // Only exact copies in one place, which are numbered, can come to this.
	}
	for i, a := range managed {
		if a.Name != names[i] {
			if r.FormerNames == nil {
				r.FormerNames = map[string]string{}
			}
			r.FormerNames[a.Name], a.Name = names[i], names[i]
		}
	}
}

// yieldNames gives an actor a further suffix for as long as another has its id, if it is late, or is dressing under a managed actor's explicit id.
func yieldNames(actors []Actor) {
	claimed := map[string]bool{}
	for i := range actors {
		if a := &actors[i]; a.ID != "" && a.Policy != "" {
			claimed[a.Name] = true
		}
	}
	yields := func(a Actor) bool { return a.slot.late || a.ID == "" && a.Policy == "" && claimed[a.Name] }
	if !slices.ContainsFunc(actors, yields) {
		return
	}
	taken := make(map[string]bool, len(actors))
	var late []*Actor
	for i := range actors {
		if a := &actors[i]; yields(*a) {
			late = append(late, a)
		} else {
			taken[a.Name] = true
		}
	}
	for _, a := range late {
		for wanted := a.Name; taken[a.Name]; {
			a.Name = fmt.Sprintf("%s~%06x", wanted, xxh3.HashString(a.Name+"\x00"+a.slot.address)>>40)
		}
		taken[a.Name] = true
	}
}

type mark struct {
	hash uint64
	slot int32
}

// tellApart gives each of some slots its own suffix: a hash of its mesh or,
// where another has that mesh too, of its mesh and transform. Six digits serve
// unless they clash. Exact copies are numbered.
func (s *stage) tellApart(slots []int32, assign func(slot int32, suffix string)) {
	const shortShift = 64 - 6*4
	marks := s.marks(slots)
	for start, end := 0, 0; start < len(marks); start = end {
		hash := marks[start].hash
		for end < len(marks) && marks[end].hash == hash {
			end++
		}
		suffix := fmt.Sprintf("~%016x", hash)
		clashes := func(i int) bool { return i >= 0 && i < len(marks) && marks[i].hash>>shortShift == hash>>shortShift }
		if !clashes(start-1) && !clashes(end) {
			suffix = suffix[:len("~")+6]
		}
		assign(marks[start].slot, suffix)
		for n, twin := range marks[start+1 : end] {
			assign(twin.slot, suffix+"-"+strconv.Itoa(n+2))
		}
	}
}

// marks returns the slots' hashes, in an order that owes nothing to the file's.
func (s *stage) marks(slots []int32) []mark {
	marks, users := make([]mark, len(slots)), map[uint64]int{}
	for i, index := range slots {
		marks[i].slot = index
		if shape := s.slots[index].shape; shape != nil {
			marks[i].hash = shape.hash()
		}
		users[marks[i].hash]++
	}
	var h digest.Hasher
	for i := range marks {
		if m := &marks[i]; users[m.hash] > 1 || m.hash == 0 {
			h.Uint(m.hash)
			s.hashTransform(&h, s.slots[m.slot].transform)
			m.hash = h.Sum()
		}
	}
	slices.SortFunc(marks, func(a, b mark) int {
		if a.hash != b.hash {
			return cmp.Compare(a.hash, b.hash)
		}
		if order := compareTwins(&s.slots[a.slot], &s.slots[b.slot]); order != 0 {
			return order
		}
		families := s.families()
		return cmp.Or(cmp.Compare(families[a.slot], families[b.slot]), cmp.Compare(a.slot, b.slot))
	})
	return marks
}

// hashTransform rounds, in the file's units, so that neither level.scale nor an exporter's last digit changes an id.
func (s *stage) hashTransform(h *digest.Hasher, a *geom.Affine) {
	const stepsPerUnit = 4096
	for _, column := range [4]geom.Vec3{a.X, a.Y, a.Z, a.Origin} {
		for axis := range 3 {
			rounded := math.Round(column.Axis(axis) / s.scale * stepsPerUnit)
			if rounded == 0 {
				rounded = 0 // Not -0.
			}
			h.Float(rounded)
		}
	}
}
