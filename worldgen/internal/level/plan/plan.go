// Package plan decides which nodes of which files go into each package of a level.
package plan

import (
	"cmp"
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/packages"
	"github.com/staffa-sim/staffa/worldgen/internal/level/partition"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Plan is the packages of one level. It is safe for concurrent use.
//
// An actor's node goes where the actor is. Any other goes with the nearest actor above it, or else never streams.
type Plan struct {
	cut       *partition.Result
	level     *level.Level
	originals Originals
	spans     map[int32]span            // By split actor.
	moved     map[containerNode]bool    // Coarser forms, which go with the finest.
	others    map[int32][]containerPick // By cell: the nodes that are no actor.
	shared    map[*geom.Mesh]bool       // Those that get files of their own.
	pieces    parallel.Memo[placedMesh, map[components.CellID]*geom.Mesh]
}

type containerNode struct {
	container int32
	node      *gltf.Node
}

type containerPick struct {
	container int32
	gltf.Pick
}

const (
	noInstance = -1
	noCell     = components.Persistent - 1
)

// New plans the packages of a level whose files have been reopened.
func New(cut *partition.Result, originals Originals) *Plan {
	p := &Plan{cut: cut, level: cut.Source(), originals: originals,
		spans: map[int32]span{}, moved: map[containerNode]bool{}, others: map[int32][]containerPick{}}
	homes := make([][]nodeHome, len(p.originals))
	for container, o := range p.originals {
		if o != nil {
			homes[container] = slices.Repeat([]nodeHome{{cell: noCell}}, len(o.Scene.Nodes))
		}
	}
	for cell := int32(components.Persistent); int(cell) < len(cut.Level.Cells); cell++ {
		parts := p.parts(cell)
		for i := range parts {
			if a := &p.level.Actors[parts[i].Actor]; p.originals[a.Container] != nil {
				p.note(parts[i].Actor, cell, &homes[a.Container][p.originals[a.Container].Place(a.Node())])
			}
		}
	}
	for container := range homes {
		p.placeOthers(int32(container), homes[container])
	}
	p.findShared()
	return p
}

func (p *Plan) findShared() {
	p.shared = map[*geom.Mesh]bool{}
	lastCell := map[*geom.Mesh]int32{}
	for cell := int32(components.Persistent); int(cell) < len(p.cut.Level.Cells); cell++ {
		parts := p.parts(cell)
		for i := range parts {
			for mesh := range packages.MeshesOf(&parts[i]) {
				if last, seen := lastCell[mesh]; seen && last != cell && mesh.Bytes() >= partition.SmallestShared {
					p.shared[mesh] = true
				}
				lastCell[mesh] = cell
			}
		}
	}
}

// nodeHome is the first cell that has a node's actor, and whether its GPU instances are actors.
type nodeHome struct {
	cell                   int32
	instanced, hasChildren bool
}

func (p *Plan) parts(cell int32) []components.Part {
	if cell == components.Persistent {
		return p.cut.Geometry.Persistent
	}
	return p.cut.Geometry.Cells[cell]
}

func (p *Plan) note(actor, cell int32, home *nodeHome) {
	a := &p.level.Actors[actor]
	if a.GPUInstance() != noInstance {
		home.instanced = true
	} else if home.cell == noCell {
		home.cell = cell
	}
	if p.cut.IsSplit(actor) {
		s := p.spans[actor]
		s.add(p.cut.Level.Cells[cell].ID)
		p.spans[actor] = s
	}
	for _, form := range a.Absorbed() {
		if form.Light == nil && form.Instances == nil {
			p.moved[containerNode{a.Container, form}] = true
		}
	}
}

func (p *Plan) placeOthers(container int32, homes []nodeHome) {
	o := p.originals[container]
	for place := range homes {
		if parent := o.Scene.Nodes[place].Parent; parent >= 0 {
			homes[parent].hasChildren = true
		}
	}
	for place := range homes {
		home, node := &homes[place], &o.Scene.Nodes[place]
		if home.cell != noCell {
			continue
		}
		home.cell = components.Persistent
		if node.Parent >= 0 {
			home.cell = homes[node.Parent].cell
		}
		add := func(instance int) {
			p.others[home.cell] = append(p.others[home.cell], containerPick{container, gltf.Pick{Place: place, Instance: instance, Share: gltf.Whole}})
		}
		// One that only groups others is written wherever they are.
		if !home.hasChildren && !home.instanced || o.Holds(place) {
			add(noInstance)
		}
		for i := 0; !home.instanced && i < len(node.Instances); i++ {
			add(i)
		}
	}
}

// Content returns what a cell's package holds, and a hash of all that the parts' own hash does not cover.
func (p *Plan) Content(cell int32) (*packages.Content, uint64) {
	c := &packages.Content{Parts: p.parts(cell), Actors: p.cut.Level.Actors, Shared: p.shared}
	picks := map[int32][]gltf.Pick{}
	for container, o := range p.originals[:p.alwaysThere(cell)] {
		if o != nil {
			picks[int32(container)] = nil
		}
	}
	var h digest.Hasher
	for i := range c.Parts {
		for mesh := range packages.MeshesOf(&c.Parts[i]) {
			h.Bool(p.shared[mesh])
		}
		if container := p.level.Actors[c.Parts[i].Actor].Container; p.originals[container] != nil {
			picks[container] = p.appendPicks(picks[container], c.Parts[i].Actor, cell, &h)
		}
	}
	for _, other := range p.others[cell] {
		picks[other.container] = append(picks[other.container], other.Pick)
	}
	containers := slices.Sorted(maps.Keys(picks))
	for _, container := range containers {
		c.Excerpts = append(c.Excerpts, p.excerpt(container, picks[container], cell == components.Persistent, &h))
	}
	for i := 0; len(containers) > 0 && i < len(c.Parts); i++ {
		a, origin := &p.level.Actors[c.Parts[i].Actor], packages.Origin{Excerpt: -1}
		if k, found := slices.BinarySearch(containers, a.Container); found {
			origin = packages.Origin{Excerpt: k, Place: c.Excerpts[k].From.Place(a.Node()), GPUInstance: a.GPUInstance() != noInstance}
			origin.Play = playOf(a)
			if p.cut.IsSplit(c.Parts[i].Actor) {
				origin.Whole = a.Transform
			}
		}
		if origin.Play != "" {
			h.String(a.Name + " " + origin.Play)
		}
		c.Origins = append(c.Origins, origin)
	}
	return c, h.Sum()
}

// playOf says what overrules the usual choice of loops, for a renderer that plays an actor's skin or morphs.
func playOf(a *level.Actor) string {
	switch node := a.Node(); {
	case !node.Animated && !node.Skinned, a.Play == worldfile.PlayAuto:
		return ""
	case a.Kind == components.Static && (node.Skinned || node.Moves):
		return worldfile.PlayNever
	}
	return a.Play
}

// alwaysThere counts the containers whose files speak in a package even if it has none of their nodes.
func (p *Plan) alwaysThere(cell int32) int {
	if cell == components.Persistent {
		return len(p.originals)
	}
	return 1
}

func (p *Plan) appendPicks(picks []gltf.Pick, actor, cell int32, h *digest.Hasher) []gltf.Pick {
	a, span := &p.level.Actors[actor], p.spans[actor].cells
	share := gltf.Whole
	if len(span) > 0 && span[0] != p.cut.Level.Cells[cell].ID {
		share = gltf.Piece
	}
	if len(span) > 0 {
		h.Float(p.cut.Level.Grid.Height, p.cut.Level.Grid.Width)
		h.Uint(p.spans[actor].hash)
		h.Bool(namesShape(a))
	}
	add := func(node *gltf.Node, instance int, share gltf.Share) {
		pick := gltf.Pick{Place: p.originals[a.Container].Place(node), Instance: instance, Share: share}
		if len(span) > 0 && !namesShape(a) {
			pick.Cut = p.cutter(actor, node, instance, p.cut.Level.Cells[cell].ID)
		}
		picks = append(picks, pick)
	}
	if len(p.moved) > 0 && p.moved[containerNode{a.Container, a.Node()}] {
		add(a.Node(), noInstance, gltf.Bare)
	} else {
		add(a.Node(), a.GPUInstance(), share)
	}
	for _, form := range a.Absorbed() {
		if p.moved[containerNode{a.Container, form}] {
			add(form, noInstance, share)
		}
	}
	return picks
}

func (p *Plan) excerpt(container int32, picks []gltf.Pick, rest bool, h *digest.Hasher) gltf.Excerpt {
	slices.SortStableFunc(picks, func(a, b gltf.Pick) int {
		return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(a.Instance, b.Instance))
	})
	o := p.originals[container]
	e := gltf.Excerpt{From: o.Original, Picks: picks, Name: p.level.Containers[container].Name, Frame: p.level.Frame(container), Rest: rest}
	h.Uint(o.Hash, o.others)
	h.String(e.Name)
	h.String(p.level.Containers[container].Source)
	if e.Frame != nil {
		h.Affine(e.Frame)
	}
	for _, pick := range picks {
		h.Uint(o.lineage[pick.Place], uint64(pick.Place), uint64(o.Scene.Nodes[pick.Place].Index), uint64(pick.Instance), uint64(pick.Share))
	}
	return e
}
