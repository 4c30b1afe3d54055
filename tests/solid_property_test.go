package tests

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/floor"
)

// posts are tall boxes, too far apart for the body to start in one as it runs at another.
const posts = `
terrain: {flat: 3}
meshes: {post: {box: [1.5, 1.5, 9]}}
layers: [{name: posts, meshes: [{mesh: post, range: [0, 0.7]}], tile_size: 3, jitter: [0, 1], spacing: 7, rotate: true,
  scale: [0.7, 1.3], radius: 12, ghosts: true, solid: true}]
`

// TestAPropIsSolidBeforeThePawnIsThere holds a kernel whose layer lags, or shows next to nothing, to
// the props that a settled one shows. The body arrives by teleport, and runs at one of them in that same tick.
func TestAPropIsSolidBeforeThePawnIsThere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := []string{
			"layers.posts.pattern=" + rapid.SampledFrom([]string{"hex", "square"}).Draw(t, "pattern"),
			fmt.Sprint("seed=", rapid.IntRange(0, 99).Draw(t, "seed")),
		}
		shown, err := staffa.New(solidWorld(t, posts, append(rules, "layers.posts.solid=false")...).World, staffa.Options{Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		defer shown.Close()
		rate := rapid.SampledFrom([]int{10, 60}).Draw(t, "tick rate")
		world := solidWorld(t, posts, append(rules,
			fmt.Sprint("layers.posts.radius=", rapid.SampledFrom([]int{0, 2, 100}).Draw(t, "radius")),
			fmt.Sprint("tick_rate=", rate), "streaming.hold_on_teleport=false")...)
		k, err := staffa.New(world.World, staffa.Options{
			Workers: rapid.IntRange(1, 2).Draw(t, "workers"), RealTime: rapid.Bool().Draw(t, "real time"),
		})
		if err != nil {
			t.Fatal(err)
		}
		defer k.Close()

		for range 2 {
			far := rapid.Float64Range(-1e6, 1e6)
			place := geom.Vec2{X: far.Draw(t, "x"), Y: far.Draw(t, "y")}
			post := postNearest(t, shown, place)
			if rapid.Bool().Draw(t, "asked before") {
				wantSameProps(t, k, shown, place) // The change must then undo what is cached.
			}
			change := rapid.SampledFrom([]c.Command{
				c.ForceDraw{}, c.ForceDraw{}, c.RemoveTile{Layer: "posts", Tile: post.Tile},
				c.AddBan{Ban: hexa.Ban{Name: "clearing", Center: post.Position.XY(), Radius: 1}},
			}).Draw(t, "change")
			if err := errors.Join(k.Do(change), shown.Do(change), shown.Settle()); err != nil {
				t.Fatal(err)
			}
			_, stands := change.(c.ForceDraw)
			nearest := runAt(t, k, post, rapid.Float64Range(0, 2*math.Pi).Draw(t, "heading"), rate)
			if stopped := nearest > 0.75*post.Scale+0.34; stopped != stands {
				t.Fatalf("the body came within %.2f m of the middle of %+v, which stands: %v", nearest, post, stands)
			}
			wantSameProps(t, k, shown, place)
		}
	})
}

func postsOf(k *staffa.Kernel) []c.TileStatus {
	tiles, _ := k.Tiles("posts")
	return slices.DeleteFunc(tiles, func(tile c.TileStatus) bool { return tile.Ghost })
}

func postNearest(t tester, shown *staffa.Kernel, place geom.Vec2) c.TileStatus {
	if err := errors.Join(shown.Do(c.Teleport{To: place.WithZ(3)}), shown.Do(c.ForceDraw{}), shown.Settle()); err != nil {
		t.Fatal(err)
	}
	return slices.MinFunc(postsOf(shown), func(a, b c.TileStatus) int {
		return cmp.Compare(a.Position.XY().Sub(place).Length(), b.Position.XY().Sub(place).Length())
	})
}

