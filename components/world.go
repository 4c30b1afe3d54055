package components

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// MaxCoordinate is how far from the origin, in metres, anything may be.
const MaxCoordinate = 1e7

// Mode says what streaming out does to a cell.
type Mode string

// The modes.
const (
	// Packages frees a cell's actors and bytes.
	Packages Mode = "packages"
	// Visibility only hides a cell: everything stays loaded, and loads take no time.
	Visibility Mode = "visibility"
)

// World is all that a kernel starts from. Kernels only read it, so many may
// share one; a copy with other settings still shares the heavy parts.
type World struct {
	Source    Source
	Seed      int64
	TickRate  int
	Mode      Mode
	Streaming Streaming
	Disk      Disk
	Body      Body
	Start     geom.Vec3 // Of the first pawn.

	// LoadTimes, unless it is nil, stands in for the disk's latency, bandwidth and jitter, until SetDisk changes one of those.
	LoadTimes *LoadTimes

	// Level is never nil; a world with no level has one with a grid and nothing in it.
	Level *Level
	// Downloads is nil unless the world is from a built folder of version 3 or later.
	Downloads *Downloads
	// Floors is the whole level's solid geometry. A game that moves its own pawn leaves it nil.
	Floors *Floors
	// FloorMap gives the map of an index into Level.Cells, and is safe for concurrent use. If it is nil the
	// kernel makes its own from Floors; with no Floors either, the guard goes by the cells' bounds.
	FloorMap func(cell int) *FloorMap
	// Terrain is a floor that never streams, or nil.
	Terrain hexa.Ground
	// Field is the hex layers, or nil.
	Field *hexa.Field
	// NoSolidProps lets pawns through every layer, as a recording or a replay expects that was made without them.
	NoSolidProps bool
	// Classify gives the traits that the world's rules set for a spawned actor. It may be nil.
	Classify func(name, class string) Traits
}

// Source says how a world was opened, so that a recording can name it.
type Source struct {
	Path string // Empty for the demo, and for a world made by hand.
	Sets []string
}

// Floors is the oracle for what a pawn touches, whether or not it is loaded.
type Floors struct {
	Scene  *geom.Scene
	Owners []Owner // One for each of the scene's placements.
}

// Owner says whose geometry something is.
type Owner struct {
	Actor int32 // Index into Level.Actors.
	Cell  int32 // Index into Level.Cells, or Persistent.
}

// Persistent stands in for the cell of something that never streams.
const Persistent = -1
