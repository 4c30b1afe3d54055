package level_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

func init() { testenv.SeedProperties() }

// Saves hold these ids, so the very digits are promised.
func TestIDs(t *testing.T) {
	w := lt.Level("instances: [{name: hut_a, file: hut.gltf}]",
		lt.Node{Name: "Tower", Children: []lt.Node{{Children: []lt.Node{lt.Box(" Stair ", 1), lt.Box("Cafe\u0301", 2)}}}},
		lt.Node{Name: "Packed", Children: []lt.Node{lt.Box("", 3)}},
		lt.Box("Door.001", 4).Tagged(`"id":"front"`),
		lt.Box("Crate", 5), lt.Box("Crate", 6), lt.Box("Crate", 6), lt.Node{Name: "Crate", Mesh: lt.Floor},
		lt.Box("", 7), lt.Node{Light: true}, lt.Node{Name: "Empty"},
	).With("hut.gltf", lt.GLTF(lt.Box("door", 1))).Open(t)
	lt.Equal(t, "names", lt.Names(w), []string{
		"Crate~2021c2", "Crate~925442", "Crate~a2b690", "Crate~a2b690-2",
		"Packed", "Tower/Café", "Tower/Stair", "front", "hut_a/door", "light", "mesh",
	})
	door, _ := w.Level.FindActor("hut_a/door")
	lt.Equal(t, "effective id", w.Level.EffectiveID(door), components.EffectiveID{Container: "364c438d-6b90-5e80-99b5-868b0578fdf7", Local: "door"})
	lt.Equal(t, "main container", w.Level.Containers[0].UUID, "00000000-0000-0000-0000-000000000000")
}

func drawNodes(t *rapid.T, depth int) []lt.Node {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) lt.Node {
		n := lt.Node{
			Name:     rapid.SampledFrom([]string{"", "a", "b", "a/b", "mesh"}).Draw(t, "name"),
			Mesh:     lt.Mesh(rapid.IntRange(0, 5).Draw(t, "mesh")),
			At:       lt.V(0, 0, float64(8*rapid.IntRange(0, 2).Draw(t, "z"))),
			Tags:     rapid.SampledFrom([]string{"", "", `"preset":"pickup"`, `"kind":"audio"`}).Draw(t, "tags"),
			Light:    rapid.IntRange(0, 4).Draw(t, "light") == 4,
			Animated: rapid.IntRange(0, 6).Draw(t, "animated") == 6,
		}
		if n.Mesh != lt.None && rapid.IntRange(0, 4).Draw(t, "instanced") == 4 {
			n.Instances = []geom.Vec3{{}, {X: 2}, {X: 2}}
		}
		if depth > 0 {
			n.Children = drawNodes(t, depth-1)
		}
		return n
	}), 0, 4).Draw(t, "nodes")
}

func shuffled(t *rapid.T, nodes []lt.Node) []lt.Node {
	nodes = rapid.Permutation(nodes).Draw(t, "order")
	for i := range nodes {
		nodes[i].Children = shuffled(t, nodes[i].Children)
		nodes[i].Instances = rapid.Permutation(nodes[i].Instances).Draw(t, "instances")
	}
	return nodes
}

func TestReorderingNodesChangesNothing(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		nodes := drawNodes(r, 2)
		a, b := lt.Level("", nodes...).Open(t), lt.Level("", shuffled(r, nodes)...).Open(t)
		if !slices.Equal(lt.Names(a), lt.Names(b)) || !maps.Equal(lt.Homes(a), lt.Homes(b)) || a.Level.Hash != b.Level.Hash {
			r.Fatalf("hash %x of %v became %x of %v", a.Level.Hash, lt.Homes(a), b.Level.Hash, lt.Homes(b))
		}
	})
}

