package ship

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// ErrUnusable is in the error for a world that arrived whole and still is not the one that was sent.
var ErrUnusable = errors.New("the world cannot be made again from its files")

// Open makes the world again. Its files stay in a new folder within scratch while
// they are read, and nothing is written outside that folder, whatever their names.
func (w *World) Open(ctx context.Context, s *store.Store, scratch string, o worldgen.Options) (*worldgen.World, error) {
	dir, err := os.MkdirTemp(scratch, "staffa-world-*")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := w.fetch(ctx, s, dir); err != nil {
		return nil, err
	}
	world, err := w.generate(ctx, dir, o)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%w: %w", ErrUnusable, err)
	}
	return world, err
}

func (w *World) generate(ctx context.Context, dir string, o worldgen.Options) (*worldgen.World, error) {
	config, err := worldfile.Parse([]byte(w.Settings), filepath.Join(dir, "settings"))
	if err != nil {
		return nil, err
	}
	config.Source = ""
	config.Files = nil
	if w.Source != "" {
		source, err := localize(w.Source)
		if err != nil {
			return nil, err
		}
		config.Source = filepath.Join(dir, source)
	}
	world, err := worldgen.Generate(ctx, config, o)
	if err != nil {
		return nil, err
	}
	if world.Fingerprint() != w.Fingerprint {
		return nil, errors.New("it comes out different; if a file was saved while the command started, run it again")
	}
	// A soak's proof weighs the level's files, which will soon be gone. A scatter has no proxies, and no proof.
	if !o.SkipProxies {
		_, err = world.MostFetched(ctx)
	}
	return world, err
}

func (w *World) fetch(ctx context.Context, s *store.Store, dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(transfers)
	for _, file := range w.Files {
		group.Go(func() error { return file.fetch(ctx, s, root) })
	}
	return group.Wait()
}

func (f File) fetch(ctx context.Context, s *store.Store, root *os.Root) error {
	path, err := localize(f.Name)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnusable, err)
	}
	if err := root.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	out, err := root.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(s.Copy(ctx, out, f.Content), out.Close()); err != nil {
		return fmt.Errorf("%s: %w", filepath.Base(path), err)
	}
	return nil
}

func localize(name string) (string, error) {
	path, err := filepath.Localize(name)
	if err != nil || path == "." {
		return "", fmt.Errorf("%q cannot be a file's name on this machine; rename it", name)
	}
	return path, nil
}
