package bake

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync/atomic"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/far"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/internal/base/journal"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/disk"
	"github.com/staffa-sim/staffa/worldgen/internal/level/partition"
	"github.com/staffa-sim/staffa/worldgen/internal/level/plan"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/proxy"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Options change what a build does. None changes the bytes that it leaves.
type Options struct {
	Workers int // 0 is one for each core.
	// Force makes everything again, and overwrites files that no build wrote.
	Force bool
	// OnlyProxies makes every proxy again, and fails if a cell's package needs making too.
	OnlyProxies bool
	// Progress, if set, is called as each cell is done, from any goroutine.
	Progress func(done, total int)
}

// The kinds of warning that only a build gives.
const (
	NotKept           = "not-kept"            // Something in a level that its packages lack.
	PackageSaveFailed = "package-save-failed" // A cell's file that could not be written.
)

// ErrNotWhole is in the error of a build that met a [PackageSaveFailed]. It comes with a Report
// that names every such file, and the folder is as it was.
var ErrNotWhole = errors.New("the build is not whole")

// Report sums up a build. As JSON it is what staffa build prints.
type Report struct {
	Cells   int `json:"cells"`
	Rebuilt int `json:"rebuilt"` // Cells whose package or proxy was made again.
	// FarGroups counts the files of the far view, and RebuiltFar those that were made again.
	FarGroups  int `json:"far_groups"`
	RebuiltFar int `json:"rebuilt_far"`
	// Triangles are those of the cells and the persistent rest; ProxyTriangles those of the finest proxies.
	Triangles      int `json:"triangles"`
	ProxyTriangles int `json:"proxy_triangles"`
	// ProxyDraws are the draw calls of the finest proxies.
	ProxyDraws  int                  `json:"proxy_draws"`
	ProxyLevels []ProxyLevel         `json:"proxy_levels"` // Finest first.
	Bytes       int64                `json:"bytes"`        // Of the files that the descriptor lists.
	Warnings    []components.Warning `json:"warnings"`
}

// ProxyLevel sums up one level of detail, over the cells that have it.
type ProxyLevel struct {
	Triangles int `json:"triangles"`
	// Error is the greatest, in pixels at 1080p and a 60° view, from the nearest place at which the level can show.
	Error float64 `json:"error"`
}

// Build bakes the level of a world file into dir. Settings that were read from
// a built folder stand for the level that it was built from.
func Build(ctx context.Context, c *worldfile.Config, dir string, o Options) (*Report, error) {
	if err := checkNotCommitted(dir); err != nil {
		return nil, err
	}
	s, err := readSource(ctx, c, o.Workers)
	if err != nil {
		return nil, err
	}
	return s.build(ctx, dir, o)
}

// Rebuild builds a folder again from its sources as they are now, with any KEY=VALUE laid over them.
func Rebuild(ctx context.Context, dir string, o Options, sets ...string) (*Report, error) {
	d, err := disk.Open(text.Disk, dir)
	if err != nil {
		return nil, err
	}
	c, err := worldfile.Read(settingsOf(dir, d), sets...)
	if err != nil {
		return nil, err
	}
	return Build(ctx, c, dir, o)
}

// builder is one build of one folder.
type builder struct {
	*source
	*output
	options Options
	cut     *partition.Result
	plan    *plan.Plan
	before  map[components.CellID]*built.Cell
	proxies *proxy.Builder

	rebuilt, rebuiltFar atomic.Int64
	warnings            []components.Warning
	unsaved             []string // Guarded by the output's mutex.
}

// build leaves dir as it was, or absent, unless it succeeds.
func (s *source) build(ctx context.Context, dir string, o Options) (*Report, error) {
	made, err := makeFolder(dir)
	var report *Report
	if err == nil {
		report, err = s.buildIn(ctx, dir, o)
	}
	if err != nil {
		for _, folder := range made {
			_ = os.Remove(folder) // It stays if another process has put something there.
		}
	}
	return report, err
}

