// Package band works out which cells lie within the bands round a pawn or a want.
package band

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

const (
	// FallSpeed is the descent, in metres a second, past which a pawn is falling.
	FallSpeed = 5
	// LongJump is the most cells that a pawn may move at once without lifting the request budgets for an update.
	LongJump = 3
	// pitchDeadZone is how many degrees a camera may tilt and still look level.
	pitchDeadZone = 15
)

// Offset is the cells from a pawn's to another, along X, Y and Z.
// It is passed by pointer, as copying an array costs more than any test of it.
type Offset [3]int64

// OffsetOf returns the way from one cell to another.
func OffsetOf(id, from components.CellID) Offset {
	return Offset{int64(id.X) - int64(from.X), int64(id.Y) - int64(from.Y), int64(id.Z) - int64(from.Z)}
}

// Farthest is the distance along the longest axis.
func (o *Offset) Farthest() int64 { return max(o[0], -o[0], o[1], -o[1], o[2], -o[2]) }

// Steps is the sum of the distances along the axes.
func (o *Offset) Steps() int64 { return max(o[0], -o[0]) + max(o[1], -o[1]) + max(o[2], -o[2]) }

// Reach is a box of offsets, with its faces.
type Reach struct{ Low, High Offset }

// ReachOf returns the box that a band of the settings covers.
func ReachOf(band components.Band) Reach {
	around := int64(band.Around)
	return Reach{Offset{-around, -around, -int64(band.Below)}, Offset{around, around, int64(band.Above)}}
}

// Holds reports whether an offset is in the box.
func (r *Reach) Holds(o *Offset) bool {
	return r.Low[2] <= o[2] && o[2] <= r.High[2] && r.Low[0] <= o[0] && o[0] <= r.High[0] && r.Low[1] <= o[1] && o[1] <= r.High[1]
}

// grown adds a margin all round and a stretch on one side, but stays within edge.
func (r *Reach) grown(margin int64, stretch Offset, edge *Reach) (out Reach) {
	for axis := range 3 {
		out.Low[axis] = max(r.Low[axis]-margin+min(stretch[axis], 0), edge.Low[axis])
		out.High[axis] = min(r.High[axis]+margin+max(stretch[axis], 0), edge.High[axis])
	}
	return out
}

// Band lets what a cell has linger, so that pacing across a border cannot thrash.
type Band struct{ gain, keep Reach }

// Wants reports whether a cell is in the band, given whether it has what the band gives.
func (b *Band) Wants(o *Offset, has bool) bool {
	if has {
		return b.keep.Holds(o)
	}
	return b.gain.Holds(o)
}

// Viewpoint is all that streaming needs to know of a pawn. While no viewpoint changes, no want does.
type Viewpoint struct {
	Cell    components.CellID
	stretch Offset
	falling bool
	look    int   // The cells that its camera adds above (more than 0) or below.
	Favours int64 // Loads first above (1) or below (-1), among equally near cells.
}

// ViewpointOf sums up a pawn.
func ViewpointOf(body *components.Pawn, settings *components.Streaming, grid components.Grid) Viewpoint {
	ahead := body.Velocity.Scale(settings.PredictionSeconds)
	st := Viewpoint{
		Cell:    body.Cell,
		stretch: Offset{wholeCells(ahead.X, grid.Width), wholeCells(ahead.Y, grid.Width), wholeCells(ahead.Z, grid.Height)},
		falling: body.Velocity.Z < -FallSpeed,
	}
	if math.Abs(body.Pitch) > pitchDeadZone {
		st.look = int(math.Copysign(float64(settings.CameraCells), body.Pitch))
	}
	switch {
	case st.falling, settings.CameraPriority && body.Pitch < -pitchDeadZone:
		st.Favours = -1
	case settings.PrioritizeAbove, settings.CameraPriority && body.Pitch > pitchDeadZone:
		st.Favours = 1
	}
	return st
}

func wholeCells(metres, size float64) int64 {
	if size == 0 {
		return 0
	}
	// The margin keeps a speed of exactly one cell a second from flickering with rounding.
	return int64(geom.FloorToInt(math.Trunc(metres/size + math.Copysign(1e-9, metres))))
}

