// Package simplify reduces a triangle mesh by collapsing edges, cheapest first,
// after Garland and Heckbert, "Surface Simplification Using Quadric Error
// Metrics" (1997). A vertex always collapses onto a neighbour, so the vertices
// that remain are the source's own. The quadrics only set the order: each collapse is
// measured against the source's vertices, and refused if it strays past a bound.
package simplify

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// Mesh is what is simplified. It need be neither welded nor manifold, but its
// indices must be in range and the positions they name finite.
type Mesh struct {
	Positions [][3]float32
	Indices   []uint32
	Looks     []Look // One for each index, so that they may jump at any edge.
	// Limits, unless it is empty, has for each position a bound that holds if it is tighter than that of Reduce.
	Limits []float32
	// Opaque lets closed objects hide what is inside them.
	Opaque bool
	// Unstitched leaves T-junctions open, as closing one adds a triangle.
	Unstitched bool
	// Cell holds planes, or ±Inf, where the mesh meets its neighbours. Vertices
	// on them are locked, except inside a face that lies in the plane.
	Cell geom.Box
}

// Simplifier holds a mesh while it is reduced, and keeps its memory for the next.
// The zero value is ready to use.
type Simplifier struct {
	vertices     []vertex
	sources      [][3]float32 // Each vertex's position as it was given.
	triangles    []triangle
	faces        []face
	live         int
	objects      []object // Largest first.
	scale        float32  // From the source's units to the working ones.
	bound, worst float32
	graded       bool // Some triangle has corners of different looks.
	queue        queue

	// Scratch.
	trial         trial
	ring          []wedge
	costs         []candidate
	table, lookup []uint32
}

const none = math.MaxUint32

type vertex struct {
	at        vector
	error     quadric
	first     corner // Head of the list of its corners, which may still hold dead ones.
	bucket    uint16 // Where it waits in the queue, or 0.
	flags     flags
	slack     float32 // The error that its object can bear.
	limit     float32 // The error that a surface next to it can bear.
	drift     float32 // How far the borders and seams that end here have slid.
	nextPoint uint32  // Once it is removed: the next that its triangle stands for.
}

type flags uint8

const (
	locked  flags = 1 << iota
	open          // On an edge with a triangle on one side only.
	blocked       // Its cheapest collapse was refused, so a change nearby may make it cheaper.
)

// triangle is dead once its first vertex is none.
type triangle struct {
	vertices [3]uint32
	next     [3]corner // The next corner at the same vertex.
}

// face is the part of a triangle that the search for a collapse does not read.
type face struct {
	normal vector
	area   float32
	across [3]corner // For the edge from each corner: the corner at the same vertex on its other side.
	looks  [3]Look
	points uint32 // The first of the removed vertices that it stands for.
}

// Load replaces the mesh. It keeps no reference to m.
func (s *Simplifier) Load(m Mesh) {
	extent := s.weld(m)
	s.findNeighbors()
	if !m.Unstitched {
		s.stitch()
	}
	s.lockPlanes(m.Cell, extent)
	s.measure()
	s.findObjects()
	if m.Opaque {
		s.dropHidden()
	}
	s.bound, s.worst = -1, 0
}

// Triangles counts the triangles that remain.
func (s *Simplifier) Triangles() int { return s.live }

// Error is the furthest that the mesh has strayed from its source.
func (s *Simplifier) Error() float64 { return float64(s.worst / s.scale) }

// Reduce goes on until at most target triangles remain, or none can go without
// an error above the bound. It never removes the last.
func (s *Simplifier) Reduce(target int, bound float64) {
	if scaled := float32(float32(bound) * s.scale); scaled != s.bound && s.live > target {
		s.bound = scaled
		s.enqueueAll()
	}
	for s.live > target {
		v, bucket, ok := s.queue.pop()
		if !ok {
			s.prune(target)
			return
		}
		if s.vertices[v].bucket == bucket {
			s.visit(v, bucket)
		}
	}
}

// filled returns n copies of value, in buffer's memory if they fit.
func filled[T any](buffer []T, n int, value T) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	for i := range buffer {
		buffer[i] = value
	}
	return buffer
}