func (s *source) buildIn(ctx context.Context, dir string, o Options) (*Report, error) {
	folder, err := journal.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	// Another process may have committed while this one read or waited.
	if err := checkNotCommitted(dir); err != nil {
		return nil, err
	}
	if err := dropStaleCommit(folder, dir); err != nil {
		return nil, err
	}
	b := &builder{source: s, output: newOutput(dir, folder, s.files, o.Force), options: o, cut: partition.Of(s.World), proxies: proxy.NewBuilder()}
	b.forms = s.Config.Partition.Files
	b.plan, b.before = s.plan(), map[components.CellID]*built.Cell{}
	for i := range b.old.Cells {
		b.before[b.old.Cells[i].ID] = &b.old.Cells[i]
	}
	d, err := b.bake(ctx)
	if err != nil {
		return nil, err
	}
	if len(b.unsaved) > 0 {
		slices.Sort(b.unsaved)
		return b.report(d), fmt.Errorf("%w, as %d of its files could not be written; %s: %s",
			ErrNotWhole, len(b.unsaved), PackageSaveFailed, b.unsaved[0])
	}
	if err := b.commit(ctx, d); err != nil {
		return nil, err
	}
	return b.report(d), nil
}

// bake stages all that has changed, and returns the descriptor without its textures and meshes.
func (b *builder) bake(ctx context.Context) (*built.Descriptor, error) {
	count := len(b.Level.Cells)
	d := &built.Descriptor{Cells: make([]built.Cell, count)}
	proxies := make([]partition.Proxy, count)
	others := []func(*built.Descriptor) error{
		func(d *built.Descriptor) error { return b.findStart(ctx, d) },
		b.bakePersistent, b.writeManifest, b.writeTravels, b.writeActors, b.writeWorld, b.writeCollision, b.writeProps, b.writeClips,
	}
	maps := make([]built.StoredMap, count)
	oldMaps := b.oldMaps()
	var done atomic.Int64
	err := parallel.For(ctx, b.options.Workers, len(others)+count, func(_, i int) (err error) {
		if i < len(others) {
			return others[i](d)
		}
		i -= len(others)
		maps[i] = b.floorMap(i, oldMaps)
		proxies[i], err = b.bakeCell(i, &d.Cells[i])
		if b.options.Progress != nil {
			b.options.Progress(int(done.Add(1)), count)
		}
		return err
	})
	if err == nil {
		d.Floors, err = b.writeTable(built.FloorsName, built.EncodeFloors(maps))
	}
	if err != nil {
		return nil, err
	}
	whole := b.cut.WithProxies(proxies)
	b.describe(d, whole)
	d.Far, err = b.bakeFar(ctx, far.NewTree(whole.Level))
	return d, err
}

func (b *builder) describe(d *built.Descriptor, whole *partition.Result) {
	l, c := whole.Level, b.Config
	d.ContentHash = built.Hash(l.Hash)
	d.PackedOnly = b.forms == worldfile.PackedFiles
	d.Grid = l.Grid
	d.Bounds = l.Bounds
	d.Containers = l.Containers
	d.Assets = l.Assets
	d.FormerNames = l.FormerNames
	d.Sources = b.listed(b.dir)
	d.Copyright = b.LevelCopyright
	d.Settings.Hash = built.Hash(level.SettingsHash(c))
	d.Settings.Partition, _ = json.Marshal(c.Partition) // Checked settings always encode.
	d.Settings.Streaming, _ = json.Marshal(c.Streaming)
	b.warnings = slices.Concat(b.Warnings, whole.Warnings[len(b.cut.Warnings):])
	d.Report = built.Report{Instances: b.Instances, Triangles: b.Triangles, Warnings: b.portable(b.dir, b.warnings)}
	source := b.cut.Source()
	d.StartMarks = source.StartMarks
	d.Report.Recognised, d.Report.Bounds = source.Recognised, source.OtherSourceBounds()
	d.Persistent.CellInfo, d.Persistent.Actors = l.Persistent, len(l.Persistent.Actors)
	for i := range d.Cells {
		d.Cells[i].CellInfo, d.Cells[i].Actors = l.Cells[i], len(l.Cells[i].Actors)
	}
}

