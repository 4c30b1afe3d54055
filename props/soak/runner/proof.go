package runner

import (
	"fmt"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/props/soak/trial"
	"github.com/staffa-sim/staffa/worldgen"
)

// forever stands in for a time with no bound. It is the most that disk.latency may be.
const forever = 3600

// Proved sums up the soak's proof.
func (s *Soak) Proved() *finding.Proved {
	summary := &finding.Proved{
		Holds: s.proof.Holds(), Open: []finding.OpenCell{}, Assumes: proofAssumptions(&s.level.Envelope),
		LoadsAll: s.proof.LoadsAll(), EstimatedSizes: s.world.Downloads == nil && s.world.LoadTimes == nil,
	}
	if tightest := s.proof.Tightest(); tightest != nil {
		summary.Margin = new(max(tightest.Margin(), -forever))
		summary.Tightest = describeRace(s.world, tightest)
	}
	places := s.openPlaces()
	slices.SortStableFunc(places, func(a, b finding.Place) int { return a.CompareHarm(&b) })
	for _, place := range places {
		summary.Open = append(summary.Open, finding.OpenCell{Cell: place.Cell, Shortfall: place.Seconds})
	}

	slowest := s.proof.Slowest(proof.SlowestOf(s.world.World))
	if s.world.LoadTimes == nil {
		slowest.Latency /= 1 + s.world.Disk.Jitter
	}
	// Both are rounded to the safe side, so that the proof holds for the very number that is printed.
	if latency := math.Floor(float64(1000*slowest.Latency)-1e-6) / 1000; latency >= 0 {
		summary.SlowestLatency = new(min(latency, forever))
	}
	if s.world.LoadTimes == nil && !math.IsInf(slowest.Bandwidth, 1) {
		summary.SlowestBandwidth = new(math.Floor(slowest.Bandwidth) + 1)
	}
	return summary
}

func proofAssumptions(e *proof.Envelope) []string {
	up := fmt.Sprintf("%.3g m/s up", e.OwnUp)
	if onLifts := fmt.Sprintf("%.3g m/s up", e.Up); onLifts != up {
		up += fmt.Sprintf(" (%.3g near a lift)", e.Up)
	}
	return []string{
		fmt.Sprintf("Unless it falls or is deflected, the pawn moves at most %.3g m/s sideways, %s and %.3g m/s down, "+
			"and never rises above z = %.1f m.",
			e.Around, up, e.Down, e.Top),
		"The game moves the pawn in every tick, with its true velocity. " +
			"After a teleport it stays frozen until the level there has loaded, and starts from rest.",
		"No load fails, and nothing else takes a share of the disk or the budgets: " +
			"no other pawn, and no cell that the game asks for.",
		"Actors stay where the level and its animations put them, and none squeezes the pawn out from against another. " +
			"Only the guard covers those that the game moves or spawns.",
	}
}

// openPlaces has an unproved place for each open cell.
func (s *Soak) openPlaces() (places []finding.Place) {
	for i := range s.proof.Cells {
		cell := &s.proof.Cells[i]
		if !cell.Open() {
			continue
		}
		top := cell.Solid.Center()
		top.Z = cell.Solid.Max.Z
		places = append(places, finding.Place{
			Kind:     finding.Unproved,
			Cause:    causeOfRace(s.world, cell),
			Cell:     cell.ID,
			Position: top,
			From:     top,
			Count:    1,
			Trial:    finding.TrialID{Source: finding.FromProof},
			Seconds:  min(-cell.Margin(), forever),
			Detail:   describeRace(s.world, cell),
		})
	}
	return places
}

// unproved returns the open cells in which nothing that was played met late collision.
// A world that asks for the guard has none, as it is judged on its holds.
func (s *Soak) unproved(seen []finding.Place) []finding.Place {
	if s.world.Streaming.HoldForFloor {
		return nil
	}
	met := map[components.CellID]bool{}
	for _, place := range seen {
		met[place.Cell] = met[place.Cell] || place.Kind.IsLateContact()
	}
	return slices.DeleteFunc(s.openPlaces(), func(place finding.Place) bool { return met[place.Cell] })
}

