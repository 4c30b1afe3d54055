package console

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"

	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
)

// source is a world and how to open it again.
type source struct {
	world  *worldgen.World
	sets   []string
	stamps map[string]atomicfile.Stamp // Of its files, when it was opened.
}

func newSource(world *worldgen.World, sets []string) source {
	stamps := map[string]atomicfile.Stamp{}
	for _, path := range world.Files {
		stamps[path] = atomicfile.StampOf(path)
	}
	return source{world, sets, stamps}
}

func (s *source) open(ctx context.Context, workers int) (*worldgen.World, error) {
	return worldgen.Open(ctx, s.world.Config.Source, worldgen.Options{Workers: workers}, s.sets...)
}

func (s *source) isBuilt() bool {
	info, err := os.Stat(s.world.Config.Source)
	return err == nil && info.IsDir()
}

// touched returns the files that have been written since.
func (s *source) touched() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.stamps)), func(path string) bool {
		return atomicfile.StampOf(path) == s.stamps[path]
	})
}

// The states of the manifest.
const (
	manifestValid     = "valid"
	manifestStale     = "requires_rebuild"
	manifestUnchecked = "unchecked"
)

type validity struct {
	Valid    bool     `json:"valid"`
	Manifest string   `json:"manifest"`
	Problems []string `json:"problems"`
}

// checkSource goes by content: a file that was saved unchanged is no problem.
func (s *Session) checkSource(ctx context.Context) (validity, error) {
	if s.source.isBuilt() {
		return s.checkBuilt(ctx)
	}
	touched := s.source.touched()
	if len(touched) == 0 {
		return validity{Valid: true, Manifest: manifestValid}, nil
	}
	onDisk, err := s.source.open(ctx, s.options.Workers)
	if err != nil {
		return validity{Manifest: manifestStale, Problems: []string{err.Error()}}, ctx.Err()
	}
	found := validity{Valid: onDisk.Fingerprint() == s.World().Fingerprint(), Manifest: manifestValid}
	if found.Valid {
		return found, nil
	}
	for _, path := range touched {
		found.Problems = append(found.Problems, path+" has changed; vp.Rebuild reads it again")
	}
	found.Manifest, err = compareManifests(s.World(), onDisk)
	return found, err
}

func (s *Session) checkBuilt(ctx context.Context) (validity, error) {
	dir := s.World().Config.Source
	problems, err := bake.Validate(ctx, dir, s.options.Workers)
	if len(problems) == 0 {
		return validity{Valid: true, Manifest: manifestValid}, err
	}
	found := validity{Manifest: manifestStale}
	for _, problem := range problems {
		found.Problems = append(found.Problems, problem.Message)
	}
	if bake.CheckManifest(ctx, dir, s.options.Workers) == nil {
		found.Manifest = manifestValid
	}
	return found, cmp.Or(err, ctx.Err())
}

func compareManifests(running, onDisk *worldgen.World) (string, error) {
	before, err := running.Manifest()
	if err != nil {
		return "", err
	}
	after, err := onDisk.Manifest()
	if err != nil || after.ConfigurationHash != before.ConfigurationHash {
		return manifestStale, err
	}
	return manifestValid, nil
}
