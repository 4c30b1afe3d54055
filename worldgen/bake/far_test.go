package bake_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/gltfcheck"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/proxy"
	"github.com/staffa-sim/staffa/worldgen/shipped"
)

// newRockTower is a level with some rocks, and a box of its own, in each cell.
func newRockTower(t *testing.T, cells int) *project {
	p := newKit(t)
	rock := p.nodes[0].Mesh
	p.nodes = nil
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 6 * cells {
		at := geom.Vec3{X: 40 * random.Float64(), Y: 40 * random.Float64(), Z: float64(10*(i/6)+1) + 6*random.Float64()}
		mesh := rock
		if i%6 == 0 {
			mesh = geom.BoxMesh("box", geom.Box{Max: geom.Vec3{X: 3, Y: float64(1 + i), Z: 1}}, nil)
		}
		p.nodes = append(p.nodes, gltf.Object{Name: fmt.Sprint("Rock", i), Mesh: mesh, Transform: geom.Translation(at)})
	}
	p.save()
	return p
}

// farView streams from the foot of a folder's level until nothing more comes.
func farView(t *testing.T, p *project, sets ...string) (*staffa.Kernel, []geom.Placement) {
	w := p.open(p.out, worldgen.Options{NoGeometry: true}, append(sets, "pawn.start=[0, 0, 5]")...)
	loader := must(bake.NewLoader(w, 1))
	t.Cleanup(loader.Close)
	k := must(staffa.New(w.World, staffa.Options{Loader: loader}))
	t.Cleanup(k.Close)
	for !k.Settled() {
		if len(k.Far(nil)) > 0 && k.Stats().InFlight > 0 {
			t.Fatal("the far view loads beside a package")
		}
		k.Step()
	}
	var all []int32
	for i := range must(shipped.Open(os.DirFS(p.out))).Far {
		all = append(all, int32(i))
	}
	var want []string
	for _, group := range k.Far(all) {
		for part := range 8 {
			if group.Shows(part) {
				want = append(want, fmt.Sprint(group.Index, part))
			}
		}
	}
	for t.Context().Err() == nil {
		var got []string
		var placements []geom.Placement
		for _, part := range must(loader.Far(k)) {
			got = append(got, fmt.Sprint(part.Group, part.Part))
			placements = append(placements, part.Placements...)
		}
		if slices.Equal(got, want) {
			return k, placements
		}
		runtime.Gosched()
	}
	return k, nil
}

func TestTheFarViewHasAllThatNoCellShows(t *testing.T) {
	p := newRockTower(t, 40)
	p.build()
	k, far := farView(t, p)
	for _, node := range p.nodes {
		cell, _ := k.Cell(k.World().Level.Grid.CellAt(node.Transform.Origin))
		middle := node.Mesh.Bounds(node.Transform).Center()
		isThere := slices.ContainsFunc(far, func(p geom.Placement) bool {
			return p.Mesh.Bounds(p.Transform).Grow(0.5).Contains(middle)
		})
		if isThere == (cell.Visible || cell.ProxyVisible) {
			t.Errorf("%s in a cell that is %s: in the far view, %t", node.Name, cell.State, isThere)
		}
	}
	if _, far := farView(t, p, "streaming.far=false"); len(far) > 0 {
		t.Error("it shows when it is off")
	}
	gltfcheck.Validate(t, glbs(t, p.out, "far")...)

	source := must(p.open(p.world, worldgen.Options{}).FarParts(t.Context(), 0))
	read := must(p.open(p.out, worldgen.Options{}).FarParts(t.Context(), 0))
	sameDraws := func(a, b []geom.Placement) bool { return len(a) > 0 && proxy.Draws(a) == proxy.Draws(b) }
	if !slices.EqualFunc(source, read, func(a, b [][]geom.Placement) bool { return slices.EqualFunc(a, b, sameDraws) }) {
		t.Error("the source level has another far view than its folder")
	}
}

func TestAMovedActorRebuildsOnlyTheGroupsAboveIt(t *testing.T) {
	p := newRockTower(t, 40)
	p.build()
	before := contents(t, p.out)
	p.nodes[100].Transform.Origin.X += 9
	p.save()
	if r := p.build(); r.Rebuilt != 1 || r.RebuiltFar != 3 || r.FarGroups != 10+3+1 {
		t.Errorf("it made %d cells, and %d of %d groups", r.Rebuilt, r.RebuiltFar, r.FarGroups)
	}
	rebuilt := contents(t, p.out)
	for name := range rebuilt {
		isAbove := slices.Contains([]string{"far/tier0/z4.glb", "far/tier1/z1.glb", "far/tier2/z0.glb"}, strings.TrimSuffix(name, ".packed"))
		if strings.HasPrefix(name, "far/") && isAbove == (rebuilt[name] == before[name]) {
			t.Errorf("%s is above the actor: %t", name, isAbove)
		}
	}
	p.out += "-fresh"
	p.build()
	wantDifferences(t, contents(t, p.out), rebuilt)
}

func TestAKitsProxiesShareTheirMeshes(t *testing.T) {
	p := newRockTower(t, 12)
	p.build()
	wantSameWorld(t, p.open(p.world, worldgen.Options{}), p.open(p.out, worldgen.Options{}))
	// The rock, and a simplified one for each level at most.
	if meshes := must(filepath.Glob(filepath.Join(p.out, "meshes/*.bin"))); len(meshes) > 3 {
		t.Errorf("the meshes are %v", meshes)
	}
	w := p.open(p.out, worldgen.Options{})
	for i, levels := range w.Geometry.ProxyParts {
		if len(levels[0]) != 6 || levels[0][5].Mesh != w.Geometry.ProxyParts[0][0][5].Mesh {
			t.Errorf("the proxy of cell %d is not a box and five copies of the one rock", i)
		}
	}
}

func TestAFolderOfEitherFormAloneIsWhole(t *testing.T) {
	for form, absent := range map[string]string{"packed": ".glb", "plain": ".packed"} {
		p := newRockTower(t, 10)
		p.build()
		_, both := farView(t, p)
		whole := p.open(p.out, worldgen.Options{})
		p.build("partition.files=" + form)
		for name := range contents(t, p.out) {
			if strings.HasSuffix(name, absent) {
				t.Errorf("a folder of %s files has %s", form, name)
			}
		}
		p.wantProblems()
		if r := p.build("partition.files=" + form); r.Rebuilt+r.RebuiltFar > 0 {
			t.Errorf("a second build of %s files made some again", form)
		}
		wantSamePackages(t, whole, must(bake.NewLoader(p.open(p.out, worldgen.Options{}), 1)))
		if _, alone := farView(t, p); proxy.Triangles(alone) != proxy.Triangles(both) {
			t.Errorf("a folder of %s files has another far view", form)
		}
	}
}
