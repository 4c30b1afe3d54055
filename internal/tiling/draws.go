package tiling

import (
	"math"
	"sync"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/draw"
)

// A tile has two hashes. Its key picks the mesh. Its form, made only if it has
// a mesh, is cut into one draw for each other purpose:
//
//	bits 0-11 jitter direction, 12-22 yaw, 24-43 jitter length, 44-63 scale
type form uint64

const (
	golden     = 0x9e3779b97f4a7c15
	directions = 1 << 12
	shares     = 1 << 20
)

func layerKey(seed int64, name string) uint64 { return draw.Key(uint64(seed), draw.Name(name)) }

// tileSeed is linear in Q and R, so a spot's is its chunk's plus a step.
func tileSeed(layer uint64, t hexa.Tile) uint64 { return layer + (uint64(t.R)<<32+uint64(t.Q))*golden }

var seedSteps = func() (steps [hexa.ChunkSpots]uint64) {
	for spot := range hexa.Spot(hexa.ChunkSpots) {
		steps[spot] = tileSeed(0, hexa.Tile{}.Plus(spot))
	}
	return steps
}()

func formOf(key uint64) form { return form(draw.Mix(key + golden)) }

func (f form) direction() uint64 { return uint64(f) % directions }

// halfYaw is a direction in the first half turn, as a quaternion needs it.
func (f form) halfYaw() uint64 { return uint64(f) >> 12 % (directions / 2) }

func (f form) length() float64 { return float64(int64(f >> 24 % shares)) }
func (f form) scale() float64  { return float64(int64(f >> 44)) }

// purpose tells apart the further draws of a tile, each of which hashes its form again.
type purpose uint64

const (
	forSize purpose = iota + 1
	forLean
	forStretch
	forTint
	forThinning
	forPriority
	forBanEdge
)

func (f form) hash(p purpose) uint64 { return draw.Mix(uint64(f) + uint64(p)*golden) }

// share is a draw in [0, shares).
func (f form) share(p purpose) float64 { return float64(int64(f.hash(p) >> 44)) }

// spread maps a draw in [0, shares) onto a range.
type spread struct{ low, step float64 }

func newSpread(low, high float64) spread { return spread{low, float64((high - low) / shares)} }

func (s spread) at(draw float64) float64 { return s.low + float64(s.step*draw) }

type direction struct{ cos, sin float32 }

// compass stands in for trigonometry: even steps round the circle, anticlockwise from +X.
var compass = sync.OnceValue(func() *[directions]direction {
	var table [directions]direction
	for i := range table {
		sin, cos := geom.SinCos(float64(float64(i) * (2 * math.Pi / directions)))
		table[i] = direction{float32(cos), float32(sin)}
	}
	return &table
})
