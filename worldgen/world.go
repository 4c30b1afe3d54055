package worldgen

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/loadtimes"
	"github.com/staffa-sim/staffa/worldgen/internal/land/field"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/partition"
	"github.com/staffa-sim/staffa/worldgen/internal/level/spawn"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Options leave out what a caller does not need. The zero value makes everything.
type Options struct {
	Workers int // 0 is one for each core.
	// SkipProxies leaves every cell without a proxy.
	SkipProxies bool
	// SkipProxyParts keeps the proxies' sizes, which are all that a kernel needs, and not their meshes and atlases.
	SkipProxyParts bool
	// SkipFloors leaves Floors nil. Start is then pawn.start, a built folder's, or the origin.
	SkipFloors bool
	// NoGeometry leaves Geometry and Floors nil, for a game that moves its own
	// pawn. Of a built folder it then reads no cell's package, unless the terrain or a layer stands on the level.
	NoGeometry bool
}

// World is what a kernel starts from, and what that was made of. Treat it as
// read-only; it is then safe for concurrent use.
type World struct {
	*components.World
	Config   *worldfile.Config
	Warnings []components.Warning
	// Instances and Triangles are the source's, before any split or rule.
	Instances, Triangles int
	Files                []string             // Every file read, world files too.
	Geometry             *components.Geometry // Nil with NoGeometry.
	Props                []*geom.Mesh         // Parallel to Field.Meshes.
	// PropColliders are parallel to Props: the meshes and hulls that each one's file marks as its collision.
	PropColliders [][]geom.Collider
	// Travels bound the motion of the animated actors, in the order of the actors.
	Travels []components.Travel
	// LevelCopyright and PropsCopyright are the notices in the glTF files, which packages and exports keep.
	LevelCopyright, PropsCopyright string

	content   *content
	fieldHash uint64
}

// Open reads a world file, a level or a built folder, and generates its world.
// The path "" is the demo. Sets change keys of the world file, as KEY=VALUE.
func Open(ctx context.Context, path string, o Options, sets ...string) (*World, error) {
	return OpenFS(ctx, nil, path, o, sets...)
}

// OpenFS is [Open] in a file system, such as an embed.FS. The world is the same as from
// the disk. Every file that it names must lie inside fsys, which needs no more than Open,
// and must be safe for concurrent use. A nil fsys is the disk.
func OpenFS(ctx context.Context, fsys fs.FS, path string, o Options, sets ...string) (*World, error) {
	c, err := worldfile.ReadFS(fsys, path, sets...)
	if err != nil {
		return nil, err
	}
	w, err := Generate(ctx, c, o)
	if err == nil {
		w.Source.Sets = sets
	}
	return w, err
}

// Generate makes the world that c describes, and keeps c. It reads from c.FS if that is set.
func Generate(ctx context.Context, c *worldfile.Config, o Options) (*World, error) {
	return generate(ctx, c, o, &content{})
}

// Regenerate is [Generate], but quicker. It reads no level file again while level
// and instances are as they were, and keeps the cells and proxies while actors and
// partition are too. To pick up a changed file, call Generate. It keeps the
// filters of [World.WithFilters].
func (w *World) Regenerate(ctx context.Context, c *worldfile.Config, o Options) (*World, error) {
	again, err := generate(ctx, c, o, cmp.Or(w.content, &content{}))
	if err != nil {
		return nil, err
	}
	return again.WithFilters(w.filters()...)
}

func generate(ctx context.Context, c *worldfile.Config, o Options, old *content) (*World, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	if old.serves(c, o) {
		return assemble(c, o, old)
	}
	if (text.Files{FS: c.FS}).IsFolder(c.Source, built.WorldName) {
		return openBuilt(ctx, c, o)
	}
	made, err := makeContent(ctx, c, o, old)
	if err != nil {
		return nil, err
	}
	return assemble(c, o, made)
}

// assemble puts a partitioned level together with the rest of a world file.
func assemble(c *worldfile.Config, o Options, from *content) (*World, error) {
	content := *from
	content.recipe, content.options = recipeOf(c), o
	if content.floors == nil && content.geometry != nil && (!o.SkipFloors || c.Terrain.Level || floor.Needed(c.Layers)) {
		content.floors = partition.Floors(content.geometry)
	}
	// A built folder keeps its own maps, so that the guard acts alike with and without its geometry.
	if content.floorMap == nil && content.floors != nil {
		content.floorMap = floor.Maps(content.floors, content.level)
	}
	var scene *geom.Scene
	if content.floors != nil {
		scene = content.floors.Scene
	}
	ground, err := field.Build(c, scene, content.level.Bounds)
	if err != nil {
		return nil, err
	}
	if floor.Needed(c.Layers) {
		ground.AddLevel(floor.ForLayers(content.floors, content.level, &c.Pawn.Body))
	}
	w := &World{
		World: &components.World{
			Source:    components.Source{Path: c.Source},
			Seed:      c.Seed,
			TickRate:  c.TickRate,
			Mode:      c.Partition.Mode,
			Streaming: c.Streaming,
			Disk:      c.Disk,
			Body:      c.Pawn.Body,
			Level:     content.level,
			Downloads: content.downloads,
			Terrain:   ground.Terrain,
			Field:     ground.Field,
			Classify:  spawn.Classifier(level.SpawnRules(c.Actors)),
		},
		Config:         c,
		Warnings:       slices.Concat(content.warnings, ground.Warnings),
		Instances:      content.instances,
		Triangles:      content.triangles,
		Files:          distinct(slices.Concat(c.Files, content.files, ground.Files)),
		Geometry:       content.geometry,
		Props:          ground.Props,
		PropColliders:  ground.Colliders,
		LevelCopyright: content.copyright,
		PropsCopyright: ground.Copyrights.String(),
		Travels:        content.travels,
		content:        &content,
		fieldHash:      ground.Hash,
	}
	w.FloorMap = content.floorMap
	if !o.SkipFloors {
		w.Floors = content.floors
	}
	if profile := c.Disk.Profile; profile != "" {
		w.LoadTimes, err = loadtimes.Read(text.Files{FS: c.FS}, profile)
		if err != nil {
			return nil, fmt.Errorf("disk.profile: %w", err)
		}
		w.Disk.Profile = ""
		w.Files = append(w.Files, profile)
	}

	w.Start = w.start()
	if o.NoGeometry {
		if w.Floors != nil {
			w.FloorMap = madeNow(w.FloorMap, len(w.Level.Cells))
		}
		w.Geometry, w.Floors = nil, nil
		w.content = content.bare()

	}
	if err := w.Validate(); err != nil {
		return nil, level.InFile(c.Source, err)
	}
	return w, nil
}

func init() {
	partition.Of = func(world any) *partition.Result { return world.(*World).content.cut }
}

// madeNow makes every floor map, so that the meshes can be freed.
func madeNow(lazy func(cell int) *components.FloorMap, cells int) func(cell int) *components.FloorMap {
	maps := make([]*components.FloorMap, cells)
	for i := range maps {
		maps[i] = lazy(i)
	}
	return func(cell int) *components.FloorMap { return maps[cell] }
}

func distinct(files []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(files, func(file string) bool {
		repeated := seen[file]
		seen[file] = true
		return repeated
	})
}