// wantSameProps compares the solid props of one kernel with the tiles that another shows round a place.
func wantSameProps(t tester, k, shown *staffa.Kernel, place geom.Vec2) {
	area := hexa.Rect{Min: place, Max: place}.Grow(20)
	solid, err := k.SolidProps(area)
	if err != nil {
		t.Fatal(err)
	}
	got, want := map[hexa.Tile]geom.Vec3{}, map[hexa.Tile]geom.Vec3{}
	for _, prop := range solid {
		if area.Contains(prop.Position.XY()) {
			got[prop.Tile] = prop.Position
		}
	}
	for _, tile := range postsOf(shown) {
		if area.Contains(tile.Position.XY()) {
			want[tile.Tile] = tile.Position
		}
	}
	if !maps.Equal(got, want) {
		t.Fatalf("these are solid:\n%v\nand these show:\n%v", got, want)
	}
}

// runAt returns how near the body comes to a post's middle.
func runAt(t tester, k *staffa.Kernel, post c.TileStatus, heading float64, rate int) float64 {
	sin, cos := math.Sincos(heading)
	way, middle := geom.Vec2{X: cos, Y: sin}, post.Position.XY()
	teleport := c.Teleport{To: middle.Sub(way.Scale(2)).WithZ(3)}
	if err := errors.Join(k.Do(teleport), k.Do(c.Run{Velocity: way.Scale(20)})); err != nil {
		t.Fatal(err)
	}
	nearest := math.Inf(1)
	for range rate / 10 {
		k.Step()
		pawn, _ := k.Pawn(c.Player)
		nearest = min(nearest, pawn.Position.XY().Sub(middle).Length())
	}
	return nearest
}

// TestEveryCornerOfAPropIsFoundWhereItIs holds the bounds on how far from its tile, and how high, a prop can reach.
func TestEveryCornerOfAPropIsFoundWhereItIs(t *testing.T) {
	world := solidWorld(t, `
terrain: {noise: {frequency: 0.05, amplitude: 8}}
pawn: {start: [0, 0, 0]}
meshes: {beam: {box: [14, 1, 9]}}
layers: [{name: beams, meshes: [{mesh: beam, range: [0, 0.05], scale: [1, 2]}], tile_size: 1, rotate: true, solid: true}]`)
	rapid.Check(t, func(t *rapid.T) {
		between := func(key string, low, high float64) float64 { return rapid.Float64Range(low, high).Draw(t, key) }
		layer, mesh := &world.Field.Layers[0], &world.Field.Meshes[0]
		layer.Pattern = rapid.SampledFrom([]hexa.Pattern{hexa.Hex, hexa.Square}).Draw(t, "pattern")
		layer.Jitter[1], layer.Lean = between("jitter", 0, 4), between("lean", 0, 90)
		layer.Stretch = &hexa.Range{1, between("stretch", 1, 2)}
		layer.AlignToSlope = rapid.Bool().Draw(t, "align")
		mesh.SinkPercent = between("sink", -100, 100)
		var ground floor.Ground
		ground.Reset(world.World, nil)
		corner := geom.Vec2{X: between("x", -1e4, 1e4), Y: between("y", -1e4, 1e4)}
		corners := world.Field.Collision[0].Colliders[0].Mesh.Surfaces[0].Positions
		top := floor.PropsTop(world.World, 8, 0)
		props := ground.Props.Within(hexa.Rect{Min: corner, Max: corner}.Grow(10))
		for _, prop := range props[:min(len(props), 3)] {
			transform := geom.Compose(prop.Position, prop.Rotation, prop.Scale)
			for _, local := range corners[:8] {
				at := transform.Point(geom.Widen(local))
				found := ground.Props.Within(hexa.Rect{Min: at.XY(), Max: at.XY()})
				if at.Z > top || !slices.Contains(found, prop) {
					t.Fatalf("the corner %v of %+v is above %v, or is not found", at, prop, top)
				}
			}
		}
	})
}
