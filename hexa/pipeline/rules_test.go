package pipeline_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/filter"
	"github.com/staffa-sim/staffa/hexa/pipeline"
)

func TestValidateNamesTheKey(t *testing.T) {
	type field = *hexa.Field
	nan := math.NaN()
	for key, spoil := range map[string]func(field){
		"layers[0].name":               func(f field) { f.Layers[0].Name = "" },
		"layers[1].name":               func(f field) { f.Layers = append(f.Layers, f.Layers[0]) },
		"layers":                       func(f field) { f.Layers = make([]hexa.Layer, hexa.MaxLayers+1) },
		"layers[0].pattern":            func(f field) { f.Layers[0].Pattern = "round" },
		"layers[0].tile_size":          func(f field) { f.Layers[0].TileSize = nan },
		"layers[0].radius":             func(f field) { f.Layers[0].Radius = hexa.MaxRadius + 1 },
		"layers[0].biome":              func(f field) { f.Biome = nil },
		"layers[0].scale":              func(f field) { f.Layers[0].Scale = hexa.Range{2, 1} },
		"layers[0].jitter":             func(f field) { f.Layers[0].Jitter = hexa.Range{-1, 1} },
		"layers[0].altitude":           func(f field) { f.Layers[0].Altitude = &hexa.Range{nan, 1} },
		"layers[0].slope":              func(f field) { f.Layers[0].Slope = &hexa.Range{0, 91} },
		"layers[0].cull":               func(f field) { f.Layers[0].Cull = &hexa.Range{0, math.Inf(1)} },
		"layers[0].regions":            func(f field) { f.Layers[0].Regions = []string{""} },
		"layers[0].room.types":         func(f field) { f.Layers[0].Room.Types = []hexa.RoomType{"attic"} },
		"layers[0].room.wall_distance": func(f field) { f.Layers[0].Room.WallDistance = &hexa.Range{-1, 0} },
		"layers[0].meshes[0].mesh":     func(f field) { f.Layers[0].Meshes[0].Mesh = "oak" },
		"layers[0].meshes[0].range":    func(f field) { f.Layers[0].Meshes[0].Range[1] = 2 },
		"meshes[0].ground":             func(f field) { f.Meshes[0].Ground = "two_point" },
		"meshes[0].bounds":             func(f field) { f.Meshes[0].Bounds = geom.EmptyBox() },
		"meshes[0].max_drop":           func(f field) { f.Meshes[0].MaxDrop = -1 },
		"meshes[0].sink_percent":       func(f field) { f.Meshes[0].SinkPercent = 101 },
		"rooms[0].rect":                func(f field) { f.Rooms[0].Rect = [4]float64{5, 0, 0, 5} },
		"rooms[0].type":                func(f field) { f.Rooms[0].Type = "" },
		"rooms[0].wall_thickness":      func(f field) { f.Rooms[0].WallThickness = -1 },
		"bans[0].radius":               func(f field) { f.Bans[0].Radius = 0 },
		"bans[0].center":               func(f field) { f.Bans[0].Center.Y = nan },
		"bans[0].width":                func(f field) { f.Bans[0].Width = 1 },
		"bans[0].polygon":              func(f field) { f.Bans[0].Polygon = make([]geom.Vec2, 3) },
		"bans[1].path":                 func(f field) { f.Bans[1].Path = f.Bans[1].Path[:1] },
		"bans[1].name":                 func(f field) { f.Bans[1].Name = "camp" },
	} {
		f := busy()
		spoil(f)
		_, err := pipeline.New(f)
		if rule, ok := errors.AsType[*hexa.RuleError](err); !ok || rule.Key != key {
			t.Errorf("spoiling %s gave %v", key, err)
		}
	}
}

func TestBanShapes(t *testing.T) {
	for _, c := range []struct {
		ban             hexa.Ban
		inside, outside []geom.Vec2
	}{
		{hexa.Ban{Center: xy(1, 1), Radius: 5}, []geom.Vec2{xy(1, 1), xy(4, 5)}, []geom.Vec2{xy(4, 5.01)}},
		{hexa.Ban{Path: []geom.Vec2{{}, {}, {X: 10}}, Width: 2}, []geom.Vec2{xy(5, 1), xy(11, 0)}, []geom.Vec2{xy(5, 1.01), xy(11, 1)}},
		{hexa.Ban{Polygon: []geom.Vec2{{}, {X: 4}, xy(4, 4), xy(2, 1), {Y: 4}}}, []geom.Vec2{xy(1, 1), xy(3.9, 3)}, []geom.Vec2{xy(2, 2), xy(-1, 1)}},
	} {
		for _, point := range slices.Concat(c.inside, c.outside) {
			if want := slices.Contains(c.inside, point); filter.BanContains(&c.ban, point) != want || want && !filter.BanBounds(&c.ban).Contains(point) {
				t.Errorf("%+v is wrong about %v", c.ban, point)
			}
		}
	}
}

func TestHiddenMeshes(t *testing.T) {
	var layer hexa.Layer
	for _, r := range []hexa.Range{{0, 0.25}, {0.25, 0.5}, {0.125, 0.375}, {0.375, 0.875}, {0.875, 1}} {
		layer.Meshes = append(layer.Meshes, hexa.MeshChoice{Range: r})
	}
	if got, want := layer.HiddenMeshes(), []hexa.HiddenMesh{{Choice: 2, By: 0, Share: 1}, {Choice: 3, By: 1, Share: 0.25}}; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
