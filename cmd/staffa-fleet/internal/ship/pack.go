// Package ship carries a world to another machine through the store.
//
// Each file keeps its whole path below a new root, so any relative reference
// still holds, however far it climbs. World files are written anew, because
// theirs may be absolute.
package ship

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// transfers is how many files travel at once.
const transfers = 8

// World is all that it takes to make a world again. Its names have forward slashes.
type World struct {
	Settings    string `json:"settings"`         // A world file at the root, with every override applied.
	Source      string `json:"source,omitempty"` // What the user named.
	Files       []File `json:"files"`
	Fingerprint uint64 `json:"fingerprint,string"`
}

// File is one file of a world.
type File struct {
	Name    string    `json:"name"`
	Content store.Ref `json:"content"`
}

// Identity is the same for two copies of a world in different folders, and differs after any edit.
func (w *World) Identity() string {
	hashes := make([]string, len(w.Files))
	for i, file := range w.Files {
		hashes[i] = file.Content.Hash
	}
	return fmt.Sprint(w.Fingerprint, hashes)
}

// Pack puts a world's files in the store.
func Pack(ctx context.Context, s *store.Store, w *worldgen.World) (World, error) {
	settings, err := rewrite(w.Config, ".")
	if err != nil {
		return World{}, err
	}
	packed := World{Settings: string(settings), Fingerprint: w.Fingerprint()}
	if w.Config.Source != "" {
		packed.Source = nameOf(w.Config.Source)
	}
	paths := map[string]string{}
	for _, path := range w.Files {
		paths[nameOf(path)] = path
	}
	nested := map[string][]byte{}
	if err := rewriteNested(w.Config, paths, nested); err != nil {
		return World{}, err
	}
	packed.Files = make([]File, len(paths))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(transfers)
	for i, name := range slices.Sorted(maps.Keys(paths)) {
		file := &packed.Files[i]
		file.Name = name
		group.Go(func() (err error) {
			if data, ok := nested[name]; ok {
				file.Content, err = s.PutBytes(ctx, data)
			} else {
				file.Content, err = s.PutFile(ctx, paths[name])
			}
			return err
		})
	}
	return packed, group.Wait()
}

// rewriteNested rewrites each world file that was read as an instance, at any depth.
func rewriteNested(c *worldfile.Config, read map[string]string, into map[string][]byte) error {
	for _, instance := range c.Instances {
		name := nameOf(instance.File)
		if read[name] == "" || into[name] != nil {
			continue
		}
		inner, err := worldfile.Read(instance.File)
		if err != nil || len(inner.Files) == 0 { // A level, under whatever extension.
			continue
		}
		into[name], err = rewrite(inner, filepath.Dir(filepath.FromSlash(name)))
		if err != nil {
			return err
		}
		if err := rewriteNested(inner, read, into); err != nil {
			return err
		}
	}
	return nil
}

// rewrite returns settings as a world file for a folder below the new root.
func rewrite(c *worldfile.Config, folder string) ([]byte, error) {
	moved, err := c.With()
	if err != nil {
		return nil, err
	}
	root := os.TempDir() // Any folder will do: only the way from one path to another is written.
	moved.Relocate(func(path string) string { return filepath.Join(root, filepath.FromSlash(nameOf(path))) })
	return moved.Marshal(filepath.Join(root, folder))
}

// nameOf turns /maps/a.glb into maps/a.glb, and C:\maps\a.glb into C/maps/a.glb.
func nameOf(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	volume := filepath.VolumeName(path)
	path = strings.NewReplacer(":", "", "?", "").Replace(volume) + path[len(volume):]
	return strings.ToValidUTF8(strings.TrimLeft(filepath.ToSlash(path), "/"), "_")
}
