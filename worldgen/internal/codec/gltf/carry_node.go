package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// nodeKey is a node of the file. A loose copy is whole, has its descendants, and stays out
// of the scene: it is there for an extension to take geometry from.
type nodeKey struct {
	index int
	loose bool
}

// carriedNode waits for its children.
type carriedNode struct {
	json     jsonObject
	children []int
	rank     int  // Among its siblings.
	root     bool // Of the scene.
	top      int  // The index by which its parent knows it: its own, or that of one which shears it.
}

// nodeFields are the parts of a node's JSON.
type nodeFields struct {
	name, translation, rotation, scale, matrix    []byte
	mesh, skin, camera, weights, extras, children []byte
	extensions                                    []byte
}

func readNodeFields(text []byte) (f nodeFields) {
	s := scanner{data: text}
	s.object(func(key []byte) {
		switch value := s.skim(); string(key) {
		case "name":
			f.name = value
		case "translation":
			f.translation = value
		case "rotation":
			f.rotation = value
		case "scale":
			f.scale = value
		case "matrix":
			f.matrix = value
		case "mesh":
			f.mesh = value
		case "skin":
			f.skin = value
		case "camera":
			f.camera = value
		case "weights":
			f.weights = value
		case "extras":
			f.extras = value
		case "children":
			f.children = value
		case "extensions":
			f.extensions = value
		}
	})
	return f
}

// Holds reports whether a node has anything, GPU instances and their collider aside, that a Bare copy of it would lack.
func (o *Original) Holds(place int) bool {
	f, instanced := readNodeFields(o.NodeText(place)), o.Scene.Nodes[place].Instances != nil
	for name := range fieldsOf(f.extensions) {
		definition := subtree(parseTree(f.extensions), name)
		if slices.ContainsFunc(references[name], func(r reference) bool { return definition[r.path[0]] != nil && (!instanced || r.needs() == Whole) }) {
			return true
		}
	}
	return f.camera != nil || f.mesh != nil && !instanced
}

// picksOf returns a node's own pick, which is Bare if it has none, and those of its GPU instances.
func (x *excerpt) picksOf(place int) (own Pick, instances []Pick) {
	first, _ := slices.BinarySearchFunc(x.Picks, place, func(p Pick, place int) int { return cmp.Compare(p.Place, place) })
	for _, pick := range x.Picks[first:] {
		switch {
		case pick.Place != place:
			return own, instances
		case pick.Instance != none:
			instances = append(instances, pick)
		case pick.Share >= own.Share:
			own = pick
		}
	}
	return own, instances
}

func (x *excerpt) newNode(json jsonObject, rank int) int {
	number := x.firstNode + len(x.nodes)
	x.nodes = append(x.nodes, carriedNode{json: json, rank: rank, top: number})
	return number
}

func (x *excerpt) at(number int) *carriedNode { return &x.nodes[number-x.firstNode] }

func (x *excerpt) adopt(parent, child int) {
	x.at(parent).children = append(x.at(parent).children, x.at(child).top)
}

// node returns the new index of a node, which it writes if need be.
func (x *excerpt) node(key nodeKey) int {
	if key.index < 0 || key.index >= len(x.From.places) {
		x.lose(fmt.Sprintf("nodes[%d]", key.index), "something names it, and it is not there; "+exportAgain)
		return none
	}
	place := int(x.From.places[key.index])
	key.loose = key.loose || place == none
	if number, known := x.numbers[key]; known {
		return number
	}
	number, f := x.newNode(nil, place), readNodeFields(x.From.reader.nodeTexts[key.index])
	x.numbers[key] = number
	o := x.place(append(make(jsonObject, 0, len(x.From.reader.nodeTexts[key.index])+8), '{').text("name", textOf(f.name)), &f, number)
	own, instances := Pick{Share: Whole}, []Pick(nil)
	if key.loose {
		for _, child := range elementsOf(f.children) {
			if child := x.node(nodeKey{wholeOf(child), true}); child != none {
				x.adopt(number, child)
			}
		}
	} else {
		own, instances = x.picksOf(place)
		if parent := x.From.Scene.Nodes[place].Parent; parent == none {
			x.at(x.at(number).top).root = true
		} else {
			x.adopt(x.node(nodeKey{index: x.From.Scene.Nodes[parent].Index}), number)
		}
	}
	if slices.ContainsFunc(instances, func(p Pick) bool { return p.Cut == nil }) {
		own.Share = max(own.Share, Piece)
	}
	extensions, mesh := x.extensions(f.extensions, own), none
	switch {
	case len(instances) > 0:
		mesh = x.instances(number, &f, instances, extensions)
	case own.Share != Bare && (place == none || x.From.Scene.Nodes[place].Instances == nil):
		mesh = x.piece(wholeOf(f.mesh), own.Cut, own.Share == Whole, false)
	}
	if mesh != none {
		m := x.From.mesh(wholeOf(f.mesh))
		o = m.weights(o.whole("mesh", mesh), f.weights).whole("skin", x.skin(wholeOf(f.skin), m))
	}
	if own.Share == Whole {
		o = o.whole("camera", x.element("/cameras", wholeOf(f.camera)))
	}
	x.at(number).json = o.tree("extensions", extensions).extras(f.extras)
	x.animateNode(key.index, number, own.Share == Whole, mesh != none && x.From.mesh(wholeOf(f.mesh)).targets() > 0)
	return number
}

// place writes a node's transform as it was, unless the validator would refuse that.
func (x *excerpt) place(o jsonObject, f *nodeFields, number int) jsonObject {
	var m [16]float64
	if f.matrix != nil {
		(&scanner{data: f.matrix}).numbers(m[:])
	}
	if f.matrix != nil && m != [16]float64{0: 1, 5: 1, 10: 1, 15: 1} {
		local := geom.Affine{X: vec(m[0:]), Y: vec(m[4:]), Z: vec(m[8:]), Origin: vec(m[12:])}
		inner, exact := decompose(&local)
		if !exact {
			var outer pose
			outer, inner = unshear(&local)
			top := x.newNode(outer.write(newObject()), x.at(number).rank)
			x.adopt(top, number)
			x.at(number).top = top
		}
		return inner.write(o)
	}
	o = o.numerals("translation", f.translation).numerals("scale", f.scale)
	if f.rotation == nil {
		return o
	}
	var q [4]float64
	(&scanner{data: f.rotation}).numbers(q[:])
	if isUnit(q) {
		return o.numerals("rotation", f.rotation)
	}
	u := unitQuat(q)
	return o.numbers("rotation", u.X, u.Y, u.Z, u.W)
}

// numerals copies a list of numbers without its spaces.
func (o jsonObject) numerals(name string, list []byte) jsonObject {
	if list != nil {
		o = o.key(name)
	}
	for _, c := range list {
		if c > ' ' {
			o = append(o, c)
		}
	}
	return o
}

// flushNodes hands the nodes to the encoder, with siblings in the file's order, and returns the scene's roots.
func (x *excerpt) flushNodes() (roots []int) {
	byRank := func(a, b int) int { return cmp.Compare(x.at(a).rank, x.at(b).rank) }
	for i := range x.nodes {
		n := &x.nodes[i]
		slices.SortStableFunc(n.children, byRank)
		if number := x.e.nodes.addRaw(n.json.wholes("children", n.children).close()); n.root {
			roots = append(roots, number)
		}
	}
	slices.SortStableFunc(roots, byRank)
	return roots
}
