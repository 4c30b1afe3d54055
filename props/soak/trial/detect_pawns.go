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
	// stood is where it last came to rest, or was a radius back, and stoodBefore the time before: a fall
	// starts past the ledge.
	stood, stoodBefore geom.Vec3
	fellFrom           geom.Vec3
	runs, inAir        bool // It is a body, and that is in the air.
	trail              walk.Trail
	surroundings       surroundings
	pace               proof.Pace
	// The ticks at which it last did these.
	movedAt, fellAt, teleportedAt, releasedAt int64
}

func (d *detector) pawn(name string) *pawnHistory {
	name = cmp.Or(name, components.Player)
	f := d.byName[name]
	if f == nil {
		f = &pawnHistory{name: name, fellAt: math.MinInt32}
		d.pawns = append(d.pawns, f)
		d.byName[name] = f
	}
	return f
}

func (d *detector) teleported(f *pawnHistory, to geom.Vec3) {
	f.at = to
	f.stood = to
	f.stoodBefore = to
	f.teleportedAt = d.kernel.Tick()
	f.fellAt = math.MinInt32
	f.pace.Restart()
	f.runs = false
	f.inAir = false
	d.excusedAt = f.teleportedAt
	d.stale = true
}

func (d *detector) dropped(f *pawnHistory) {
	f.runs = false
	f.fellFrom = f.stoodBefore
	f.fellAt = d.kernel.Tick()
}

func (d *detector) moved(f *pawnHistory) {
	pawn, ok := d.kernel.Pawn(f.name)
	if !ok {
		return
	}
	falling := pawn.Motion == components.Falling
	if way := pawn.Position.Sub(f.stood).XY(); f.runs && falling && !f.inAir {
		f.fellFrom = f.stoodBefore
	} else if radius := d.world.Body.Radius; f.runs && !falling && way.Dot(way) > radius*radius {
		f.stoodBefore = f.stood
		f.stood = pawn.Position
	}
	f.inAir = falling
	if d.graph != nil {
		f.trail.Follow(d.graph, d.seen.Visited, pawn.Position)
	}
	if falling || pawn.Velocity.Z < -band.FallSpeed {
		if pawn.Motion != components.Falling && !d.justFell(f) {
			f.fellFrom = f.at // A game moves this pawn, so there was no Drop.
		}
		f.fellAt = d.tick
		d.excusedAt = d.tick
	}
	f.at = pawn.Position
	if pawn.Cell != f.cell {
		f.cell = pawn.Cell
		d.stale = true
		d.seen.Coverage.Crossings++
	}
}

// justFell allows for a recorded route, which slows before it lands.
func (d *detector) justFell(f *pawnHistory) bool {
	return d.tick-f.fellAt <= max(int64(d.world.TickRate)/4, 1)
}

func (d *detector) pawnEvent(event *components.Event) {
	f := d.pawn(event.Name)
	switch event.Kind {
	case components.PawnAdded:
		pawn, _ := d.kernel.Pawn(f.name)
		f.cell = pawn.Cell
		d.teleported(f, pawn.Position)
	case components.PawnRemoved:
		delete(d.byName, f.name)
		d.pawns = slices.DeleteFunc(d.pawns, func(other *pawnHistory) bool { return other == f })
		d.excusedAt = d.tick
		d.stale = true
	case components.PawnArrived:
		f.stoodBefore = f.stood
		f.stood = event.Position
	case components.PawnReleased:
		pawn, _ := d.kernel.Pawn(f.name)
		f.releasedAt = d.tick
		pawn.HeldForFloor = event.ByGuard()
		if pawn.HeldForFloor {
			f.pace.Resume()
		}
		d.noteHold(&pawn, TicksIn(d.world, event.Value), false)
	case components.PawnLanded:
		d.seen.Coverage.Falls++
		f.stoodBefore = event.Position
		f.stood = event.Position
		f.fellAt = d.tick
		d.landed(f, event)
	case components.PawnFellOut:
		d.seen.Coverage.Falls++
		d.seen.Coverage.VoidFalls++
	case components.FellThrough, components.PassedThrough:
		d.metLate(f, event)
	default:
	}
}

