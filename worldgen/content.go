package worldgen

import (
	"context"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/partition"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// content is a partitioned level, from its source or from a built folder.
type content struct {
	level                *components.Level
	downloads            *components.Downloads // Nil unless it is from a built folder.
	folder               *built.Folder         // The same.
	fetched              *fetchedSizes         // Nil once the geometry has been let go.
	geometry             *components.Geometry  // Nil if it was not read.
	start                geom.Vec3             // The default start, for a world with no floors to find it on.
	hasLegacyStart       bool                  // It is a folder whose start is [World.LegacyStart].
	startMarks           []geom.Vec3
	travels              []components.Travel
	warnings             []components.Warning
	instances, triangles int
	recognised           map[string]int
	sourceBounds         *geom.Box // Nil where the level's bounds serve.
	files                []string
	copyright            string
	nodePath             func(actor int) string // Nil where only the ids are known.

	// What Regenerate may use again.
	recipe  recipe
	options Options
	source  *level.Source
	actors  *level.Level
	cut     *partition.Result
	floors  *components.Floors
	// floorMap is made from the floors, or read in their place. It is nil with neither.
	floorMap func(cell int) *components.FloorMap
}

// recipe has a hash of the settings that each step of making content depends on.
type recipe struct{ source, actors, cells uint64 }

func recipeOf(c *worldfile.Config) recipe {
	cut := c.Partition
	cut.Mode = ""
	var h digest.Hasher
	var r recipe
	h.Uint(digest.JSON(c.Level), digest.JSON(append([]worldfile.Instance(nil), c.Instances...)))
	r.source = h.Sum()
	h.Uint(r.source, digest.JSON(append([]worldfile.ActorRule(nil), c.Actors...)))
	r.actors = h.Sum()
	h.Uint(r.actors, digest.JSON(cut))
	r.cells = h.Sum()
	return r
}

// serves reports whether making content for c would only give this again.
func (old *content) serves(c *worldfile.Config, o Options) bool {
	sameProxies := old.options.SkipProxies == o.SkipProxies && (o.SkipProxyParts || !old.options.SkipProxyParts)
	return old.geometry != nil && old.recipe == recipeOf(c) && sameProxies
}

func makeContent(ctx context.Context, c *worldfile.Config, o Options, old *content) (*content, error) {
	source, actors, err := old.resolve(ctx, c, o.Workers)
	if err != nil {
		return nil, err
	}
	cut, err := partition.Cut(ctx, actors, c.Partition, o.Workers)
	if err == nil && !o.SkipProxies {
		add := cut.BuildProxies
		if o.SkipProxyParts || o.NoGeometry {
			add = cut.WeighProxies
		}
		cut, err = add(ctx, o.Workers)
	}
	if err != nil {
		return nil, level.InFile(c.Source, err)
	}
	return &content{
		level:        cut.Level,
		geometry:     cut.Geometry,
		warnings:     slices.Concat(source.Warnings, cut.Warnings),
		instances:    actors.Instances,
		triangles:    actors.Triangles,
		files:        source.Files,
		copyright:    source.Copyrights.String(),
		recognised:   actors.Recognised,
		sourceBounds: actors.OtherSourceBounds(),
		nodePath:     func(actor int) string { return actors.Actors[actor].Path() },
		source:       source,
		actors:       actors,
		cut:          cut,
		fetched:      &fetchedSizes{},
		travels:      actors.Travels,
		startMarks:   actors.StartMarks,
	}, nil
}

// resolve returns the level that c names and its actors, the old ones where they still hold.
func (old *content) resolve(ctx context.Context, c *worldfile.Config, workers int) (source *level.Source, actors *level.Level, err error) {
	wanted := recipeOf(c)
	if old.actors != nil && old.recipe.actors == wanted.actors {
		return old.source, old.actors, nil
	}
	source = old.source
	if source == nil || old.recipe.source != wanted.source {
		source, err = level.Read(ctx, c)
		if err != nil {
			return nil, nil, err
		}
	}
	actors, err = source.Resolve(ctx, c.Actors, workers)
	return source, actors, err
}

// bare returns content that keeps no mesh alive, and still serves the manifest.
func (old *content) bare() *content {
	bare := &content{level: old.level, recognised: old.recognised, sourceBounds: old.sourceBounds}
	if old.nodePath != nil {
		paths := make([]string, len(old.level.Actors))
		for i := range paths {
			paths[i] = old.nodePath(i)
		}
		bare.nodePath = func(actor int) string { return paths[actor] }
	}
	return bare
}
