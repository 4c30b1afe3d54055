package gltf

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/geom"
)

// Composer writes a GLB from excerpts of files, which keep all that those said of their nodes, and from objects.
type Composer struct {
	e       *encoder
	binary  bytes.Buffer
	copied  map[*Original]map[item]int // What the copies of a file share.
	lists   map[string]*jsonList       // Those that the encoder does not have, by JSON pointer.
	root    tree                       // The root's extensions, without their lists.
	shared  map[sharedMesh]bool
	extras  []byte
	notKept []string
}

// NewComposer takes a document's copyright and ways of storing images and meshes, and not its nodes.
func NewComposer(doc Document) *Composer {
	c := &Composer{copied: map[*Original]map[item]int{}, lists: map[string]*jsonList{}, root: tree{}}
	c.e = newEncoder(&doc, &c.binary)
	c.takeMemory()
	c.e.stored = map[accessorKey]int{}
	c.shared, c.e.shared = map[sharedMesh]bool{}, map[*geom.Mesh]bool{}
	c.e.pieces = map[*geom.Mesh]geom.Affine{}
	c.e.normals = map[int][]storedNormals{}
	c.lists[lightList] = &c.e.lights
	return c
}

// Excerpt is some of the nodes of a file. Their ancestors come too, but bare.
type Excerpt struct {
	From  *Original
	Picks []Pick // Sorted by Place.
	// Name and Frame are those of an instance. Frame is nil for the main level, which must come first.
	Name  string
	Frame *geom.Affine
	// AsAuthored keeps the file's own units and axes.
	AsAuthored bool
	// Rest marks the one excerpt of a scene that has what belongs to no node, such as its music.
	Rest bool
}

// Pick is a node, or one of its GPU instances.
type Pick struct {
	Place    int // In Scene.Nodes.
	Instance int // Index into its Instances, or -1 for the node without them.
	Share    Share
	Cut      Cut // Nil unless it is split.
}

// Share is how much of a node a package has.
type Share uint8

// What must be in the world once, such as a light, is only where a node is Whole.
const (
	Bare  Share = iota // Its name, transform, extras, animation and body, for the sake of other nodes.
	Piece              // That, and its mesh and collider.
	Whole
)

// excerpt is an Excerpt that is being written.
type excerpt struct {
	*Composer
	Excerpt
	scale       float64
	shared, own map[item]int
	nodes       []carriedNode
	numbers     map[nodeKey]int
	firstNode   int
	driven      []drivenChannel
	surface     struct {
		tangents bool
		uvSets   int
	}
}

func (c *Composer) begin(e Excerpt) *excerpt {
	if c.copied[e.From] == nil {
		c.copied[e.From] = map[item]int{}
	}
	x := &excerpt{Composer: c, Excerpt: e, scale: 1, shared: c.copied[e.From], firstNode: c.e.nodes.count}
	if !e.AsAuthored {
		x.scale = e.From.Scene.trace.options.Scale
	}
	return x
}

// Carry adds an excerpt, and returns what gives the new index of each node that was picked.
func (c *Composer) Carry(e Excerpt) func(place int) int {
	x := c.begin(e)
	x.own, x.numbers, x.nodes = map[item]int{}, make(map[nodeKey]int, len(e.Picks)), make([]carriedNode, 0, len(e.Picks))
	x.carryRoot()
	for _, pick := range e.Picks {
		x.node(nodeKey{index: e.From.Scene.Nodes[pick.Place].Index})
	}
	holder := x.annotate(newObject(), e.From.scene)
	roots := x.flushNodes()
	x.carryAnimations()
	if e.Frame == nil {
		c.e.more.scene, holder = holder.text("name", textOf(e.From.scene["name"])), newObject()
	} else {
		holder = holder.text("name", e.Name)
	}
	if frame, moves := x.frame(); (moves || e.Frame != nil) && (len(roots) > 0 || e.Frame != nil) {
		roots = []int{c.e.nodes.add(frame.write(holder).wholes("children", roots))}
	}
	for _, root := range roots {
		c.e.roots.addIndex(root)
	}
	return func(place int) int { return x.numbers[nodeKey{index: e.From.Scene.Nodes[place].Index}] }
}

// frame returns what takes the file's coordinates to the world's, in metres with Y up.
func (x *excerpt) frame() (p pose, moves bool) {
	s := x.scale
	frame := geom.Affine{X: geom.Vec3{X: s}, Y: geom.Vec3{Y: s}, Z: geom.Vec3{Z: s}}
	if x.From.Scene.trace.options.ZUp && !x.AsAuthored {
		frame.Y, frame.Z = toYUp(frame.Y), toYUp(frame.Z)
	}
	if x.Frame != nil {
		frame = new(affineToYUp(x.Frame)).Mul(frame)
	}
	p, _ = decompose(&frame)
	return p, frame != geom.Translation(geom.Vec3{})
}

