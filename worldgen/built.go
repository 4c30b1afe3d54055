package worldgen

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/disk"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/packages"
	"github.com/staffa-sim/staffa/worldgen/internal/level/manifest"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// openBuilt makes the world of a built folder, without the level that it was built from.
func openBuilt(ctx context.Context, c *worldfile.Config, o Options) (*World, error) {
	from := text.Files{FS: c.FS}
	folder, err := disk.Open(from, c.Source)
	if err != nil {
		return nil, err
	}
	if !wasCutBy(folder, c) {
		return cutAgain(ctx, c, o)
	}
	needsGeometry := !o.NoGeometry || c.Terrain.Level || floor.Needed(c.Layers)
	made, err := readContent(ctx, folder, o, needsGeometry)
	if err != nil {
		return nil, err
	}
	root, err := from.Abs(c.Source)
	if err != nil {
		return nil, err
	}
	files := []built.File{folder.Actors}
	if needsGeometry {
		files = folder.Files()
	}
	for _, file := range append(files, built.File{Path: built.DescriptorName}) {
		made.files = append(made.files, filepath.Join(root, filepath.FromSlash(file.Path)))
	}
	w, err := assemble(c, o, made)
	if err != nil {
		return nil, err
	}
	// The report has the warnings of the terrain and the props, which have just been found again.
	isReported := func(found components.Warning) bool {
		return slices.ContainsFunc(made.warnings, func(reported components.Warning) bool {
			return reported.Kind == found.Kind && reported.Actor == found.Actor
		})
	}
	fresh := slices.DeleteFunc(w.Warnings[len(made.warnings):], isReported)
	w.Warnings = slices.Concat(made.warnings, fresh)
	return w, nil
}

// wasCutBy reports whether a folder's cells are those that some settings make.
func wasCutBy(folder *built.Folder, c *worldfile.Config) bool {
	hash := level.SettingsHash(c)
	if hash == uint64(folder.Settings.Hash) {
		return true
	}
	// Another release may have made the stored hash. The folder's world.yaml then tells, if nobody has edited it.
	if _, err := folder.Read(folder.World); err != nil {
		return false
	}
	stored, err := worldfile.ReadFS(c.FS, c.Source)
	return err == nil && hash == level.SettingsHash(stored)
}

func readContent(ctx context.Context, folder *built.Folder, o Options, needsGeometry bool) (*content, error) {
	l, err := folder.Level()
	if err != nil {
		return nil, err
	}
	made := &content{
		level:          l,
		downloads:      folder.Downloads(),
		folder:         folder,
		fetched:        &fetchedSizes{},
		start:          folder.Start,
		startMarks:     folder.StartMarks,
		hasLegacyStart: folder.Version < 3,
		copyright:      folder.Copyright,
		warnings:       folder.Report.Warnings,
		instances:      folder.Report.Instances,
		triangles:      folder.Report.Triangles,
		recognised:     folder.Report.Recognised,
		sourceBounds:   folder.Report.Bounds,
	}
	if needsGeometry {
		if err := folder.CheckRuntime(); err != nil {
			return nil, err
		}
		made.nodePath, err = readNodePaths(folder, l)
		if err != nil {
			return nil, err
		}
		made.geometry, err = readGeometry(ctx, folder, l, o)
		if err != nil {
			return nil, err
		}
	}
	// Only the packages of an older folder say what moves, and a game without geometry must not wait for them.
	if folder.Version >= 3 || !o.NoGeometry {
		made.travels, err = packages.ReadTravels(folder, l)
		if err != nil {
			return nil, err
		}
	}
	made.floorMap, err = folder.FloorMap()
	return made, err
}

// cutAgain serves settings that the folder's cells do not fit, from the level itself.
func cutAgain(ctx context.Context, c *worldfile.Config, o Options) (*World, error) {
	differs := c.Source + " was built with other settings under level, instances, actors or partition"
	if o.NoGeometry {
		return nil, fmt.Errorf("%s; build it again with these", differs)
	}
	err := disk.CheckWhole(text.Files{FS: c.FS}, c.Level.File)
	var made *content
	if err == nil {
		made, err = makeContent(ctx, c, o, &content{})
	}
	if err != nil {
		return nil, fmt.Errorf("%s, which need its source: %w", differs, err)
	}
	made.warnings = append(made.warnings, components.Warning{
		Kind:    "descriptor-out-of-date",
		Message: differs + ", so its source is used; build it again to keep them",
	})
	return assemble(c, o, made)
}

func readGeometry(ctx context.Context, folder *built.Folder, l *components.Level, o Options) (*components.Geometry, error) {
	library := packages.NewLibrary(folder)
	cells := len(folder.Cells)
	g := &components.Geometry{Cells: make([][]components.Part, cells), ProxyParts: make([][][]geom.Placement, cells)}
	err := parallel.For(ctx, o.Workers, cells+1, func(_, i int) (err error) {
		if i == cells {
			g.Persistent, err = library.Parts(&folder.Persistent, l.Persistent.Actors)
			return err
		}
		g.Cells[i], err = library.Parts(&folder.Cells[i], l.Cells[i].Actors)
		if err == nil && !o.SkipProxies && !o.SkipProxyParts {
			g.ProxyParts[i], err = library.Proxies(&folder.Cells[i])
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if folder.Version == 1 {
		packages.FlagActors(l, g)
	}
	return g, nil
}

// readNodePaths knows the managed actors, which are all that a manifest asks for.
func readNodePaths(folder *built.Folder, l *components.Level) (func(actor int) string, error) {
	m, err := manifest.Read(folder)
	if err != nil {
		return nil, err
	}
	paths := map[string]string{}
	for i := range m.Entries {
		entry := &m.Entries[i]
		paths[entry.Name] = strings.TrimPrefix(entry.SourcePath, entry.Container.Source+"#")
	}
	return func(actor int) string { return paths[l.Actors[actor].Name] }, nil
}