func (d *detector) noteHold(pawn *components.Pawn, ticks int64, unending bool) {
	detail := ""
	if coverage := &d.seen.Coverage; pawn.HeldForFloor {
		detail = "hold_for_floor"
		coverage.FloorHolds++
		coverage.LongestFloorHold = max(coverage.LongestFloorHold, d.seconds(ticks))
	}
	if ticks > d.patience {
		d.note(finding.Place{
			Kind:     finding.LongHold,
			Cause:    finding.CauseSlowLoad,
			Cell:     pawn.Cell,
			Position: pawn.Position,
			From:     pawn.Position,
			Pawn:     pawn.Name,
			Tick:     d.tick - ticks + d.patience + 1,
			Until:    d.tick,
			Seconds:  d.seconds(ticks),
			Unending: unending,
			Detail:   detail,
		})
	}
}

// floorPlace describes a pawn on a floor, unless that is outside the play area.
func (d *detector) floorPlace(f *pawnHistory, event *components.Event) (finding.Place, bool) {
	place := finding.Place{
		Kind:     finding.FallThrough,
		Cause:    finding.CauseWalk,
		Actor:    d.world.Level.Actors[d.touchedActor(event)].Name,
		Cell:     event.Cell,
		Position: event.Position,
		From:     event.Position,
		Pawn:     f.name,
		Tick:     d.tick,
		Until:    d.tick,
	}
	if d.justFell(f) {
		place.Cause = finding.CauseFall
		place.From = f.fellFrom
	}
	bounds := &d.world.Config.Soak
	ignored := glob.MatchID(bounds.Ignore, place.Actor)
	return place, d.judging && !ignored && (bounds.Volume == nil || bounds.Volume.Contains(event.Position))
}

// landed keeps the tightest margin.
// A floor that the pawn's hold waited for says nothing of it: no fall could have outrun that one.
func (d *detector) landed(f *pawnHistory, event *components.Event) {
	margin := event.Value
	if margin < 0 || math.IsInf(margin, 1) || d.tick-TicksIn(d.world, margin) <= max(f.releasedAt, f.teleportedAt+1) {
		return
	}
	if tightest := d.seen.Tightest; tightest != nil && -margin <= tightest.Seconds {
		return
	}
	if place, ok := d.floorPlace(f, event); ok {
		place.Seconds = 0 - margin
		place.Count = 1
		d.seen.NoteLanding(&place)
	}
}

// metLate notes a floor, a wall or a ceiling that was not solid.
func (d *detector) metLate(f *pawnHistory, event *components.Event) {
	place, ok := d.floorPlace(f, event)
	if !ok {
		return
	}
	if event.Kind == components.PassedThrough {
		place.Kind = finding.PassThrough
	}
	here := d.world.Level.Grid.CellAt(event.Position)
	cell, _ := d.kernel.Cell(event.Cell)
	switch {
	case !IsNextTo(d.world.Level, event.Cell, here):
		place.Cause = finding.CauseLargeActor
	case cell.DemotedBy != "":
		place.Cause = finding.CauseBudget
		place.Detail = cell.DemotedBy
	case d.tick-f.teleportedAt <= 1:
		place.Cause = finding.CauseTeleport
		place.From = place.Position
	}
	d.lateContacts = append(d.lateContacts, place)
}

// timeLateContacts ends the wait for floors that are solid now, that never will be, or that their pawn has left behind.
func (d *detector) timeLateContacts() {
	d.lateContacts = slices.DeleteFunc(d.lateContacts, func(place finding.Place) bool {
		cell, _ := d.kernel.Cell(place.Cell)
		left := cell.Wanted != components.ShowFull && !slices.ContainsFunc(d.pawns, func(f *pawnHistory) bool {
			return f.name == place.Pawn && f.at.Sub(place.Position).Length() <= d.world.Body.WalkSpeed
		})
		over := cell.Visible || left || d.tick-place.Tick >= TicksIn(d.world, Overtime)
		if over {
			d.noteLateContact(place, !cell.Visible)
		}
		return over
	})
}

func (d *detector) noteLateContact(place finding.Place, unending bool) {
	place.Seconds = d.seconds(d.tick - place.Tick)
	place.Until = d.tick
	place.Unending = unending
	d.note(place)
	if place.Kind == finding.FallThrough && place.From != place.Position {
		place.Count = 1
		d.seen.NoteLanding(&place)
	}
}