func causeOfRace(world *worldgen.World, cell *proof.Cell) finding.Cause {
	race := cell.Closest()
	grid := world.Level.Grid
	isNear := func(corner geom.Vec3) bool { return trial.IsNextTo(world.Level, cell.ID, grid.CellAt(corner)) }
	switch {
	case race.From == proof.Teleport:
		return finding.CauseTeleport
	case race.Budget != "":
		return finding.CauseBudget
	case !isNear(cell.Solid.Min), !isNear(cell.Solid.Max):
		return finding.CauseLargeActor
	case race.From == proof.Above:
		return finding.CauseFall
	}
	return finding.CauseWalk
}

// describeRace words a cell's closest race as one sentence.
func describeRace(world *worldgen.World, cell *proof.Cell) string {
	race := cell.Closest()
	name := finding.CellName(world.Level.Grid, cell.ID)
	switch {
	case race.From == proof.Teleport:
		return fmt.Sprintf("a teleport can reach %s before it is solid, as streaming.hold_on_teleport is off", name)
	case math.IsInf(race.Queue, 1) && race.Budget == proof.UnloadsBudget:
		return fmt.Sprintf("%s can wait any time for room, "+
			"as streaming.max_resident_bytes can run out and streaming.%s limits what is freed", name, race.Budget)
	case math.IsInf(race.Queue, 1):
		return fmt.Sprintf("%s can wait any time for its load to start, "+
			"as a player can need more cells in one update than the %d of streaming.%s",
			name, world.Streaming.MaxLoadsPerUpdate, race.Budget)
	}
	task := "load"
	if race.Shows {
		task = "become solid"
	}
	words := fmt.Sprintf("%s can take %s to %s, and a player from %s can be there in %s",
		name, finding.Seconds(race.Delay()), task, race.From, finding.Seconds(race.Warning))
	if race.Budget != "" {
		words += ", under streaming." + race.Budget
	}
	return words
}

// contradictions holds the proof to what the bots and the sweep saw. They keep to its assumptions,
// so a floor that they found later than it allows is a bug in Staffa.
func (s *Soak) contradictions(seen *finding.Partial) (broken []finding.Place) {
	if s.spec.pawns() > 1 || s.world.Disk.FailureRate > 0 || s.world.Streaming.HoldForFloor || s.game.Runs(s.world) {
		return nil
	}
	contacts := slices.Clone(seen.Places)
	if seen.Tightest != nil {
		contacts = append(contacts, *seen.Tightest)
	}
	for _, contact := range contacts {
		cell := s.proof.Find(contact.Cell)
		if cell == nil || cell.Open() || !contact.Kind.IsLateContact() || !s.withinAssumptions(&contact) {
			continue
		}
		// Seconds are how late the collision was, so below 0 they are a margin.
		late := contact.Seconds > 0 || contact.Unending
		tighter := -contact.Seconds < cell.Margin() && !math.IsInf(cell.Margin(), 1)
		if late || tighter {
			return []finding.Place{{
				Kind:  finding.BrokenInvariant,
				Cause: finding.InvariantProof,
				Trial: contact.Trial,
				Tick:  contact.Tick,
				Count: 1,
				Detail: fmt.Sprintf("%s, though a margin of %s was proved for cell %v",
					finding.Describe(s.world, &contact), finding.Seconds(min(cell.Margin(), forever)), contact.Cell),
			}}
		}
	}
	return nil
}

// withinAssumptions is false for a route, for an actor that bots may have moved, and for a fall from a
// ladder that they made up.
func (s *Soak) withinAssumptions(contact *finding.Place) bool {
	level := s.world.Level
	actor, known := level.FindActor(contact.Actor)
	if !known || contact.Trial.Source != finding.FromBot && contact.Trial.Source != finding.FromSweep {
		return false
	}
	attached := slices.ContainsFunc(level.Attachments, func(a components.Attachment) bool { return int(a.Actor) == actor })
	return level.Actors[actor].Traits.Policy == "" && !attached && contact.From.Z <= s.level.Envelope.Top
}