func TestTwinsThatDifferOnlyInTheirSpellingKeepTheirIDs(t *testing.T) {
	unnamed, named := lt.Box("", 1), lt.Box("mesh", 1)
	lt.Equal(t, "hash", lt.Level("", unnamed, named).Open(t).Level.Hash, lt.Level("", named, unnamed).Open(t).Level.Hash)
}

func TestIDsOutliveEdits(t *testing.T) {
	crates := []lt.Node{lt.Box("Crate", 1), lt.Box("Crate", 2), {Name: "Crate", Mesh: lt.Floor}}
	before := lt.Names(lt.Level("", crates...).Open(t))
	lt.Equal(t, "at another scale", lt.Names(lt.Level("", crates...).Open(t, "level.scale=0.01")), before)

	crates[2].At.Z = 30 // Its mesh alone tells it apart.
	crates[0].At.X = -1e-7
	after := lt.Names(lt.Level("", append(crates, lt.Box("Crate", 3))...).Open(t))
	for _, name := range before {
		if !slices.Contains(after, name) {
			t.Errorf("%s is no longer among %q", name, after)
		}
	}
}

func TestManyNamesakesGetDistinctIDs(t *testing.T) {
	forest := lt.Node{Name: "Tree", Mesh: lt.Floor, Tags: `"id":"pine"`}
	for i := range 20_000 { // Enough for six digits to clash.
		forest.Instances = append(forest.Instances, lt.V(float64(i%200), float64(i/200), 0))
	}
	lengths := map[int]int{}
	for _, name := range lt.Names(lt.Level("", forest).Open(t, "partition.proxy.method=merged")) {
		lengths[len(strings.TrimPrefix(name, "pine~"))]++
	}
	if lengths[6]+lengths[16] != 20_000 || lengths[16] == 0 || lengths[16] > 100 {
		t.Errorf("suffix lengths are %v, want nearly all of 6 and a few of 16", lengths)
	}
}

func TestLongPathsStayShort(t *testing.T) {
	var chain []lt.Node
	for i := range 100 {
		chain = []lt.Node{{Name: fmt.Sprint(strings.Repeat("é", 100), i), Mesh: lt.Floor, Children: chain}}
	}
	for _, name := range lt.Names(lt.Level("", chain...).Open(t)) {
		if len(name) > 512 || strings.ToValidUTF8(name, "") != name {
			t.Fatalf("got an id of %d bytes: %q", len(name), name)
		}
	}
}

func TestCopiesOfAPrefabAreIndependent(t *testing.T) {
	w := lt.Level("instances: [{name: hut_b, file: hut.gltf, at: [9, 0, 0]}, {name: hut_a, file: hut.gltf}]").
		With("hut.gltf", lt.GLTF(lt.Box("Door.001", 1).Tagged(`"id":"door"`))).Open(t)
	lt.Equal(t, "names", lt.Names(w), []string{"hut_a/door", "hut_b/door"})
	if a, b := w.Level.EffectiveID(0), w.Level.EffectiveID(1); a.Local != "door" || b.Local != "door" || a.Container == b.Container {
		t.Errorf("got %v and %v, want one local id in two containers", a, b)
	}
}

func TestDuplicateIDsNameBothNodes(t *testing.T) {
	for name, files := range map[string]lt.Files{
		"in extras":      lt.Level("", lt.Box("Front", 1).Tagged(`"id":"door"`), lt.Box("Back", 1).Tagged(`"id":"door"`)),
		"from a rule":    lt.Level("actors: [{match: '*', id: door}]", lt.Box("Front", 1), lt.Box("Back", 1)),
		"spelt two ways": lt.Level("", lt.Box("Front", 1).Tagged(`"id":"é"`), lt.Box("Back", 1).Tagged(`"id":"e\u0301"`)),
		"as a node name": lt.Level("", lt.Box("Front", 1), lt.Box("Back", 1).Tagged(`"id":"Front"`)),
	} {
		t.Run(name, func(t *testing.T) {
			_, err := files.Try(t)
			lt.Refused(t, err, "level.gltf", `node 0 ("Front")`, `node 1 ("Back")`, "same id")
		})
	}
	_, err := lt.Level("instances: [{name: hut, file: hut.gltf}]", lt.Node{Name: "hut", Children: []lt.Node{lt.Box("door", 1)}}).
		With("hut.gltf", lt.GLTF(lt.Box("door", 1))).Try(t)
	lt.Refused(t, err, "level.gltf", "hut.gltf", `"hut/door"`, "rename the instance")
}

