package bake

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/disk"
	"github.com/staffa-sim/staffa/worldgen/internal/level/partition"
	"github.com/staffa-sim/staffa/worldgen/internal/level/plan"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// source is a partitioned level without proxies or floors, and the files that it came from.
type source struct {
	*worldgen.World
	files     []sourceFile
	originals plan.Originals
}

func (s *source) plan() *plan.Plan { return plan.New(partition.Of(s.World), s.originals) }

type sourceFile struct {
	built.Source // With an absolute path.
	info         fs.FileInfo
}

func readSource(ctx context.Context, c *worldfile.Config, workers int) (*source, error) {
	if c.FS != nil {
		return nil, errors.New("a build reads its sources from the disk, and these settings have an FS; read them with worldfile.Read")
	}
	c, inherited, err := behindBuiltFolder(c)
	if err != nil {
		return nil, err
	}
	if err := disk.CheckWhole(text.Disk, c.Level.File); err != nil {
		return nil, err
	}
	before := atomicfile.StampOf(c.Level.File)
	w, err := worldgen.Generate(ctx, c, worldgen.Options{Workers: workers, SkipProxies: true, SkipFloors: true})
	if err != nil {
		return nil, err
	}
	originals, err := plan.Reopen(ctx, partition.Of(w).Source(), workers)
	if err != nil {
		return nil, err
	}
	paths := originals.WithFiles(w.Files)
	files := make([]sourceFile, len(paths))
	err = parallel.For(ctx, workers, len(files), func(_, i int) error {
		path, err := filepath.Abs(paths[i])
		if err != nil {
			return err
		}
		file, err := disk.Describe(path)
		if err != nil {
			return err
		}
		files[i].Source = built.Source{File: file, WorldFile: slices.Contains(c.Files, path)}
		files[i].info, err = os.Stat(path)
		return err
	})
	if atomicfile.StampOf(c.Level.File) != before {
		return nil, fmt.Errorf("%s changed while it was being read; try again once it is saved", c.Level.File)
	}
	sums := map[string]string{}
	for i, path := range paths {
		sums[path] = files[i].Sum
	}
	originals.NoteSums(sums)
	return &source{w, append(inherited, files...), originals}, err
}

// notKept names what the sources have and a folder's packages lack.
func (s *source) notKept(d *built.Descriptor) []string {
	messages := slices.Clone(d.Persistent.Package.NotKept)
	for i := range d.Cells {
		messages = append(messages, d.Cells[i].Package.NotKept...)
	}
	for _, o := range s.originals {
		if o != nil {
			messages = append(messages, o.NotKept()...)
		}
	}
	slices.Sort(messages)
	return slices.Compact(messages)
}

// behindBuiltFolder makes the settings of a built folder name its level and not its packages.
// The world files that those settings came from remain its sources, as they were then.
func behindBuiltFolder(c *worldfile.Config) (_ *worldfile.Config, worldFiles []sourceFile, err error) {
	if info, _ := os.Stat(c.Source); info == nil || !info.IsDir() {
		return c, nil, nil
	}
	if d, err := disk.Open(text.Disk, c.Source); err == nil {
		for _, s := range d.Sources {
			s.Path = disk.Resolve(c.Source, s.Path)
			if s.WorldFile {
				worldFiles = append(worldFiles, sourceFile{Source: s})
			}
		}
	}
	behind, err := c.With()
	if err != nil {
		return nil, nil, err
	}
	behind.Source, behind.Files = "", nil
	return behind, worldFiles, nil
}

// listed returns the files as the descriptor of dir has them.
func (s *source) listed(dir string) []built.Source {
	listed := make([]built.Source, len(s.files))
	for i, file := range s.files {
		listed[i] = file.Source
		listed[i].Path = disk.Relative(dir, file.Path)
	}
	return listed
}

// portable returns warnings whose paths start from dir, so that a build's bytes do not depend on where the project lies.
func (s *source) portable(dir string, warnings []components.Warning) []components.Warning {
	var pairs []string
	for _, file := range s.files {
		if folder := filepath.Dir(file.Path); filepath.Dir(folder) != folder && !slices.Contains(pairs, folder+string(filepath.Separator)) {
			pairs = append(pairs, folder+string(filepath.Separator), disk.Relative(dir, folder)+"/")
		}
	}
	replacer, warnings := strings.NewReplacer(pairs...), slices.Clone(warnings)
	for i := range warnings {
		if strings.ContainsRune(warnings[i].Message, filepath.Separator) {
			warnings[i].Message = replacer.Replace(warnings[i].Message)
		}
	}
	return warnings
}
