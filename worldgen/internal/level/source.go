// Package level reads a world's level and instances, and turns their nodes into actors with stable ids.
package level

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/generate/spiral"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// The limits on a level with all its instances.
const (
	MaxActors     = gltf.MaxNodes
	MaxContainers = 100_000
	MaxNesting    = 32
)

// Source is a level as read, before any rule. It never changes.
type Source struct {
	Files      []string // Every file read, each once.
	Copyrights gltf.Copyrights
	Warnings   []components.Warning
	root       *prefab
}

// prefab is a level file, or a world file's level and instances. Its copies share it.
type prefab struct {
	*stage
	rules    []worldfile.ActorRule // Of a nested world file.
	children []child
	size     size // With all that it holds.
}

type child struct {
	name, source string
	transform    geom.Affine
	dataLayers   []string
	*prefab
}

type size struct{ actors, triangles, containers, nesting int64 }

type reader struct {
	from    text.Files
	source  Source
	prefabs map[worldfile.Level]*prefab
	listed  map[string]bool
	open    []string // The world files being read, outermost first.
}

// Read reads or generates the level of a world file, and reads its instances.
func Read(ctx context.Context, c *worldfile.Config) (*Source, error) {
	r := reader{from: text.Files{FS: c.FS}, prefabs: map[worldfile.Level]*prefab{}, listed: map[string]bool{}}
	root, err := r.world(ctx, c)
	if err != nil {
		return nil, err
	}
	r.source.root = root
	return &r.source, nil
}

func (r *reader) world(ctx context.Context, c *worldfile.Config) (*prefab, error) {
	r.open = append(r.open, c.Source)
	defer func() { r.open = r.open[:len(r.open)-1] }()
	stage, err := r.stage(c.Level, c.Source)
	if err != nil {
		return nil, err
	}
	p := stage.prefab()
	for _, instance := range c.Instances {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if _, err := r.from.Stat(instance.File); err != nil {
			return nil, InFile(c.Source, fmt.Errorf("instance %q: %w", instance.Name, r.from.CannotRead(instance.File, err)))
		}
		inner, err := r.instance(ctx, c, instance)
		if err != nil {
			return nil, err
		}
		if err := p.adopt(instance, inner); err != nil {
			return nil, InFile(c.Source, err)
		}
	}
	return p, nil
}

// instance reads an instance's file. A level takes the other keys of level from the world file that names it.
func (r *reader) instance(ctx context.Context, c *worldfile.Config, instance worldfile.Instance) (*prefab, error) {
	key := worldfile.Level{File: instance.File}
	nested := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(instance.File)))
	if !nested {
		key = c.Level
		key.File, key.Spiral = instance.File, nil
	}
	if p := r.prefabs[key]; p != nil {
		return p, nil
	}
	if nested {
		p, err := r.nestedWorld(ctx, c.Source, instance)
		r.prefabs[key] = p
		return p, err
	}
	stage, err := r.stage(key, c.Source)
	if err != nil {
		return nil, err
	}
	r.prefabs[key] = stage.prefab()
	return r.prefabs[key], nil
}

func (r *reader) nestedWorld(ctx context.Context, outer string, instance worldfile.Instance) (*prefab, error) {
	if slices.ContainsFunc(r.open, func(open string) bool { return r.from.Same(open, instance.File) }) {
		return nil, InFile(outer, fmt.Errorf("instance %q is %s, which would hold itself; take the instance out", instance.Name, instance.File))
	}
	if len(r.open) > MaxNesting {
		return nil, InFile(outer, errTooDeep)
	}
	c, err := worldfile.ReadFS(r.from.FS, instance.File)
	if err != nil {
		return nil, err
	}
	r.list(c.Files)
	p, err := r.world(ctx, c)
	if err == nil {
		p.rules = c.Actors
	}
	return p, err
}

func (r *reader) stage(l worldfile.Level, worldFile string) (*stage, error) {
	switch {
	case l.Spiral != nil:
		nodes, err := spiral.Generate(l.Spiral.Height, l.Spiral.Actors)
		if err != nil {
			return nil, InFile(worldFile, err)
		}
		if l.Spiral.Course {
			nodes = spiral.WithCourse(nodes, l.Spiral.Height)
		}
		if l.Spiral.Course && l.Spiral.Plinth {
			nodes = spiral.WithPlinth(nodes, l.Spiral.Height)
		}
		return newStage("spiral", nodes, worldfile.Level{Collision: l.Collision})
	case l.File == "":
		return &stage{}, nil
	}
	scene, err := gltf.Read(l.File, gltf.Options{From: r.from, Scale: l.Scale, ZUp: l.Up == "z"})
	if err != nil {
		return nil, err
	}
	r.list(scene.Files)
	r.source.Copyrights.Add(scene)
	for _, w := range scene.Warnings {
		r.source.Warnings = append(r.source.Warnings, components.Warning{Kind: w.Kind, Message: w.Message})
	}
	s, err := newStage(l.File, scene.Nodes, l)
	if err == nil {
		s.scene = scene
	}
	return s, err
}

func (r *reader) list(files []string) {
	for _, file := range files {
		if !r.listed[file] {
			r.listed[file] = true
			r.source.Files = append(r.source.Files, file)
		}
	}
}

var errTooDeep = fmt.Errorf("instances nest deeper than the limit of %d; name the inner ones in the outer world file", MaxNesting)

// adopt adds an instance. It counts before anything is copied, because a few
// small files that hold each other many times can describe a huge level.
func (p *prefab) adopt(instance worldfile.Instance, inner *prefab) error {
	p.children = append(p.children, child{
		name: cleanName(instance.Name), source: sourceName(instance.File), dataLayers: instance.DataLayers, prefab: inner,
		transform: geom.Compose(instance.At, geom.Yaw(geom.Radians(instance.Yaw)), geom.Vec3{X: 1, Y: 1, Z: 1}),
	})
	p.size = size{p.size.actors + inner.size.actors, p.size.triangles + inner.size.triangles,
		p.size.containers + inner.size.containers, max(p.size.nesting, inner.size.nesting+1)}
	over := func(limit int64, things string) error {
		return fmt.Errorf("with instance %q the level has more than the limit of %d %s; split it into several worlds", instance.Name, limit, things)
	}
	switch {
	case p.size.actors > MaxActors:
		return over(MaxActors, "actors")
	case p.size.triangles > gltf.MaxTriangles:
		return over(gltf.MaxTriangles, "triangles")
	case p.size.containers > MaxContainers:
		return over(MaxContainers, "containers")
	case p.size.nesting > MaxNesting:
		return errTooDeep
	}
	return nil
}

// InFile names the file that an error is about, if there is one.
func InFile(file string, err error) error {
	if file == "" || errors.Is(err, context.Canceled) {
		return err
	}
	return fmt.Errorf("%s: %w", file, err)
}