func TestRotationUndoesCompose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle, size := rapid.Float64Range(-4, 4), rapid.Float64Range(0.01, 100)
		sin, cos := geom.SinCos(angle.Draw(t, "roll"))
		turn := geom.Yaw(angle.Draw(t, "yaw")).Mul(geom.Quat{X: sin, W: cos}).Mul(geom.Yaw(angle.Draw(t, "spin")))
		scale := lt.V(size.Draw(t, "x")*rapid.SampledFrom([]float64{1, -1}).Draw(t, "mirror"), size.Draw(t, "y"), size.Draw(t, "z"))
		got, probe := new(geom.Compose(lt.V(1, 2, 3), turn, scale)).Rotation(), lt.V(3, -1, 2)
		if !(got.Rotate(probe).Sub(turn.Rotate(probe)).Length() < 1e-9) {
			t.Fatalf("got %v, want %v", got, turn)
		}
	})
	lt.Equal(t, "of nothing", new(geom.Affine).Rotation(), geom.Quat{W: 1})
}

func TestDressingLeavesTheManifestAlone(t *testing.T) {
	coin := func(mesh lt.Mesh, x float64) lt.Node {
		return lt.Node{Name: "Coin", Mesh: mesh, At: lt.V(x, 0, 0)}
	}
	pickup := func(n lt.Node) lt.Node { return n.Tagged(`"preset":"pickup"`) }
	door := lt.Box("Door.001", 4).Tagged(`"id":"front","preset":"prop"`)
	dressing := []lt.Node{coin(1, 7), coin(3, 8), lt.Box("front", 9)}
	for _, managed := range [][]lt.Node{
		{pickup(coin(1, 0))}, {pickup(coin(1, 0)), pickup(coin(2, 1))}, {pickup(coin(1, 0)), pickup(coin(1, 1)), pickup(coin(1, 1))}, {door},
	} {
		bare, dressed := lt.Level("", managed...).Open(t), lt.Level("", slices.Concat(managed, dressing)...).Open(t)
		before, _ := bare.Manifest()
		after, _ := dressed.Manifest()
		lt.Equal(t, "entries", len(before.Entries), len(managed))
		lt.Equal(t, "manifest", after, before)
	}
}

func TestTheFirstReleasesIDStillFindsAManagedActor(t *testing.T) {
	nodes := []lt.Node{lt.Box("Crate", 5), {Name: "Crate", Mesh: lt.Floor}}
	unmanaged := lt.Level("", nodes...).Open(t)
	nodes[0] = nodes[0].Tagged(`"preset":"prop"`)
	managed := lt.Level("", nodes...).Open(t)
	lt.Equal(t, "former names", len(managed.Level.FormerNames), 1)
	for former := range managed.Level.FormerNames {
		old, _ := staffa.New(unmanaged.World, staffa.Options{})
		now, _ := staffa.New(managed.World, staffa.Options{})
		defer old.Close()
		defer now.Close()
		var save bytes.Buffer
		if err := errors.Join(old.Do(components.DestroyActor{Actor: former}), old.Save(&save)); err != nil {
			t.Fatal(err)
		}
		report, err := now.Load(&save)
		byName, _ := now.Actor("Crate")
		byFormer, _ := now.Actor(former)
		if err != nil || byName.Presence != components.Destroyed || byFormer.Name != "Crate" {
			t.Errorf("the crate is %+v, and by its former name %+v: %v, %v", byName, byFormer, report, err)
		}
	}
}
