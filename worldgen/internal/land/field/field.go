// Package field assembles what the hex layers stand on: terrain, biome, rooms and props.
package field

import (
	"encoding/binary"
	"fmt"
	"slices"
	"unicode"

	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/generate/rooms"
	"github.com/staffa-sim/staffa/worldgen/internal/land/biome"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/role"
	"github.com/staffa-sim/staffa/worldgen/noise"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Result is a world's hex layers, ready to run.
type Result struct {
	Field      *hexa.Field       // Never nil.
	Terrain    hexa.Ground       // Nil unless the world file names flat, noise or heightmap terrain.
	Props      []*geom.Mesh      // Parallel to Field.Meshes.
	Colliders  [][]geom.Collider // Those of each prop.
	Warnings   []components.Warning
	Files      []string        // Every file read.
	Copyrights gltf.Copyrights // Of the props.
	Hash       uint64          // Of the heights and shapes that those files hold.
}

type builder struct {
	conventions role.Options
	Result
	from    text.Files
	content xxh3.Hasher
}

// Build reads and makes all that a world file's layers need. Level, which may
// be nil, is the solid geometry for terrain.level, and bounds is a box round it.
func Build(c *worldfile.Config, level *geom.Scene, bounds geom.Box) (*Result, error) {
	b := &builder{from: text.Files{FS: c.FS}, conventions: role.Options(c.Level.Conventions)}
	b.Field = &hexa.Field{Seed: c.Seed, Layers: c.Layers, Bans: c.Bans, Rooms: c.Rooms.List, Biome: newBiome(c)}
	if err := b.addTerrain(&c.Terrain, level, bounds); err != nil {
		return nil, err
	}
	if err := b.addMasks(c.Terrain.Heightmap); err != nil {
		return nil, err
	}
	if err := b.addProps(c.Meshes); err != nil {
		return nil, err
	}
	if err := b.addRooms(c.Rooms.Generate); err != nil {
		return nil, inFile(c, err)
	}
	for i := range c.Layers {
		b.checkName(c.Layers[i].Name)
		b.checkLayer(&c.Layers[i])
	}
	result := b.Result
	result.Hash = b.content.Sum64()
	return &result, nil
}

func inFile(c *worldfile.Config, err error) error {
	if c.Source == "" {
		return err
	}
	return fmt.Errorf("%s: %w", c.Source, err)
}

func newBiome(c *worldfile.Config) hexa.Biome {
	seed := c.Seed
	if c.Biome.Seed != nil {
		seed = *c.Biome.Seed
	}
	return biome.New(seed, noise.Octaves{Frequency: c.Biome.Frequency, Count: c.Biome.Octaves}, c.Biome.Equalize)
}

func (b *builder) addRooms(wanted *worldfile.GenerateRooms) error {
	if wanted == nil {
		return nil
	}
	generated, err := rooms.Generate(b.Field.Seed, wanted.Count, wanted.Area)
	b.Field.Rooms = slices.Concat(b.Field.Rooms, generated)
	return err
}

// checkName warns of a character that reshuffles a layer although nobody can see it.
func (b *builder) checkName(name string) {
	for _, r := range name {
		if r != ' ' && unicode.In(r, unicode.White_Space, unicode.Cf) {
			b.warn("invisible-character", "layer %q has %U in its name, so it is placed differently from a name that looks the same; type the name again, unless you meant it", name, r)
			return
		}
	}
}

func (b *builder) warn(kind, format string, args ...any) {
	b.Warnings = append(b.Warnings, components.Warning{Kind: kind, Message: fmt.Sprintf(format, args...)})
}

// hashNumbers adds a slice of fixed-size numbers to the content hash, a part at a time.
func hashNumbers[T uint16 | uint32 | float32 | float64 | [3]float32](content *xxh3.Hasher, numbers []T) {
	buffer := binary.LittleEndian.AppendUint64(nil, uint64(len(numbers)))
	for part := range slices.Chunk(numbers, 1<<14) {
		buffer, _ = binary.Append(buffer, binary.LittleEndian, part) // These types always encode.
		_, _ = content.Write(buffer)
		buffer = buffer[:0]
	}
}
