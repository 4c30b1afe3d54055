package built

import (
	"encoding/binary"
	"encoding/json"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/setting"
	"github.com/staffa-sim/staffa/worldgen/internal/base/samples"
	"github.com/staffa-sim/staffa/worldgen/internal/land/biome"
	"github.com/staffa-sim/staffa/worldgen/internal/land/terrain"
	"github.com/staffa-sim/staffa/worldgen/internal/level/spawn"
	"github.com/staffa-sim/staffa/worldgen/noise"
)

// The files of the settings that a kernel runs by, and of a heightmap's samples:
// 16 bits each or floats, little-endian, from the north-west.
const (
	RuntimeName = "runtime.json"
	HeightsName = "heights.bin"
)

// Runtime is the content of runtime.json: a world but for its level, with nothing left to read or to generate.
type Runtime struct {
	Seed int64 `json:"seed"`
	setting.Open
	LoadTimes *components.LoadTimes `json:"load_times,omitzero"`
	Rules     []spawn.Rule          `json:"rules"`
	Terrain   Terrain               `json:"terrain"`
	Biome     biome.Recipe          `json:"biome"`
	Rooms     []hexa.Room           `json:"rooms"`
	Meshes    []Mesh                `json:"meshes"`
	Layers    []hexa.Layer          `json:"layers"`
	Bans      []hexa.Ban            `json:"bans"`
	Masks     []Mask                `json:"masks,omitempty"`
	Solids    []Solid               `json:"solids,omitempty"`
}

// Mesh is a [hexa.Mesh].
type Mesh struct {
	Name        string         `json:"name"`
	Bounds      geom.Box       `json:"bounds"`
	Ground      hexa.Grounding `json:"ground"`
	SinkPercent float64        `json:"sink_percent"`
	MaxDrop     float64        `json:"max_drop,omitzero"`
	AnyDrop     bool           `json:"any_drop,omitzero"`
}

// Terrain has at most one field set.
type Terrain struct {
	Flat      *float64   `json:"flat,omitzero"`
	Noise     *Noise     `json:"noise,omitzero"`
	Heightmap *Heightmap `json:"heightmap,omitzero"`
	Level     bool       `json:"level,omitzero"`
}

// Noise is as in the world file.
type Noise struct {
	Seed      int64   `json:"seed"`
	Frequency float64 `json:"frequency"`
	Octaves   int     `json:"octaves"`
	Amplitude float64 `json:"amplitude"`
}

// Heightmap places the samples of heights.bin.
type Heightmap struct {
	Width   int        `json:"width"`
	Height  int        `json:"height"`
	Top     uint16     `json:"top"`
	Voids   bool       `json:"voids,omitzero"`  // A sample of 0 is no ground.
	Floats  bool       `json:"floats,omitzero"` // The samples are 32-bit floats.
	Origin  geom.Vec2  `json:"origin"`
	Spacing float64    `json:"spacing"`
	Range   hexa.Range `json:"range"`
	// EastSpacing is between columns, where that differs from Spacing.
	EastSpacing float64 `json:"east_spacing,omitzero"`
}

// EncodeHeights returns heights.bin, and how to place it.
func EncodeHeights(h *terrain.Heightmap) ([]byte, *Heightmap) {
	m := h.Map
	return appendSamples(nil, m), &Heightmap{
		Width: m.Width, Height: m.Height, Top: m.Top, Voids: m.SRTM, Floats: m.Floats != nil,
		Origin: h.Origin, Spacing: h.Spacing, Range: h.Range, EastSpacing: h.EastSpacing,
	}
}

func appendSamples(data []byte, m *samples.Map) []byte {
	data, _ = binary.Append(data, binary.LittleEndian, m.Samples) // This type always encodes.
	data, _ = binary.Append(data, binary.LittleEndian, m.Floats)  // A map has one or the other.
	return data
}

