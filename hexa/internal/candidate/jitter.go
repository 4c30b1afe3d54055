package candidate

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/random"
)

// Locate gives the rows their draws and positions, whether or not they would have meshes.
func (t *Table) Locate() {
	seed := random.TileSeed(t.Layer.Seed, t.First)
	for row, spot := range t.Spots() {
		t.Draws[row] = random.Draws(random.Key(seed, spot))
	}
	t.Jitter()
}

// Jitter turns each row's key into its draws, and moves it from its tile's centre.
func (t *Table) Jitter() {
	if t.Layer.Spacing > 0 && t.Layer.Jitter[1] >= 1 {
		t.jitterEvenly()
		return
	}
	compass, lengths := t.Layer.Compass, t.Layer.jitter
	for row, spot := range t.Spots() {
		draws := random.DrawsOf(uint64(t.Draws[row]))
		length := lengths.At(float64(int64(draws.Length())))
		toward := compass[draws.Direction()]
		x, y := t.Centers.At(spot)
		t.Draws[row] = draws
		t.X[row] = x + float64(length*float64(toward.Cos))
		t.Y[row] = y + float64(length*float64(toward.Sin))
	}
}

// jitterEvenly makes every point of a tile equally likely. Any other jitter leaves peaks of the lattice in the
// spectrum, as a direction and a length favour the centre. A hexagon is three rhombi, and a square is one.
func (t *Table) jitterEvenly() {
	size := t.Layer.TileSize
	east := geom.Vec2{X: size}
	northWest := geom.Vec2{X: -0.5, Y: math.Sqrt(0.75)}.Scale(size)
	southWest := geom.Vec2{X: -0.5, Y: -math.Sqrt(0.75)}.Scale(size)
	sides := [4]geom.Vec2{east, northWest, southWest, east}
	rhombi, corner := uint64(3), 0.0
	if t.Layer.Pattern == hexa.Square {
		sides[1] = geom.Vec2{Y: size}
		rhombi, corner = 1, float64(-size/2)
	}
	for row, spot := range t.Spots() {
		draws := random.DrawsOf(uint64(t.Draws[row]))
		along := rhombi * draws.Length()
		rhombus := along / random.Shares
		first, second := &sides[rhombus%4], &sides[(rhombus+1)%4]
		u := float64(float64(int64(along%random.Shares)) / random.Shares)
		v := float64((float64(int64(draws.Direction())) + 0.5) / random.Directions)
		x, y := t.Centers.At(spot)
		t.Draws[row] = draws
		t.X[row] = x + corner + float64(u*first.X) + float64(v*second.X)
		t.Y[row] = y + corner + float64(u*first.Y) + float64(v*second.Y)
	}
}
