package partition_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/geom"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/internal/level/partition"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/proxy"
)

func init() { testenv.SeedProperties() }

func area(w *worldgen.World) (sum float64) {
	for _, part := range slices.Concat(append(slices.Clone(w.Geometry.Cells), w.Geometry.Persistent)...) {
		for _, surface := range part.Mesh.Surfaces {
			for i := range len(surface.Indices) / 3 {
				placed := part.Transform.Triangle(surface.Triangle(i))
				sum += placed.Area()
			}
		}
	}
	return sum
}

func TestCellsAndPersistentRestKeepTheArea(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		var nodes []lt.Node
		var want float64
		place, length := rapid.Float64Range(-40, 40), rapid.Float64Range(0.1, 35)
		for range rapid.IntRange(1, 8).Draw(r, "actors") {
			size := lt.V(length.Draw(r, "width"), length.Draw(r, "depth"), length.Draw(r, "height"))
			sin, cos := geom.SinCos(place.Draw(r, "roll"))
			nodes = append(nodes, lt.Node{
				Mesh: lt.Cube, At: lt.V(place.Draw(r, "x"), place.Draw(r, "y"), place.Draw(r, "z")), Size: size, Turn: geom.Quat{X: sin, W: cos},
				Tags: rapid.SampledFrom([]string{"", "", `"preset":"prop"`, `"kind":"physics"`, `"data_layers":["a"]`}).Draw(r, "tags"),
			})
			want += 2 * (size.X*size.Y + size.Y*size.Z + size.Z*size.X)
		}
		policy := rapid.SampledFrom([]string{"split", "split", "persistent", "dominant", "proxy_only", "warn", "exclude"}).Draw(r, "policy")
		w := lt.Level("", nodes...).Open(t, "partition.large_actors="+policy, fmt.Sprint("partition.cell_width=", 12*rapid.IntRange(0, 1).Draw(r, "width")))
		if got := area(w); !(math.Abs(got-want) <= 1e-5*want) {
			r.Fatalf("got an area of %v, want %v", got, want)
		}
		if homes := lt.Homes(w); len(homes) != len(nodes) {
			r.Fatalf("%d actors have the homes %v", len(nodes), homes)
		}
	})
}

func TestAnEditChangesOnlyItsOwnCellsHash(t *testing.T) {
	scene := func(edited ...lt.Node) *partition.Result {
		return partition.Of(among("", append(edited, pillar("tall", 2, 38))...).Open(t))
	}
	before := scene(lt.Box("m", 12))
	for name, c := range map[string]struct {
		nodes []lt.Node
		proxy bool
	}{
		"moved":            {[]lt.Node{lt.Box("m", 13)}, true},
		"removed":          {nil, true},
		"another mesh":     {[]lt.Node{{Name: "m", Mesh: lt.Floor, At: lt.V(0, 0, 12)}}, true},
		"another material": {[]lt.Node{{Name: "m", Mesh: lt.TexturedCube, At: lt.V(0, 0, 12)}}, true},
		"renamed":          {[]lt.Node{lt.Box("n", 12)}, false},
		"tagged":           {[]lt.Node{lt.Box("m", 12).Tagged(`"solid":false`)}, false},
		"a coin added":     {[]lt.Node{lt.Box("m", 12), lt.Box("a", 14).Tagged(`"preset":"pickup"`)}, false},
	} {
		after := scene(c.nodes...)
		for cell, was := range before.Hashes {
			now := after.Hashes[cell]
			if (now.Full != was.Full) != (cell == 1) || (now.Proxy != was.Proxy) != (cell == 1 && c.proxy) {
				t.Errorf("%s: cell %d went from %x to %x", name, cell, was, now)
			}
		}
		if after.Level.Hash == before.Level.Hash || after.PersistentHash != before.PersistentHash {
			t.Errorf("%s: the level's hash stayed, or the persistent rest's moved", name)
		}
	}
}

func TestProxiesOneAtATimeGiveTheSameLevel(t *testing.T) {
	path := among("", pillar("tall", 2, 38), lt.Node{Mesh: lt.TexturedCube, At: lt.V(3, 0, 5)}).Write(t)
	for _, method := range []string{"partition.proxy.method=merged", "partition.proxy.method=simplified"} {
		bare := partition.Of(lt.Open(t, path, worldgen.Options{SkipProxies: true}, method))
		var proxies []partition.Proxy
		for cell := range bare.Hashes {
			kept := bare.BuildProxy(proxy.NewBuilder(), cell)
			kept.Chain = nil
			proxies = append(proxies, kept)
		}
		lt.Equal(t, method, bare.WithProxies(proxies).Level, lt.Open(t, path, worldgen.Options{}, method).Level)
		lt.Equal(t, "the first result's proxies", bare.Level.Cells[0].ProxyTriangles, nil)
	}
}