// RuntimeWorld returns the world of a folder, from its own files alone, with some keys changed.
func (f *Folder) RuntimeWorld(withFloors bool, sets []string) (*components.World, error) {
	data, err := f.Read(f.Runtime)
	if err != nil {
		return nil, err
	}
	var r Runtime
	if json.Unmarshal(data, &r) != nil || len(r.Meshes) != len(f.Props) {
		return nil, f.Mismatch(RuntimeName)
	}
	if err := r.Set(sets...); err != nil {
		return nil, err
	}
	if setting.GivesDiskSpeed(sets) {
		r.LoadTimes = nil
	}
	w := r.world()
	var sound bool
	w.Field.Collision, sound = r.collision()
	if !sound {
		return nil, f.Mismatch(RuntimeName)
	}
	w.Downloads = f.Downloads()
	w.Level, err = f.Level()
	if err != nil {
		return nil, err
	}
	w.FloorMap, err = f.FloorMap()
	if err != nil {
		return nil, err
	}
	w.Field.Masks, err = f.masks(&r)
	if err != nil {
		return nil, err
	}
	w.Terrain, err = f.ground(&r.Terrain)
	if err != nil {
		return nil, err
	}
	w.Field.Ground = w.Terrain
	if withFloors || r.Terrain.Level || floor.Needed(r.Layers) {
		floors, err := f.ReadCollision(w.Level)
		if err != nil {
			return nil, err
		}
		if r.Terrain.Level {
			w.Field.Ground = &terrain.Level{Scene: floors.Scene, Bounds: w.Level.Bounds}
		}
		if floor.Needed(r.Layers) {
			w.Field.Level = floor.ForLayers(floors, w.Level, &w.Body)
		}
		if withFloors {
			w.Floors = floors
		}
	}
	return w, w.Validate()
}

func (r *Runtime) world() *components.World {
	field := &hexa.Field{Seed: r.Seed, Layers: r.Layers, Bans: r.Bans, Rooms: r.Rooms, Biome: r.Biome.Biome()}
	for _, mesh := range r.Meshes {
		field.Meshes = append(field.Meshes, hexa.Mesh(mesh))
	}
	return &components.World{
		Seed:      r.Seed,
		TickRate:  r.TickRate,
		Mode:      r.Partition.Mode,
		Streaming: r.Streaming,
		Disk:      r.Disk,
		LoadTimes: r.LoadTimes,
		Body:      r.Pawn.Body,
		Start:     r.Pawn.Start,
		Field:     field,
		Classify:  spawn.Classifier(r.Rules),
	}
}

func (f *Folder) ground(t *Terrain) (ground hexa.Ground, err error) {
	switch {
	case t.Flat != nil:
		ground = terrain.Flat(*t.Flat)
	case t.Noise != nil:
		n := t.Noise
		octaves := noise.Octaves{Frequency: n.Frequency, Count: n.Octaves}
		ground = &terrain.Noise{Source: noise.New(n.Seed), Octaves: octaves, Amplitude: n.Amplitude}
	case t.Heightmap != nil:
		ground, err = f.heightmap(t.Heightmap)
	}
	return ground, err
}

func (f *Folder) heightmap(h *Heightmap) (hexa.Ground, error) {
	data, err := f.Read(f.Heights)
	if err != nil {
		return nil, err
	}
	ground, fits := decodeHeights(data, h)
	if !fits {
		return nil, f.Mismatch(HeightsName)
	}
	return ground, nil
}

func decodeHeights(data []byte, h *Heightmap) (_ *terrain.Heightmap, fits bool) {
	m := &samples.Map{Width: h.Width, Height: h.Height, Top: h.Top, SRTM: h.Voids}
	fits = decodeSamples(data, m, h.Floats)
	return &terrain.Heightmap{Map: m, Origin: h.Origin, Spacing: h.Spacing, Range: h.Range, EastSpacing: h.EastSpacing}, fits
}

// decodeSamples fills a map that has its size from the start of data, if that is long enough.
func decodeSamples(data []byte, m *samples.Map, floats bool) bool {
	if min(m.Width, m.Height) < 1 || len(data)/2/m.Width < m.Height {
		return false
	}
	var err error
	if floats {
		m.Floats = make([]float32, m.Width*m.Height)
		_, err = binary.Decode(data, binary.LittleEndian, m.Floats)
	} else {
		m.Samples = make([]uint16, m.Width*m.Height)
		_, err = binary.Decode(data, binary.LittleEndian, m.Samples)
	}
	return err == nil
}
