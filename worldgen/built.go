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
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/partition"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// openBuilt makes the world of a built folder, without the level that it was built from.
func openBuilt(ctx context.Context, c *worldfile.Config, o Options) (*World, error) {
	from, dir := text.Files{FS: c.FS}, c.Source
	d, err := built.ReadDescriptor(from, dir)
	if err != nil {
		return nil, err
	}
	if d.Settings.Hash != built.SettingsHash(c) {
		return cutAgain(ctx, c, o)
	}
	made := &content{start: d.Start, warnings: d.Report.Warnings, instances: d.Report.Instances, triangles: d.Report.Triangles, copyright: d.Copyright}
	made.startMarks, made.startsLowest = d.StartMarks, d.Travels == nil
	made.recognised, made.sourceBounds = d.Report.Recognised, d.Report.Bounds
	made.level, err = d.Level(dir)
	if err != nil {
		return nil, err
	}
	files := []built.File{d.Actors}
	if !o.NoGeometry || c.Terrain.Level || floor.Needed(c.Layers) {
		files = d.Files()
		if err := d.CheckShipped(dir); err != nil {
			return nil, err
		}
		made.nodePath, err = readNodePaths(dir, d, made.level)
		if err != nil {
			return nil, err
		}
		made.geometry, err = readGeometry(ctx, dir, d, made.level, o)
		if err != nil {
			return nil, err
		}
	}
	// Only the packages of an older folder say what moves, and a game without geometry must not wait for them.
	if d.Travels != nil || !o.NoGeometry {
		made.travels, err = d.ReadTravels(dir, made.level)
		if err != nil {
			return nil, err
		}
	}
	made.floorMap, err = d.FloorMap(dir)
	if err != nil {
		return nil, err
	}
	if d.Version == 1 && made.geometry != nil {
		built.FlagActors(made.level, made.geometry)
	}
	root, err := from.Abs(dir)
	if err != nil {
		return nil, err
	}
	for _, file := range append(files, built.File{Path: built.DescriptorName}) {
		made.files = append(made.files, filepath.Join(root, filepath.FromSlash(file.Path)))
	}
	w, err := assemble(c, o, made)
	if err == nil {
		// The report has those of the terrain and the props, which have just been found again.
		found := w.Warnings[len(made.warnings):]
		w.Warnings = slices.Concat(made.warnings, slices.DeleteFunc(found, func(again components.Warning) bool {
			return slices.ContainsFunc(made.warnings, func(old components.Warning) bool { return old.Kind == again.Kind && old.Actor == again.Actor })
		}))
	}
	return w, err
}

// cutAgain serves settings that the folder's cells do not fit, from the level itself.
func cutAgain(ctx context.Context, c *worldfile.Config, o Options) (*World, error) {
	differs := c.Source + " was built with other settings under level, instances, actors or partition"
	if o.NoGeometry {
		return nil, fmt.Errorf("%s; build it again with these", differs)
	}
	err := built.CheckWhole(text.Files{FS: c.FS}, c.Level.File)
	var made *content
	if err == nil {
		made, err = makeContent(ctx, c, o, &content{})
	}
	if err != nil {
		return nil, fmt.Errorf("%s, which need its source: %w", differs, err)
	}
	made.warnings = append(made.warnings, components.Warning{Kind: "descriptor-out-of-date", Message: differs + ", so its source is used; build it again to keep them"})
	return assemble(c, o, made)
}

func readGeometry(ctx context.Context, dir string, d *built.Descriptor, l *components.Level, o Options) (*partition.Geometry, error) {
	library := built.NewLibrary(dir, d)
	g := &partition.Geometry{Cells: make([][]partition.Part, len(d.Cells)), Proxies: make([][][]geom.Placement, len(d.Cells))}
	return g, parallel.For(ctx, o.Workers, len(d.Cells)+1, func(_, i int) (err error) {
		if i == len(d.Cells) {
			g.Persistent, err = library.Parts(&d.Persistent, l.Persistent.Actors)
			return err
		}
		g.Cells[i], err = library.Parts(&d.Cells[i], l.Cells[i].Actors)
		if err == nil && !o.SkipProxies {
			g.Proxies[i], err = library.Proxies(&d.Cells[i])
		}
		return err
	})
}

// readNodePaths knows the managed actors, which are all that a manifest asks for.
func readNodePaths(dir string, d *built.Descriptor, l *components.Level) (func(actor int) string, error) {
	m, err := d.ReadManifest(dir)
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
