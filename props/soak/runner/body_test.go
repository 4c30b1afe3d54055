package runner

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

var slowDisk = []string{"disk.latency=5", "soak.patience=60"}

func slab(name string, x0, y0, x1, y1, z float64) soaktest.Node {
	return soaktest.Node{
		Name:  name,
		Quads: []soaktest.Quad{{{X: x0, Y: y0, Z: z}, {X: x1, Y: y0, Z: z}, {X: x1, Y: y1, Z: z}, {X: x0, Y: y1, Z: z}}},
	}
}

// fence rings a square about the Z axis.
func fence(half, bottom, top float64) soaktest.Node {
	ring := soaktest.Node{Name: "Fence"}
	corners := []geom.Vec2{{X: -half, Y: -half}, {X: half, Y: -half}, {X: half, Y: half}, {X: -half, Y: half}}
	for i, from := range corners {
		to := corners[(i+1)%4]
		ring.Quads = append(ring.Quads, soaktest.Quad{
			from.WithZ(bottom), from.WithZ(top), to.WithZ(top), to.WithZ(bottom),
		})
	}
	return ring
}

// subdivided cuts each quad into n by n.
func subdivided(node soaktest.Node, n int) soaktest.Node {
	fine := soaktest.Node{Name: node.Name}
	for _, q := range node.Quads {
		at := func(x, y int) geom.Vec3 {
			u, v := float64(x)/float64(n), float64(y)/float64(n)
			return q[0].Lerp(q[1], u).Lerp(q[3].Lerp(q[2], u), v)
		}
		for i := range n * n {
			x, y := i%n, i/n
			fine.Quads = append(fine.Quads, soaktest.Quad{at(x, y), at(x+1, y), at(x+1, y+1), at(x, y+1)})
		}
	}
	return fine
}

// fellThrough names the floors that falls outran.
func fellThrough(r *finding.Result) (floors []string) {
	for _, f := range r.Findings {
		for _, place := range f.Places {
			if place.Kind == finding.FallThrough {
				floors = append(floors, place.Actor)
			}
		}
	}
	slices.Sort(floors)
	return floors
}

func TestNobodyFallsThroughASlit(t *testing.T) {
	level := soaktest.Level(
		t, slab("West", -5, -5, -0.15, 5, 105), slab("East", 0.15, -5, 5, 5, 105), fence(5, 105, 109),
		slab("Pit", -5, -5, 5, 5, 5),
	)
	r := soakOf(t, level, Spec{Seeds: 1, Seconds: 120, Sweep: true}, append(slowDisk, "pawn.start=[-3, 0, 105]")...)
	if len(fellThrough(r)) > 0 || math.Abs(r.Coverage.ReachableArea-90) > 10 {
		t.Errorf("%q; %v m² are reachable, want both halves", messages(r), r.Coverage.ReachableArea)
	}
}

func TestOnlyAJumpGetsOverAParapet(t *testing.T) {
	level := soaktest.Level(t, slab("Roof", -5, -5, 5, 5, 65), fence(5, 65, 66), slab("Yard", -40, -40, 40, 40, 5))
	f := find(t, soakOf(t, level, ledges, slowDisk...), finding.FallThrough, finding.CauseFall)
	if f.Actor != "Yard" || !slices.Contains(f.Script, "pawn.Jump") {
		t.Errorf("got %q, by %q", f.Message, f.Script)
	}
	if r := soakOf(
		t, level, Spec{Seeds: 1, Seconds: 120, Sweep: true}, append(slowDisk, "pawn.jump_height=0")...,
	); len(fellThrough(r)) > 0 {
		t.Errorf("with no jump: %q", messages(r))
	}
}

func TestARunningJumpFindsTheDeepFloor(t *testing.T) {
	level := soaktest.Level(
		t, slab("Ledge", -3, -3, 3, 3, 65), slab("Shelf", -30, -30, 7, 30, 63.5), slab("Deep", 7, -9, 40, 9, 5),
	)
	r := soakOf(t, level, ledges, append(slowDisk, "soak.ignore=[Shelf]")...)
	if f := find(
		t, r, finding.FallThrough, finding.CauseFall,
	); !strings.Contains(f.Message, "from Ledge onto Deep") || !slices.Contains(f.Script, "pawn.Jump") {
		t.Errorf("got %q, by %q", f.Message, f.Script)
	}
}

