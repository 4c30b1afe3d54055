package trial

import (
	"cmp"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/glob"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/proof"
)

// pawnHistory is what the detector remembers of a pawn.
type pawnHistory struct {
	name string
	at   geom.Vec3
	cell components.CellID
	// stood is where it last came to rest, or was a radius back, and stoodBefore the time before: a fall starts past the ledge.
	stood, stoodBefore geom.Vec3
	fellFrom           geom.Vec3
	runs, inAir        bool // It is a body, and that is in the air.
	trail              walk.Trail
	pace               proof.Pace
	// The ticks at which it last did these.
	movedAt, fellAt, teleportedAt, releasedAt int64
}

func (w *detector) pawn(name string) *pawnHistory {
	name = cmp.Or(name, components.Player)
	f := w.byName[name]
	if f == nil {
		f = &pawnHistory{name: name, fellAt: math.MinInt32}
		w.pawns, w.byName[name] = append(w.pawns, f), f
	}
	return f
}

func (w *detector) teleported(f *pawnHistory, to geom.Vec3) {
	f.at, f.stood, f.stoodBefore, f.teleportedAt, f.fellAt = to, to, to, w.kernel.Tick(), math.MinInt32
	f.pace.Restart()
	f.runs, f.inAir, w.excusedAt, w.stale = false, false, f.teleportedAt, true
}

func (w *detector) dropped(f *pawnHistory) {
	f.runs, f.fellFrom, f.fellAt = false, f.stoodBefore, w.kernel.Tick()
}

func (w *detector) moved(f *pawnHistory) {
	pawn, ok := w.kernel.Pawn(f.name)
	if !ok {
		return
	}
	falling := pawn.Motion == components.Falling
	if way := pawn.Position.Sub(f.stood).XY(); f.runs && falling && !f.inAir {
		f.fellFrom = f.stoodBefore
	} else if radius := w.world.Body.Radius; f.runs && !falling && way.Dot(way) > radius*radius {
		f.stoodBefore, f.stood = f.stood, pawn.Position
	}
	if f.inAir = falling; w.graph != nil {
		f.trail.Follow(w.graph, w.seen.Visited, pawn.Position)
	}
	if falling || pawn.Velocity.Z < -band.FallSpeed {
		if pawn.Motion != components.Falling && !w.justFell(f) {
			f.fellFrom = f.at // A game moves this pawn, so there was no Drop.
		}
		f.fellAt, w.excusedAt = w.tick, w.tick
	}
	if f.at = pawn.Position; pawn.Cell != f.cell {
		f.cell, w.stale = pawn.Cell, true
		w.seen.Coverage.Crossings++
	}
}

// justFell allows for a recorded route, which slows before it lands.
func (w *detector) justFell(f *pawnHistory) bool {
	return w.tick-f.fellAt <= max(int64(w.world.TickRate)/4, 1)
}

func (w *detector) pawnEvent(event *components.Event) {
	f := w.pawn(event.Name)
	switch event.Kind {
	case components.PawnAdded:
		pawn, _ := w.kernel.Pawn(f.name)
		f.cell = pawn.Cell
		w.teleported(f, pawn.Position)
	case components.PawnRemoved:
		delete(w.byName, f.name)
		w.pawns, w.excusedAt, w.stale = slices.DeleteFunc(w.pawns, func(other *pawnHistory) bool { return other == f }), w.tick, true
	case components.PawnArrived:
		f.stoodBefore, f.stood = f.stood, event.Position
	case components.PawnReleased:
		pawn, _ := w.kernel.Pawn(f.name)
		f.releasedAt = w.tick
		pawn.HeldForFloor = event.Index == components.ForFloor
		if pawn.HeldForFloor {
			f.pace.Resume()
		}
		w.noteHold(&pawn, TicksIn(w.world, event.Value), false)
	case components.PawnLanded:
		w.seen.Coverage.Falls++
		f.stoodBefore, f.stood, f.fellAt = event.Position, event.Position, w.tick
		w.landed(f, event)
	case components.PawnFellOut:
		w.seen.Coverage.Falls++
		w.seen.Coverage.VoidFalls++
	case components.FellThrough, components.PassedThrough:
		w.metLate(f, event)
	default:
	}
}

func (w *detector) noteHold(pawn *components.Pawn, ticks int64, unending bool) {
	detail := ""
	if coverage := &w.seen.Coverage; pawn.HeldForFloor {
		detail = "hold_for_floor"
		coverage.FloorHolds, coverage.LongestFloorHold = coverage.FloorHolds+1, max(coverage.LongestFloorHold, w.seconds(ticks))
	}
	if ticks > w.patience {
		w.note(finding.Place{
			Kind: finding.LongHold, Cause: finding.CauseSlowLoad, Cell: pawn.Cell, Position: pawn.Position, From: pawn.Position, Pawn: pawn.Name,
			Tick: w.tick - ticks + w.patience + 1, Until: w.tick, Seconds: w.seconds(ticks), Unending: unending, Detail: detail,
		})
	}
}