// carryRoot copies what a file says of itself. Where files disagree, the first is kept.
func (x *excerpt) carryRoot() {
	fields := x.From.reader.fields
	if extras := fields["extras"]; x.extras == nil {
		x.extras = extras
	} else if extras != nil && !bytes.Equal(extras, x.extras) {
		x.lose("the extras of its root", "another file's are there; move them to its scene")
	}
	asset := fieldsOf(fields["asset"])
	if more := x.annotate(newObject(), asset); len(x.e.more.asset) <= 1 {
		x.e.more.asset = more
	} else if len(more) > 1 && !bytes.Equal(more, x.e.more.asset) {
		x.lose("the extras and extensions of its asset", "another file's are there; move them to its scene")
	}
	x.carryRootExtensions()
}

// once writes an element of a list unless it is written already, and returns its new index or none.
func (x *excerpt) once(written map[item]int, it item, write func(definition []byte) int) int {
	index, known := written[it]
	switch list := x.From.lists[it.list]; {
	case known:
		return index
	case it.index == none:
		return none
	case it.index >= len(list):
		x.lose(fmt.Sprintf("%s/%d", it.list, it.index), "something names it, and it is not there; "+exportAgain)
		index = none
	default:
		index = write(list[it.index])
		x.animate(it, index)
	}
	written[it] = index
	return index
}

func (x *excerpt) lose(what, why string) { x.notKept = append(x.notKept, x.From.loss(what, why)) }

func (c *Composer) list(pointer string) *jsonList {
	if c.lists[pointer] == nil {
		c.lists[pointer] = &jsonList{}
	}
	return c.lists[pointer]
}

// Add adds an object, and returns the index of its first node.
func (c *Composer) Add(o *Object) int {
	index := c.e.nodes.count
	_ = c.e.add(o) // Finish reports it.
	return index
}

// AddUnder adds one root node, with some objects as its children.
func (c *Composer) AddUnder(objects []*Object) {
	roots := c.e.roots
	c.e.roots = jsonList{}
	for _, o := range objects {
		c.Add(o)
	}
	root := c.e.nodes.add(c.e.nodes.open().list("children", &c.e.roots))
	c.e.roots = roots
	c.e.roots.addIndex(root)
}

// Mesh returns the index of a mesh from which the reader would get m, or -1 if that has no triangles.
// It is the file's own mesh if it can be; from may be nil.
func (c *Composer) Mesh(from *Original, m *geom.Mesh) int {
	if from != nil {
		if index, own := from.Scene.trace.meshes[m]; own {
			if written, known := c.copied[from][item{"/meshes", index}]; known {
				return written
			}
		}
	}
	return c.e.mesh(m)
}

// NotePiece says that a piece is also on a node of the file, which has this transform in the world.
// The packed copy then has its vertices once. It comes before [Composer.Mesh].
func (c *Composer) NotePiece(from *Original, piece geom.Placement, node *geom.Affine) {
	within := *node
	within.Origin = node.Origin.Sub(piece.Transform.Origin) // A piece is never turned or scaled.
	if from.Scene.trace.options.ZUp {
		c.e.pieces[piece.Mesh] = geom.Affine{X: toYUp(within.X), Y: toYUp(within.Y), Z: toYUp(within.Z), Origin: toYUp(within.Origin)}
	} else {
		c.e.pieces[piece.Mesh] = affineToYUp(&within)
	}
}

// Extend gives the root an extension of ours.
func (c *Composer) Extend(name string, value []byte) {
	c.e.use(name, false)
	c.e.more.extensions = append(c.e.more.extensions.key(name), value...)
}

// NameActors lists each node's actor, or "", in the scene's extras.staffa.actors. Extras that are no object stay as they are.
func (c *Composer) NameActors(nodes []int, actors []string) {
	byNode := make([]string, c.e.nodes.count)
	for i, node := range nodes {
		byNode[node] = cmp.Or(byNode[node], actors[i])
	}
	scene := parseTree(c.e.more.scene.close())
	owner := scene
	for _, key := range []string{"extras", "staffa"} {
		if owner[key] == nil {
			owner[key] = tree{}
		}
		owner = subtree(owner, key)
		if owner == nil {
			return
		}
	}
	owner["actors"] = byNode
	c.e.more.scene = openObject(scene)
}

// Finish returns the GLB, and names what the excerpts had that it lacks. The Composer is then spent.
func (c *Composer) Finish() (glb Binary, notKept []string, err error) {
	defer c.returnMemory()
	more := &c.e.more
	more.root = newObject().extras(c.extras)
	for _, pointer := range slices.Sorted(maps.Keys(c.lists)) {
		path, list := strings.Split(pointer, "/")[1:], c.lists[pointer]
		switch {
		case pointer == lightList, list.count == 0:
		case len(path) == 1:
			more.root = more.root.list(path[0], list)
		default:
			extension := maps.Clone(subtree(c.root, path[1]))
			if extension == nil {
				extension = tree{}
			}
			extension[path[2]], c.root[path[1]] = list.json(), extension
			c.e.use(path[1], false)
		}
	}
	more.extensions = more.extensions.join(openObject(c.root))
	slices.Sort(c.notKept)
	const framing = glbHeader + 2*chunkHeader + 3 // With the most padding.
	document := c.e.document()
	out := bytes.NewBuffer(make([]byte, 0, framing+document.size+c.e.size))
	err = writeGLB(out, document, chunk{[]io.WriterTo{&c.binary}, c.e.size})
	return Binary{out.Bytes(), c.arrays(out.Len())}, slices.Compact(c.notKept), cmp.Or(c.e.err, err)
}
