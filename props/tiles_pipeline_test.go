package props_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/filter"
	"github.com/staffa-sim/staffa/hexa/pipeline"
)

// scattered is one layer's tiles round the origin.
type scattered struct {
	asked    []hexa.Tile
	placed   map[hexa.Tile]c.TileStatus
	rejected map[string]int
}

// scatter evaluates a layer together with the others on its grid.
func scatter(t *rapid.T, field *hexa.Field, layer int) scattered {
	pipe, err := pipeline.New(field)
	if err != nil {
		t.Fatal(err)
	}
	grid, out := field.Layers[layer].Grid(), scattered{placed: map[hexa.Tile]c.TileStatus{}, rejected: map[string]int{}}
	area := hexa.Rect{}.Grow(14 * grid.Size)
	for chunk := range grid.Chunks(area) {
		var jobs []pipeline.Job
		for other := range field.Layers {
			if other != layer && field.Layers[other].Grid() == grid {
				jobs = append(jobs, pipeline.Job{Layer: other, Tiles: grid.SpotsInRange(chunk, hexa.Tile{Q: 9}, 9)})
			}
		}
		jobs = append(jobs, pipeline.Job{Layer: layer, Tiles: grid.SpotsWithin(chunk, area)})
		pipe.Evaluate(chunk, jobs)
		job := &jobs[len(jobs)-1]
		for spot := range job.Tiles.All() {
			out.asked = append(out.asked, grid.TileIn(chunk, spot))
		}
		for i, in := range job.Instances {
			tile := grid.TileIn(chunk, job.Spots[i])
			out.placed[tile] = c.TileStatus{
				Tile: tile, Mesh: field.Meshes[job.Meshes[i]].Name, Ghost: job.Ghosts.Has(job.Spots[i]),
				Position: in.Position(job.Origin), Rotation: in.Quat(), Scale: float64(in.Scale),
			}
		}
		for reason, count := range job.Rejected {
			out.rejected[hexa.Reason(reason).String()] += count
		}
	}
	return out
}

func TestThePipelineAgreesWithTheReference(t *testing.T) {
	seen := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		field := drawField(t)
		reference := tileReference{Field: field, Bans: field.Bans}
		for i := range field.Layers {
			got := scatter(t, field, i)
			for _, tile := range got.asked {
				want, reason := reference.Tile(&field.Layers[i], tile)
				if status, placed := got.placed[tile]; placed != (reason == "") || placed && !sameTile(status, want) {
					t.Fatalf("got %+v, and the reference has %+v, refused by %q", status, want, reason)
				}
				got.rejected[reason]--
				seen[reason]++
			}
			for reason, surplus := range got.rejected {
				if reason != "" && surplus != 0 {
					t.Fatalf("the pipeline counts %d more for %s than the reference", surplus, reason)
				}
			}
		}
	})
	for _, reason := range []string{"", "biome", "no_mesh", "banned", "no_ground", "altitude", "slope", "room"} {
		if seen[reason] == 0 {
			t.Errorf("no field gave a tile the verdict %q", reason)
		}
	}
}

func TestDisjointBiomeBandsShareNoTileAndMissNone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		field := &hexa.Field{Seed: rapid.Int64().Draw(t, "seed"), Meshes: fieldMeshes, Biome: zones{}}
		// The value at the origin is an edge that some tile is exactly on.
		edges := []float64{0, 0, rapid.Float64Range(0.01, 0.99).Draw(t, "edge"), 1}
		zones{}.Values([]float64{0}, []float64{0}, edges[1:2])
		slices.Sort(edges)
		edges = slices.Compact(edges)
		for i := range len(edges) - 1 {
			layer := hexa.NewLayer(string(rune('a' + i)))
			layer.Biome, layer.Meshes = hexa.Range{edges[i], edges[i+1]}, []hexa.MeshChoice{{Mesh: "pine", Range: hexa.Range{0, 1}}}
			field.Layers = append(field.Layers, layer)
		}
		owners := map[hexa.Tile]int{}
		for i := range field.Layers {
			for tile := range scatter(t, field, i).placed {
				owners[tile]++
			}
		}
		for _, tile := range scatter(t, field, 0).asked {
			if owners[tile] != 1 {
				t.Fatalf("tile %v is in %d bands", tile, owners[tile])
			}
		}
	})
}

func TestANewBanChangesOnlyWhatLiesInsideIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		field, ban := drawField(t), drawBan(t, "new")
		before := scatter(t, field, 0).placed
		field.Bans = append(field.Bans, ban)
		after := scatter(t, field, 0).placed
		for tile, want := range before {
			inside := filter.BanContains(&ban, want.Position.XY())
			want.Ghost = want.Ghost || inside
			if inside && !field.Layers[0].Ghosts {
				want = c.TileStatus{}
			}
			if after[tile] != want {
				t.Fatalf("tile %v became %+v, want %+v", tile, after[tile], want)
			}
			delete(after, tile)
		}
		if len(after) > 0 {
			t.Fatalf("the ban added %v", after)
		}
	})
}

func TestASmallEditReshufflesNothingElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		field := drawField(t)
		field.Ground, field.Bans, field.Layers[0].Room = nil, nil, nil
		before, layer := scatter(t, field, 0).placed, field.Layers[0]
		var forget func(*c.TileStatus)
		switch oneOf(t, "rotate", "scale", "jitter", "layers") {
		case "rotate":
			layer.Rotate, forget = !layer.Rotate, func(s *c.TileStatus) { s.Rotation = geom.Quat{} }
		case "scale":
			layer.Scale, forget = hexa.Range{3, 4}, func(s *c.TileStatus) { s.Scale, s.Position.Z = 0, 0 }
		case "jitter":
			layer.Jitter, forget = hexa.Range{0.1, 0.2}, func(s *c.TileStatus) { s.Position.X, s.Position.Y = 0, 0 }
		default:
			forget = func(*c.TileStatus) {}
		}
		field.Layers = []hexa.Layer{drawLayer(t, "another"), layer}
		after := scatter(t, field, 1).placed
		for tile, was := range before {
			is := after[tile]
			forget(&was)
			forget(&is)
			if is != was || len(after) != len(before) {
				t.Fatalf("%+v became %+v, and %d tiles became %d", was, is, len(before), len(after))
			}
		}
	})
}
