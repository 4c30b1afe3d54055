// Package worldgen makes the world that a kernel starts from.
package worldgen

import (
	"context"
	"errors"
	"iter"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/partition"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Options leave out what a caller does not need.
type Options struct {
	Workers     int
	SkipProxies bool
	SkipFloors  bool
	NoGeometry  bool
}

// Geometry is what the cells hold.
type Geometry = partition.Geometry

// Part is an actor, or a piece of one.
type Part = partition.Part

// World is a kernel's world and what it was made from.
type World struct {
	*components.World
	Config               *worldfile.Config
	Warnings             []components.Warning
	Instances, Triangles int
	Files                []string
	Geometry             *Geometry
	Props                []*geom.Mesh
}

// Perch is a place to stand.
type Perch struct {
	Point     geom.Vec3
	Triangle  geom.Triangle
	Placement int
}

var errUnwritten = errors.New("worldgen: not written yet")

// Open reads and generates.
func Open(ctx context.Context, path string, o Options, sets ...string) (*World, error) {
	return nil, errUnwritten
}

// Generate makes a world.
func Generate(ctx context.Context, c *worldfile.Config, o Options) (*World, error) {
	return nil, errUnwritten
}

// Regenerate makes a world, reusing what it can.
func (w *World) Regenerate(ctx context.Context, c *worldfile.Config, o Options) (*World, error) {
	return nil, errUnwritten
}

// Fingerprint hashes all that affects a run.
func (w *World) Fingerprint() uint64 { return 0 }

// Perches yields every perch.
func (w *World) Perches() iter.Seq[Perch] { return func(func(Perch) bool) {} }

// DrawPerch picks a perch by a random key.
func (w *World) DrawPerch(key uint64) (Perch, bool) { return Perch{}, false }

// CanPerch reports whether a bot may stand where a cast on Floors hit.
func (w *World) CanPerch(hit geom.Hit) bool { return false }
