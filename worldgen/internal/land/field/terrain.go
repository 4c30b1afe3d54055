package field

import (
	"fmt"
	"math"
	"path/filepath"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/heightmap"
	"github.com/staffa-sim/staffa/worldgen/internal/land/terrain"
	"github.com/staffa-sim/staffa/worldgen/noise"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func (b *builder) addTerrain(t *worldfile.Terrain, level *geom.Scene, bounds geom.Box) error {
	switch {
	case t.Level:
		if level == nil || len(level.Placements()) == 0 {
			b.warn("no-ground", "terrain.level is set, but there is no solid geometry, so nothing will be placed; name a level or another terrain")
		}
		// The level is a floor only where it is loaded, so it is not Terrain.
		b.Field.Ground = &terrain.Level{Scene: level, Bounds: bounds}
		return nil
	case t.Heightmap != nil:
		ground, err := b.readHeightmap(t.Heightmap)
		if err != nil {
			return fmt.Errorf("terrain.heightmap: %w", err)
		}
		b.Terrain = ground
	case t.Noise != nil:
		octaves := noise.Octaves{Frequency: t.Noise.Frequency, Count: t.Noise.Octaves}
		b.Terrain = &terrain.Noise{Source: noise.New(t.Noise.Seed), Octaves: octaves, Amplitude: t.Noise.Amplitude}
	case t.Flat != nil:
		b.Terrain = terrain.Flat(*t.Flat)
	}
	b.Field.Ground = b.Terrain
	return nil
}

func (b *builder) readHeightmap(h *worldfile.Heightmap) (*terrain.Heightmap, error) {
	layout := heightmap.Layout{Size: h.Size, ByteOrder: h.ByteOrder, Format: h.Format, Flip: h.Flip, Mirror: h.Engine == "unity"}
	m, err := heightmap.Read(b.from, h.File, layout)
	if err != nil {
		return nil, err
	}
	size := geom.Vec2{X: float64(m.Width - 1), Y: float64(m.Height - 1)}.Scale(h.Spacing)
	ground := &terrain.Heightmap{Map: m, Origin: southWest(h, size), Spacing: h.Spacing, Range: heightRange(h, m)}
	b.Files = append(b.Files, h.File)
	b.hashMap(m)
	b.checkHeightmap(h, ground)
	return ground, nil
}

func (b *builder) hashMap(m *heightmap.Map) {
	hashNumbers(&b.content, []uint32{uint32(m.Width), uint32(m.Top)})
	if m.Floats != nil {
		hashNumbers(&b.content, m.Floats)
	} else {
		hashNumbers(&b.content, m.Samples)
	}
}

// southWest returns that corner of a heightmap. With an engine, the origin is the terrain's position on that engine's two ground axes.
func southWest(h *worldfile.Heightmap, size geom.Vec2) geom.Vec2 {
	switch o := h.Origin; h.Engine {
	case "unity": // A Terrain reaches along +X and +Z, which are our west and south.
		return geom.Vec2{X: -o.X - size.X, Y: -o.Y - size.Y}
	case "unreal": // A Landscape reaches along +X and +Y, which are our east and south.
		return geom.Vec2{X: o.X, Y: -o.Y - size.Y}
	case "godot": // A HeightMapShape3D is centred, and +Z is our south.
		return geom.Vec2{X: o.X, Y: -o.Y}.Sub(size.Scale(0.5))
	}
	return h.Origin
}

func heightRange(h *worldfile.Heightmap, m *heightmap.Map) hexa.Range {
	switch {
	case h.Range != nil:
		return *h.Range
	case m.Floats != nil:
		return hexa.Range{0, 1}
	case m.Signed:
		return hexa.Range{math.MinInt16, math.MaxInt16}
	case h.Engine == "unity": // A new Terrain is 600 m high, in 65536 steps.
		return hexa.Range{0, 600 * math.MaxUint16 / 65536.0}
	case h.Engine == "unreal": // At a new Landscape's scale, a step is 1/128 m.
		return hexa.Range{math.MinInt16 / 128.0, math.MaxInt16 / 128.0}
	}
	return hexa.Range{0, 100}
}

func (b *builder) checkHeightmap(h *worldfile.Heightmap, ground *terrain.Heightmap) {
	name, m := filepath.Base(h.File), ground.Map
	if bits := heightmap.UsedBits(m); bits < 16 {
		step := math.Abs(ground.Range[1]-ground.Range[0]) / float64(int(1)<<bits-1)
		b.warn("heightmap-steps", "%s holds %d-bit heights, so the ground rises in steps of %.3g m and slopes are terraced; export it at 16 bits", name, bits, step)
	}
	if m.Floats != nil && m.Bits == 16 {
		b.warn("heightmap-steps", "%s holds half floats, so its highest ground rises in steps of about a thousandth of its height, and slopes are terraced; export it with 32-bit floats", name)
	}
	if m.Coloured {
		b.warn("heightmap-colour", "%s is in colour, and only its red is read; export it as greyscale", name)
	}
	if m.Raw && heightmap.LooksSwapped(m) {
		b.warn("heightmap-byte-order", "%s would be far smoother in the other byte order; check terrain.heightmap.byte_order (little or big)", name)
	} else if m.Raw && h.Format == "" && heightmap.LooksSigned(m) {
		b.warn("heightmap-signed", "%s leaps between its lowest and highest values, as signed heights do when read as unsigned; set terrain.heightmap.format to s16, or to u16 if the leaps are meant", name)
	}
	if h.Range == nil && heightmap.LooksNormalized(m) {
		b.warn("heightmap-range", "every value of %s is from 0 to 1, and is read as metres; set terrain.heightmap.range to the heights of 0 and 1", name)
	}
	if m.SRTM && ground.Spacing == 1 {
		const metresPerDegree = 111_320
		b.warn("heightmap-spacing", "the samples of %s are about %d m apart from north to south, not 1 m; set terrain.heightmap.spacing", name, metresPerDegree/(m.Height-1))
	}
}