// View is the bands round one pawn, or one of a game's wants.
type View struct {
	Viewpoint
	Full, Preload, HLOD Band
	Outer               Reach // Round all of them.
	IsWant              bool
	// resting is the Full and the preload band as they are round a pawn at rest.
	resting [2]Reach
}

// HoldsAtRest reports whether a cell is wanted resident whatever the pawn's speed and camera.
func (v *View) HoldsAtRest(o *Offset) bool { return v.resting[0].Holds(o) || v.resting[1].Holds(o) }

// headroom is the metres that a pawn at the edge of the Full band should have above its head.
// They cover the usual hysteresis, a step, and a jump's rise between two updates.
const headroom = 2

// HangsLow reports whether a cell's content reaches so far down into the cell below that a pawn could bump
// its head on it as the cell enters the Full band. If it is preloaded, such a cell is made Full one cell sooner.
func HangsLow(cell *components.CellInfo, grid components.Grid, pawnHeight float64) bool {
	overhang := float64(float64(cell.ID.Z-cell.Span.Before.Z)*grid.Height) - cell.Bounds.Min.Z
	return overhang > 0 && grid.Height-overhang < pawnHeight+headroom && !cell.Bounds.Empty()
}

// ViewOf lays the bands round a pawn.
func ViewOf(st Viewpoint, settings *components.Streaming) View {
	edge := ReachOf(settings.Unload)
	v := View{Viewpoint: st, resting: [2]Reach{ReachOf(settings.Full), ReachOf(settings.Preload)}}
	stretched := func(b components.Band) Band {
		b.Below, b.Above = b.Below+max(-st.look, 0), b.Above+max(st.look, 0)
		r := ReachOf(b)
		out := Band{r.grown(0, st.stretch, &edge), r.grown(int64(settings.HysteresisCells), st.stretch, &edge)}
		for axis := range 3 {
			v.Outer.Low[axis] = min(v.Outer.Low[axis], out.keep.Low[axis])
			v.Outer.High[axis] = max(v.Outer.High[axis], out.keep.High[axis])
		}
		return out
	}
	full := settings.Full
	if st.falling && settings.KeepBelowOnFall {
		full.Below = settings.Unload.Below
	}
	v.Full, v.Preload, v.HLOD = stretched(full), stretched(settings.Preload), stretched(settings.HLOD)
	return v
}

// ViewOfWant lays out a want. It has the pawns' hysteresis, but no unload edge.
func ViewOfWant(want *components.Want, settings *components.Streaming, grid components.Grid) View {
	const far = 1 << 20
	gain, nowhere := ReachOf(want.Band), Reach{Low: Offset{1, 1, 1}}
	keep := gain.grown(int64(settings.HysteresisCells), Offset{}, new(ReachOf(components.Band{Below: far, Above: far, Around: far})))
	all, none := Band{gain, keep}, Band{nowhere, nowhere}
	v := View{Viewpoint{Cell: grid.CellAt(want.At)}, all, all, all, keep, true, [2]Reach{gain, gain}}
	switch want.Show {
	case components.ShowProxy:
		v.Full, v.Preload, v.resting = none, none, [2]Reach{nowhere, nowhere}
	case components.ShowNothing:
		v.Full, v.HLOD = none, none
	}
	return v
}

// ProxyLevel spreads a chain of levels evenly from the Full edge to the HLOD edge.
func ProxyLevel(o *Offset, settings *components.Streaming, levels int) int32 {
	full, hlod := &settings.Full, &settings.HLOD
	along := func(distance int64, fullEdge, hlodEdge int) int64 {
		past := distance - int64(fullEdge)
		if past <= 1 {
			return 0
		}
		return (past - 1) * int64(levels) / int64(max(hlodEdge-fullEdge, 1))
	}
	level := along(max(o[0], -o[0], o[1], -o[1]), full.Around, hlod.Around)
	if o[2] < 0 {
		level = max(level, along(-o[2], full.Below, hlod.Below))
	} else {
		level = max(level, along(o[2], full.Above, hlod.Above))
	}
	return int32(min(level, int64(levels-1)))
}
