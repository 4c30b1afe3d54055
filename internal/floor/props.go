package floor

import (
	"iter"
	"math"
	"sync"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
)

// Evaluator fills in one job with the tiles that its layer has in a chunk.
type Evaluator func(chunk hexa.Tile, job []pipeline.Job)

// Props is the collision of a world's solid layers. It evaluates the tiles round a question when that is
// asked, and waits for no pass of the scatter systems. So a prop is solid before any pawn can reach it, and no
// answer depends on budgets, workers or time. It is safe for concurrent use, but for Changed.
type Props struct {
	// Version counts the changes.
	Version int64

	field  *hexa.Field
	layers []solidLayer
	top    float64 // No prop is higher.
	widest float64 // No prop is wider.
	// meshes has each collider once, so that all blocks share its index.
	meshes   *geom.Scene
	isClosed map[*geom.Mesh]func() bool

	mu       sync.Mutex
	evaluate Evaluator // Nil until it is needed, unless a kernel has set it.
	job      [1]pipeline.Job
	// Blocks are cached in two generations. One that is asked for moves to the recent.
	recent, older map[blockKey]*block
	recentBytes   int
}

// generationBytes is about the most that a generation of the cache holds.
const generationBytes = 16 << 20

type blockKey struct {
	layer int
	first hexa.Tile
}

// block is the solid props of one layer on some tiles.
type block struct {
	props []components.SolidProp
	scene *geom.Scene // It has a placement for each of their colliders. It is nil if there is none.
	owner []int32     // By placement: the index into props.
	// The lock of Props guards these.
	faces map[geom.Group]*FaceGroup
	bytes int
}

// newProps returns nil for a world that has no solid prop.
func newProps(world *components.World) *Props {
	layers := solidLayers(world)
	if layers == nil {
		return nil
	}
	p := &Props{
		field:    world.Field,
		layers:   layers,
		top:      topOf(layers, world, summitOf(world.Field.Ground), world.Level.Bounds.Max.Z),
		isClosed: map[*geom.Mesh]func() bool{},
		recent:   map[blockKey]*block{},
	}
	if world.Terrain == nil && world.Field.Ground != nil {
		p.top = math.Inf(1) // A game's own ground may be anywhere.
	}
	var colliders []geom.Placement
	for _, l := range layers {
		p.widest = max(p.widest, 4*l.reach) // The box round a turned prop is wider than the prop.
		for _, collision := range l.byMesh {
			for _, c := range collision.Colliders {
				colliders = append(colliders, geom.Placement{Mesh: c.Mesh, Transform: geom.Translation(geom.Vec3{})})
				p.isClosed[c.Mesh] = closedness(c.Mesh)
			}
		}
	}
	p.meshes = geom.NewScene(colliders)
	return p
}

// Follow has the props be those of a running kernel, with its bans and removed tiles. Otherwise they are as authored.
func (p *Props) Follow(evaluate Evaluator) { p.evaluate = evaluate }

// Changed must be called when the evaluator would give other tiles.
func (p *Props) Changed() {
	p.Version++
	clear(p.recent)
	p.older, p.recentBytes = nil, 0
}

// IsSolid reports whether the layer with an index has any solid prop. A nil Props has none.
func (p *Props) IsSolid(layer int) bool {
	for i := 0; p != nil && i < len(p.layers); i++ {
		if p.layers[i].index == layer {
			return true
		}
	}
	return false
}

// Within returns at least the props whose collision enters an area, in an order that only they decide.
func (p *Props) Within(area hexa.Rect) []components.SolidProp {
	found := []components.SolidProp{}
	if p == nil {
		return found
	}
	box := geom.Box{Min: area.Min.WithZ(-math.MaxFloat32), Max: area.Max.WithZ(math.MaxFloat32)}
	for b := range p.near(&box) {
		last := int32(-1)
		for i, owner := range b.owner {
			if owner != last && Touch(b.scene.Box(i), &box) {
				found = append(found, b.props[owner])
				last = owner
			}
		}
	}
	return found
}

// CountTiles returns about how many tiles Within would evaluate.
func (p *Props) CountTiles(area hexa.Rect) (tiles float64) {
	for i := 0; p != nil && i < len(p.layers); i++ {
		column, row, _ := p.layers[i].Grid().Steps()
		size := area.Max.Sub(area.Min)
		tiles += float64((size.X/column + blockSide) * (size.Y/row + blockSide))
	}
	return tiles
}

