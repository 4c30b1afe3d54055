package systems

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

const (
	// fallSpeed is the descent, in metres a second, past which a pawn is falling.
	fallSpeed = 5
	// pitchDeadZone is how many degrees a camera may tilt and still look level.
	pitchDeadZone = 15
)

// offset is the cells from a pawn's to another, along X, Y and Z.
type offset [3]int64

func offsetOf(id, from components.CellID) offset {
	return offset{int64(id.X) - int64(from.X), int64(id.Y) - int64(from.Y), int64(id.Z) - int64(from.Z)}
}

func (o offset) farthest() int64 { return max(o[0], -o[0], o[1], -o[1], o[2], -o[2]) }

func (o offset) steps() int64 { return max(o[0], -o[0]) + max(o[1], -o[1]) + max(o[2], -o[2]) }

// reach is a box of offsets, with its faces.
type reach struct{ low, high offset }

func reachOf(band components.Band) reach {
	around := int64(band.Around)
	return reach{offset{-around, -around, -int64(band.Below)}, offset{around, around, int64(band.Above)}}
}

func (r *reach) holds(o offset) bool {
	return r.low[2] <= o[2] && o[2] <= r.high[2] && r.low[0] <= o[0] && o[0] <= r.high[0] && r.low[1] <= o[1] && o[1] <= r.high[1]
}

// grown adds a margin all round and a stretch on one side, but stays within edge.
func (r *reach) grown(margin int64, stretch offset, edge *reach) (out reach) {
	for axis := range 3 {
		out.low[axis] = max(r.low[axis]-margin+min(stretch[axis], 0), edge.low[axis])
		out.high[axis] = min(r.high[axis]+margin+max(stretch[axis], 0), edge.high[axis])
	}
	return out
}

// band lets what a cell has linger, so that pacing across a border cannot thrash.
type band struct{ gain, keep reach }

func (b *band) wants(o offset, has bool) bool {
	if has {
		return b.keep.holds(o)
	}
	return b.gain.holds(o)
}

// stance is all that streaming needs to know of a pawn. While no stance changes, no want does.
type stance struct {
	cell    components.CellID
	stretch offset
	falling bool
	favours int64 // Loads first above (1) or below (-1), among equally near cells.
}

func stanceOf(body *components.Pawn, settings *components.Streaming, grid components.Grid) stance {
	ahead := body.Velocity.Scale(settings.PredictionSeconds)
	st := stance{
		cell:    body.Cell,
		stretch: offset{wholeCells(ahead.X, grid.Width), wholeCells(ahead.Y, grid.Width), wholeCells(ahead.Z, grid.Height)},
		falling: body.Velocity.Z < -fallSpeed,
	}
	switch {
	case st.falling, settings.CameraPriority && body.Pitch < -pitchDeadZone:
		st.favours = -1
	case settings.PrioritizeAbove, settings.CameraPriority && body.Pitch > pitchDeadZone:
		st.favours = 1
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

// view is the bands round one pawn.
type view struct {
	stance
	full, preload, hlod band
	outer               reach // Round all of them.
}

func viewOf(st stance, settings *components.Streaming) view {
	edge := reachOf(settings.Unload)
	v := view{stance: st}
	stretched := func(b components.Band) band {
		r := reachOf(b)
		out := band{r.grown(0, st.stretch, &edge), r.grown(int64(settings.HysteresisCells), st.stretch, &edge)}
		for axis := range 3 {
			v.outer.low[axis] = min(v.outer.low[axis], out.keep.low[axis])
			v.outer.high[axis] = max(v.outer.high[axis], out.keep.high[axis])
		}
		return out
	}
	full := settings.Full
	if st.falling && settings.KeepBelowOnFall {
		full.Below = settings.Unload.Below
	}
	v.full = stretched(full)
	v.preload = stretched(settings.Preload)
	v.hlod = stretched(settings.HLOD)
	return v
}

// proxyLevel spreads a chain of levels evenly from the Full edge to the HLOD edge.
func proxyLevel(o offset, settings *components.Streaming, levels int) int32 {
	full, hlod := reachOf(settings.Full), reachOf(settings.HLOD)
	var level int64
	for axis := range 3 {
		past, span := o[axis]-full.high[axis], hlod.high[axis]-full.high[axis]
		if o[axis] < 0 {
			past, span = full.low[axis]-o[axis], full.low[axis]-hlod.low[axis]
		}
		level = max(level, (past-1)*int64(levels)/max(span, 1))
	}
	return int32(min(level, int64(levels-1)))
}
