package tests

import (
	"math"

	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/noise"
)

// scalarScatter is the baseline: the pinned workload as a careful programmer
// would write it without columns. It has one entity a tile and a map of the
// live ones, takes the biome once a tile, and computes only what is new. It uses
// the kernel's draws and as few ground samples, so it places the same tiles.
type scalarScatter struct {
	*scalarRules
	store  *ecs.World
	props  *ecs.Map[scalarProp]
	live   []map[hexa.Tile]ecs.Entity // By layer.
	center *hexa.Tile                 // Of the last pass.
}

type scalarProp struct {
	tile     hexa.Tile
	position geom.Vec3
	rotation [4]float32
	scale    float32
}

// scalarRules is what every run shares, as kernels share a world.
type scalarRules struct {
	layers                      []hexa.Layer
	keys                        []uint64
	steepest                    []float64 // Squared gradients.
	biome, terrain              *noise.Noise
	biomeOctaves, groundOctaves noise.Octaves
	amplitude                   float64
}

func newScalarRules(world *worldgen.World) *scalarRules {
	config, ground := world.Config, world.Config.Terrain.Noise
	rules := &scalarRules{
		layers: world.Field.Layers, biome: noise.New(world.Seed), terrain: noise.New(ground.Seed), amplitude: ground.Amplitude,
		biomeOctaves:  noise.Octaves{Frequency: config.Biome.Frequency, Count: config.Biome.Octaves},
		groundOctaves: noise.Octaves{Frequency: ground.Frequency, Count: ground.Octaves},
	}
	for _, layer := range rules.layers {
		tan := math.Tan(geom.Radians(layer.Slope[1]))
		rules.keys, rules.steepest = append(rules.keys, draw.Key(uint64(world.Seed), draw.Name(layer.Name))), append(rules.steepest, tan*tan)
	}
	return rules
}

func newScalarScatter(rules *scalarRules) *scalarScatter {
	s := &scalarScatter{scalarRules: rules, store: ecs.NewWorld()}
	s.props = ecs.NewMap[scalarProp](s.store)
	for range rules.layers {
		s.live = append(s.live, map[hexa.Tile]ecs.Entity{})
	}
	return s
}

func (s *scalarScatter) pass(at geom.Vec2) {
	grid, radius := s.layers[0].Grid(), s.layers[0].Radius
	center, n := grid.TileAt(at), int32(radius)
	for _, live := range s.live {
		for tile, entity := range live {
			if grid.Distance(tile, center) > radius {
				s.store.Remove(entity)
				delete(live, tile)
			}
		}
	}
	for r := -n; r <= n; r++ {
		for q := max(-n, -n-r); q <= min(n, n-r); q++ {
			if tile := (hexa.Tile{Q: center.Q + q, R: center.R + r}); s.center == nil || grid.Distance(tile, *s.center) > radius {
				s.visit(tile, grid.Center(tile))
			}
		}
	}
	s.center = &center
}

func (s *scalarScatter) visit(tile hexa.Tile, center geom.Vec2) {
	biome := noise.Normalize(s.biome.Sum(s.biomeOctaves, center.X, center.Y))
	for i := range s.layers {
		if band := s.layers[i].Biome; biome >= band[0] && (biome < band[1] || band[1] == 1) {
			s.place(i, tile, center)
		}
	}
}

func (s *scalarScatter) height(x, y float64) float64 {
	return s.amplitude * s.terrain.Sum(s.groundOctaves, x, y)
}

func (s *scalarScatter) place(index int, tile hexa.Tile, center geom.Vec2) {
	const golden, step = 0x9e3779b97f4a7c15, 0.125
	layer := &s.layers[index]
	key := draw.Mix(s.keys[index] + (uint64(tile.R)<<32+uint64(tile.Q))*golden)
	if draw.Unit(key) >= layer.Meshes[0].Range[1] {
		return
	}
	form := draw.Mix(key + golden)
	share := func(first, bits int) float64 { return float64(int64(form>>first&(1<<bits-1))) / float64(int(1)<<bits) }
	length := layer.TileSize * (layer.Jitter[0] + (layer.Jitter[1]-layer.Jitter[0])*share(24, 20))
	sin, cos := math.Sincos(2 * math.Pi * share(0, 12))
	x, y := center.X+length*cos, center.Y+length*sin
	z := s.height(x, y)
	if z < layer.Altitude[0] || z > layer.Altitude[1] {
		return
	}
	if east, north := (s.height(x+step, y)-z)/step, (s.height(x, y+step)-z)/step; east*east+north*north > s.steepest[index] {
		return
	}
	sin, cos = math.Sincos(math.Pi * share(12, 11))
	scale := layer.Scale[0] + (layer.Scale[1]-layer.Scale[0])*share(44, 20)
	s.live[index][tile] = s.props.New(scalarProp{tile, geom.Vec3{X: x, Y: y, Z: z}, [4]float32{2: float32(sin), 3: float32(cos)}, float32(scale)})
}