// findStart serves games that open the folder without its floors. It is the slowest part of a small rebuild, so it runs beside the rest.
func (b *builder) findStart(ctx context.Context, d *built.Descriptor) error {
	w, err := b.Regenerate(ctx, b.Config, worldgen.Options{Workers: 1, SkipProxies: true, SkipFloors: b.Config.Pawn.Start != nil})
	if err == nil {
		d.Start = w.Start
		err = b.writeRuntime(d)
	}
	return err
}

func (b *builder) bakePersistent(d *built.Descriptor) (err error) {
	d.Persistent.Package, _, err = b.bakePackage(built.PersistentName, components.Persistent, b.cut.PersistentHash, b.old.Persistent.Package)
	return err
}

func (b *builder) writeWorld(d *built.Descriptor) error {
	settings, err := b.Config.Marshal(b.dir)
	if err == nil {
		d.World, err = b.write(built.WorldName, settings)
	}
	return err
}

func (b *builder) writeActors(d *built.Descriptor) (err error) {
	actors, arrays, traits := built.EncodeActors(b.Level)
	d.Traits = traits
	d.Actors, err = b.writeTable(built.ActorsName, actors, arrays...)
	return err
}

func (b *builder) writeTravels(d *built.Descriptor) error {
	if len(b.Travels) == 0 {
		return nil
	}
	data, err := json.Marshal(b.Travels)
	if err == nil {
		d.Travels, err = b.write(built.TravelsName, data)
	}
	return err
}

func (b *builder) writeManifest(d *built.Descriptor) error {
	manifest, err := b.Manifest()
	if err != nil {
		return err
	}
	d.Manifest, d.ManifestInput = b.old.Manifest, inputHash(manifest.BuildID, uint64(manifest.BuildTimestamp.Unix()))
	if !b.options.Force && d.ManifestInput == b.old.ManifestInput && b.isIntact(built.ManifestName) {
		return nil
	}
	data, err := json.Marshal(manifest)
	if err == nil {
		d.Manifest, err = b.write(built.ManifestName, append(data, '\n'))
	}
	return err
}

func (b *builder) report(d *built.Descriptor) *Report {
	r := &Report{Cells: len(d.Cells), Rebuilt: int(b.rebuilt.Load()), Triangles: d.Persistent.Triangles, ProxyLevels: []ProxyLevel{}, Warnings: b.warnings}
	r.FarGroups, r.RebuiltFar = len(d.Far), int(b.rebuiltFar.Load())
	for _, message := range b.notKept(d) {
		r.Warnings = append(r.Warnings, components.Warning{Kind: NotKept, Message: message})
	}
	for _, message := range b.unsaved {
		r.Warnings = append(r.Warnings, components.Warning{Kind: PackageSaveFailed, Message: message})
	}
	for i := range d.Cells {
		r.count(&d.Cells[i])
	}
	for _, file := range d.Files() {
		r.Bytes += file.Bytes
	}
	return r
}

func (r *Report) count(cell *built.Cell) {
	r.Triangles += cell.Triangles
	for level, triangles := range cell.ProxyTriangles {
		if level == 0 {
			r.ProxyTriangles, r.ProxyDraws = r.ProxyTriangles+triangles, r.ProxyDraws+cell.Proxy.Draws[0]
		}
		if level == len(r.ProxyLevels) {
			r.ProxyLevels = append(r.ProxyLevels, ProxyLevel{})
		}
		sum := &r.ProxyLevels[level]
		sum.Triangles, sum.Error = sum.Triangles+triangles, max(sum.Error, cell.Proxy.Errors[level])
	}
}