func TestAPassSaysWhatItLeftOut(t *testing.T) {
	level := soaktest.Level(t, soaktest.Shelves(12)...)
	r := soakOf(t, level, Spec{Seeds: 1, Seconds: 120}, "soak.ignore=[Floor_1*]", "soak.volume={min: [-9, -9, 0], "+
		"max: [999, 9, 90]}",
		"soak.links=[{from: [0, 0, 5], to: [120, 0, 25]}]")
	passes(t, r)
	var got struct {
		Coverage struct {
			Walkable  float64  `json:"walkable_area"`
			Reachable float64  `json:"reachable_area"`
			Visited   float64  `json:"visited_area"`
			LeftOut   []string `json:"left_out"`
		}
	}
	must(0, json.Unmarshal(must(json.Marshal(r)), &got))
	c := got.Coverage
	// Floor_0 and Floor_2 to Floor_8 are left, and the link joins two of them.
	if math.Abs(c.Walkable-8*36) > 1 || math.Abs(c.Reachable-2*36) > 1 || c.Visited < 60 || c.Visited > c.Walkable ||
		r.Coverage.IslandCount != 6 {
		t.Errorf("got %+v, with %d islands", c, r.Coverage.IslandCount)
	}
	for _, want := range []string{"--no-sweep", "soak.volume", "3 actors that match Floor_1* (soak.ignore)"} {
		if !strings.Contains(strings.Join(c.LeftOut, "\n"), want) {
			t.Errorf("%q lacks %s", c.LeftOut, want)
		}
	}
}

// STAFFA_LONG=1 cuts the floor into a million triangles.
func TestAFineFloorFailsAsAPlainOneDoes(t *testing.T) {
	half := 250.0
	cuts := 100
	if os.Getenv("STAFFA_LONG") != "" {
		half = 1000
		cuts = 708
	}
	ground := slab("Ground", -half, -half, half, half, 5)
	platform := slab("Platform", 100, 100, 104, 104, 45)
	var found []string
	for _, floor := range []soaktest.Node{ground, subdivided(ground, cuts)} {
		r := soakOf(t, soaktest.Level(t, floor, platform), ledges, slowDisk...)
		found = append(found, fmt.Sprint(
			find(t, r, finding.FallThrough, finding.CauseFall).Message, r.Coverage.SweepFalls,
		))
	}
	if found[0] != found[1] {
		t.Errorf("got %q", found)
	}
}

// twinLevels is one level twice: plain, and subdivided with its nodes in another order.
type twinLevels struct {
	plain, other []soaktest.Node
	latency      float64
}

func drawTwinLevels(r *rapid.T) (twins twinLevels) {
	quarters := func(low, high int) float64 { return float64(rapid.IntRange(4*low, 4*high).Draw(r, "length")) / 4 }
	for i := range rapid.IntRange(2, 4).Draw(r, "floors") {
		x, y, z := quarters(-6, 6), quarters(-6, 6), quarters(1, 9)+float64(35*i)
		node := slab(fmt.Sprint("Floor_", i), x, y, x+quarters(3, 9), y+quarters(3, 9), z)
		rise := quarters(0, 1)
		q := &node.Quads[0]
		q[1].Z = z + rise
		q[2].Z = z + rise
		up := geom.Vec3{Z: quarters(0, 3)}
		node.Quads = append(node.Quads, soaktest.Quad{q[0], q[3], q[3].Add(up), q[0].Add(up)})
		twins.plain = append(twins.plain, node)
		twins.other = append(twins.other, subdivided(node, rapid.IntRange(2, 9).Draw(r, "cuts")))
	}
	twins.other = rapid.Permutation(twins.other).Draw(r, "order")
	twins.latency = quarters(2, 5)
	return twins
}

// Each case makes two walk graphs, so it plays 12 and not rapid's 100, unless STAFFA_LONG=1.
func TestSubdividingOrReorderingALevelChangesNoVerdict(t *testing.T) {
	cases := 12
	failed := 0
	if os.Getenv("STAFFA_LONG") != "" {
		cases = 100
	}
	for seed := range cases {
		twins := rapid.Custom(drawTwinLevels).Example(seed)
		verdict := func(nodes []soaktest.Node) string {
			sets := []string{
				fmt.Sprint("disk.latency=", twins.latency), "disk.jitter=0", "soak.patience=60",
				"partition.cell_height=10",
			}
			s, seen := play(t, soaktest.Open(t, soaktest.Level(t, nodes...), sets...), ledges)
			var places []string
			for _, p := range seen.Places {
				places = append(places, fmt.Sprint(p.Kind, p.Cause, p.Cell, p.Actor))
			}
			failed += min(len(places), 1)
			return fmt.Sprintf("%q on %.0f m², with %v open",
				places, must(s.NavMap(t.Context(), 1)).Area()+0.01, len(s.Proved().Open))
		}
		if plain, other := verdict(twins.plain), verdict(twins.other); plain != other {
			t.Errorf("case %d: got %s, and then %s", seed, plain, other)
		}
	}
	if failed == 0 {
		t.Error("every level passed, so little was compared")
	}
}

func TestDefaultBotsVisitNineTenthsOfASmallLevel(t *testing.T) {
	s, seen := play(t, soaktest.OpenReal(t, "blocks-climb.glb"), Spec{
		Seeds: DefaultSeeds, Seconds: DefaultDuration.Seconds(),
	})
	var c finding.Covered
	c.Measure(must(s.NavMap(t.Context(), 0)), seen.Visited)
	if c.VisitedArea < 0.9*c.WalkableArea || c.WalkableArea == 0 {
		t.Errorf("they visited %.0f of %.0f m²", c.VisitedArea, c.WalkableArea)
	}
}
