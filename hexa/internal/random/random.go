// Package random gives each tile its random draws.
//
// A tile's seed comes from its layer and its coordinates. The hash of the seed is its key, which picks
// the mesh. Only if it has a mesh is the key hashed again, into the [Draws] for everything else.
package random

import (
	"math"
	"sync"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/draw"
)

const (
	// Golden is the step between the seeds of neighbours.
	Golden = 0x9e3779b97f4a7c15
	// Directions is how many a [Compass] has.
	Directions = 1 << 12
	// Shares is how many values a draw can have.
	Shares = 1 << 20
)

// LayerSeed returns what all the draws of a layer start from.
func LayerSeed(seed int64, name string) uint64 { return draw.Key(uint64(seed), draw.Name(name)) }

// TileSeed is linear in Q and R, so a spot's is its chunk's plus one of [SpotSteps].
func TileSeed(layer uint64, t hexa.Tile) uint64 {
	return layer + (uint64(t.R)<<32+uint64(t.Q))*Golden
}

// SpotSteps has what each spot adds to the seed of its chunk's first tile.
var SpotSteps = func() (steps [hexa.ChunkSpots]uint64) {
	for spot := range hexa.Spot(hexa.ChunkSpots) {
		steps[spot] = TileSeed(0, hexa.Tile{}.Plus(spot))
	}
	return steps
}()

// Key returns the key of the tile at a spot, given the seed of its chunk's first tile.
func Key(first uint64, spot hexa.Spot) uint64 {
	return draw.Mix(first + SpotSteps[spot%hexa.ChunkSpots])
}

// Draws is one hash, cut into a draw for each common purpose:
//
//	bits 0-11 jitter direction, 12-22 yaw, 24-43 jitter length, 44-63 scale
type Draws uint64

// DrawsOf returns the draws of the tile with a key.
func DrawsOf(key uint64) Draws { return Draws(draw.Mix(key + Golden)) }

// Direction is that of the jitter, as an index into a [Compass].
func (d Draws) Direction() uint64 { return uint64(d) % Directions }

// HalfYaw is a direction in the first half turn, as a quaternion needs it.
func (d Draws) HalfYaw() uint64 { return uint64(d) >> 12 % (Directions / 2) }

// Length is that of the jitter, in [0, Shares).
func (d Draws) Length() uint64 { return uint64(d >> 24 % Shares) }

// Scale is in [0, Shares).
func (d Draws) Scale() float64 { return float64(int64(d >> 44)) }

// Purpose tells apart the further draws of a tile, each of which takes another hash.
type Purpose uint64

// The purposes.
const (
	ForMeshScale Purpose = iota + 1
	ForLean
	ForStretch
	ForTint
	ForThinning
	ForPriority
	ForBanFalloff
)

// Hash returns 64 bits for a purpose.
func (d Draws) Hash(p Purpose) uint64 { return draw.Mix(uint64(d) + uint64(p)*Golden) }

// Share returns a draw in [0, Shares) for a purpose.
func (d Draws) Share(p Purpose) float64 { return float64(int64(d.Hash(p) >> 44)) }

// Spread maps a draw in [0, Shares) onto a range.
type Spread struct{ low, step float64 }

// NewSpread returns the spread from low to high.
func NewSpread(low, high float64) Spread { return Spread{low, float64((high - low) / Shares)} }

// At returns the value of a draw.
func (s Spread) At(share float64) float64 { return s.low + float64(s.step*share) }

// Direction is a unit vector.
type Direction struct{ Cos, Sin float32 }

// Compass stands in for trigonometry: even steps round the circle, anticlockwise from +X.
type Compass [Directions]Direction

// SharedCompass returns the one compass, which is made when it is first needed.
var SharedCompass = sync.OnceValue(func() *Compass {
	var compass Compass
	for i := range compass {
		sin, cos := geom.SinCos(float64(float64(i) * (2 * math.Pi / Directions)))
		compass[i] = Direction{float32(cos), float32(sin)}
	}
	return &compass
})