// floorOf returns the actor that an event's pawn is on. A bare level has no actors, so there it looks at the level's triangles.
func (w *detector) floorOf(event *components.Event) int32 {
	level, floors := w.world.Level, w.world.Floors
	if w.kernel.World().Level == level {
		return event.Actor
	}
	cell, _ := level.FindCell(event.Cell)
	if on, found := finding.SupportAt(w.world, event.Position); found && int(on.Cell) == cell {
		return on.Actor
	}
	inCell := func(placement int) bool { return int(floors.Owners[placement].Cell) == cell }
	for _, reach := range [...]float64{0.001, 0.5} {
		if hit, ok := floors.Scene.Cast(event.Position.Add(geom.Vec3{Z: reach}), event.Position.Sub(geom.Vec3{Z: reach}), inCell); ok {
			return floors.Owners[hit.Placement].Actor
		}
	}
	return level.Cells[cell].Actors[0] // The pawn is wedged between walls.
}

// floorPlace describes a pawn on a floor, unless that is outside the play area.
func (w *detector) floorPlace(f *pawnHistory, event *components.Event) (finding.Place, bool) {
	place := finding.Place{
		Kind: finding.FallThrough, Cause: finding.CauseWalk, Actor: w.world.Level.Actors[w.floorOf(event)].Name, Cell: event.Cell,
		Position: event.Position, From: event.Position, Pawn: f.name, Tick: w.tick, Until: w.tick,
	}
	if w.justFell(f) {
		place.Cause, place.From = finding.CauseFall, f.fellFrom
	}
	bounds := &w.world.Config.Soak
	ignored := glob.MatchID(bounds.Ignore, place.Actor)
	return place, w.judging && !ignored && (bounds.Volume == nil || bounds.Volume.Contains(event.Position))
}

// landed keeps the tightest margin. A floor that the pawn's hold waited for says nothing of it: no fall could have outrun that one.
func (w *detector) landed(f *pawnHistory, event *components.Event) {
	margin := event.Value
	if margin < 0 || math.IsInf(margin, 1) || w.tick-TicksIn(w.world, margin) <= max(f.releasedAt, f.teleportedAt+1) {
		return
	}
	if tightest := w.seen.Tightest; tightest != nil && -margin <= tightest.Seconds {
		return
	}
	if place, ok := w.floorPlace(f, event); ok {
		place.Seconds, place.Count = 0-margin, 1
		w.seen.NoteLanding(&place)
	}
}

// metLate notes a floor, a wall or a ceiling that was not solid.
func (w *detector) metLate(f *pawnHistory, event *components.Event) {
	place, ok := w.floorPlace(f, event)
	if !ok {
		return
	}
	if event.Kind == components.PassedThrough {
		place.Kind = finding.PassThrough
	}
	here := w.world.Level.Grid.CellAt(event.Position)
	cell, _ := w.kernel.Cell(event.Cell)
	switch {
	case !InBand(event.Cell, here, components.Band{Below: 1, Above: 1, Around: 1}):
		place.Cause = finding.CauseLargeActor
	case cell.DemotedBy != "":
		place.Cause, place.Detail = finding.CauseBudget, cell.DemotedBy
	case w.tick-f.teleportedAt <= 1:
		place.Cause, place.From = finding.CauseTeleport, place.Position
	}
	w.lateContacts = append(w.lateContacts, place)
}

// timeLateContacts ends the wait for floors that are solid now, that never will be, or that their pawn has left behind.
func (w *detector) timeLateContacts() {
	w.lateContacts = slices.DeleteFunc(w.lateContacts, func(place finding.Place) bool {
		cell, _ := w.kernel.Cell(place.Cell)
		left := cell.Wanted != components.ShowFull && !slices.ContainsFunc(w.pawns, func(f *pawnHistory) bool {
			return f.name == place.Pawn && f.at.Sub(place.Position).Length() <= w.world.Body.WalkSpeed
		})
		over := cell.Visible || left || w.tick-place.Tick >= TicksIn(w.world, Overtime)
		if over {
			w.noteLateContact(place, !cell.Visible)
		}
		return over
	})
}

func (w *detector) noteLateContact(place finding.Place, unending bool) {
	place.Seconds, place.Until, place.Unending = w.seconds(w.tick-place.Tick), w.tick, unending
	w.note(place)
	if place.Kind == finding.FallThrough && place.From != place.Position {
		place.Count = 1
		w.seen.NoteLanding(&place)
	}
}