// near yields the blocks that may have collision in a box. Any two come in the same order, whatever the box.
func (p *Props) near(box *geom.Box) iter.Seq[*block] {
	return func(yield func(*block) bool) {
		if box.Min.Z > p.top {
			return
		}
		for i := range p.layers {
			l := &p.layers[i]
			for first := range l.blocks(hexa.Rect{Min: box.Min.XY(), Max: box.Max.XY()}) {
				b := p.block(l, first)
				if b.scene != nil && !yield(b) {
					return
				}
			}
		}
	}
}

func (p *Props) block(l *solidLayer, first hexa.Tile) *block {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := blockKey{l.index, first}
	b := p.recent[key]
	if b != nil {
		return b
	}
	b = p.older[key]
	if b == nil {
		b = p.newBlock(l, first)
	}
	if p.recentBytes > generationBytes {
		p.older, p.recent, p.recentBytes = p.recent, map[blockKey]*block{}, 0
	}
	p.recent[key] = b
	p.recentBytes += b.bytes
	return b
}

// facesOf returns the faces of one of a block's groups. They never change, so a caller may keep them.
func (p *Props) facesOf(b *block, group geom.Group, slope Slope) *FaceGroup {
	const groupBytes, faceBytes = 1000, 160
	p.mu.Lock()
	defer p.mu.Unlock()
	faces := b.faces[group]
	if faces != nil {
		return faces
	}
	var buffer [geom.GroupSize]geom.Triangle
	faces = &FaceGroup{}
	faces.fill(b.scene.GroupTriangles(group, &buffer), Prop, slope)
	b.faces[group] = faces
	bytes := groupBytes + faceBytes*len(faces.Faces)
	b.bytes += bytes
	p.recentBytes += bytes
	return faces
}

func (p *Props) newBlock(l *solidLayer, first hexa.Tile) *block {
	const blockBytes, placementBytes = 200, 400
	grid, last := l.Grid(), l.side()-1
	chunk, _ := grid.Locate(first)
	job := &p.job[0]
	job.Layer = l.index
	job.Tiles = grid.SpotsBetween(chunk, first, hexa.Tile{Q: first.Q + last, R: first.R + last})
	if p.evaluate == nil {
		p.evaluate = asAuthored(p.field)
	}
	p.evaluate(chunk, p.job[:])

	b := &block{}
	placements := p.addProps(b, nil, l, chunk, &job.Result, nil)
	for i := range job.Storeys {
		placements = p.addProps(b, placements, l, chunk, &job.Storeys[i].Result, job.Storeys[i].Floors[:])
	}
	if len(placements) > 0 {
		b.scene = p.meshes.Rearranged(placements)
		b.faces = map[geom.Group]*FaceGroup{}
	}
	b.bytes = blockBytes + placementBytes*len(placements)
	return b
}

func asAuthored(field *hexa.Field) Evaluator {
	pipe, err := pipeline.New(field)
	if err != nil {
		return func(hexa.Tile, []pipeline.Job) {} // Such a field places nothing, and a kernel refuses it.
	}
	return pipe.Live(field.Bans).Evaluate
}

// addProps adds a result's solid tiles to a block, and appends their colliders. Floors go by spot, and may be nil.
func (p *Props) addProps(
	b *block, placements []geom.Placement, l *solidLayer, chunk hexa.Tile, result *pipeline.Result, floors []int32,
) []geom.Placement {
	for i, spot := range result.Spots {
		collision := l.byMesh[result.Meshes[i]]
		if collision == nil || result.Ghosts.Has(spot) {
			continue
		}
		instance := &result.Instances[i]
		height := instance.Scale
		if len(result.Variations) > 0 {
			height *= result.Variations[i].Stretch
		}
		prop := components.SolidProp{
			Layer: l.Name, Tile: l.Grid().TileIn(chunk, spot), Mesh: p.field.Meshes[result.Meshes[i]].Name,
			Position: instance.Position(result.Origin), Rotation: instance.Quat(),
			Scale: geom.Widen([3]float32{instance.Scale, instance.Scale, height}),
		}
		if floors != nil {
			prop.Floor = new(floors[spot])
		}
		transform := geom.Compose(prop.Position, prop.Rotation, prop.Scale)
		for _, collider := range collision.Colliders {
			placements = append(placements, geom.Placement{Mesh: collider.Mesh, Transform: transform})
			b.owner = append(b.owner, int32(len(b.props)))
		}
		b.props = append(b.props, prop)
	}
	return placements
}

// CollidersOf returns those of the mesh with an index, if some layer makes it solid.
func (p *Props) CollidersOf(mesh int) []geom.Collider {
	for i := 0; p != nil && i < len(p.layers); i++ {
		collision := p.layers[i].byMesh[uint16(mesh)]
		if collision != nil {
			return collision.Colliders
		}
	}
	return nil
}
