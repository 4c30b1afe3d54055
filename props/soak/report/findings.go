package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

// facts follow a finding's message. They say where it is, what to change, and how to see it.
func facts(r *finding.Result, f *finding.Finding) []fact {
	list := placeFacts(r.Grid, &f.Sighting)
	if f.Kind == finding.UnreachableGoal {
		return append(list, unreachableFacts(r, f)...)
	}
	if !f.Kind.TestsNothing() {
		list = append(list, fact{"seen", seen(f)})
	}
	list = append(list, cureFacts(r, f)...)
	if f.Kind == finding.BrokenInvariant {
		list = append(list, fact{"note", blame(r, f)})
	}
	list = append(list, replayFacts(r, f.Replay)...)
	inSoak, inReplay := finding.Seconds(f.Seconds), finding.Seconds(f.ReplaySeconds)
	if f.ReplaySeconds > 0 && inReplay != inSoak {
		list = append(list, fact{"", fmt.Sprintf("the replay is a shorter run, and shows %s in place of %s", inReplay, inSoak)})
	}
	return list
}

func placeFacts(grid components.Grid, s *finding.Sighting) []fact {
	if !s.Kind.HasPlace() {
		return nil
	}
	list := []fact{{"where", where(grid, s)}}
	if s.From != s.Position {
		list = append(list, fact{"from", finding.Coordinates(s.From)})
	}
	if s.Reachable != "" {
		list = append(list, fact{"reach", reach(s)})
	}
	return list
}

func where(grid components.Grid, s *finding.Sighting) string {
	position := finding.Coordinates(s.Position)
	switch {
	case s.Kind == finding.Unproved:
		return finding.CellName(grid, s.Cell)
	case s.Kind.IsLateContact() && s.Cause == finding.CauseLargeActor:
		return fmt.Sprintf("%s; the actor loads with %s", position, finding.CellName(grid, s.Cell))
	case s.Kind.IsLateContact(), s.Kind == finding.TooFast, s.Kind == finding.LongHold, s.Kind.IsGoal():
		return fmt.Sprintf("%s, in cell %v", position, s.Cell)
	}
	return fmt.Sprintf("cell %v, with the player at %s", s.Cell, position)
}

// reach names the floor that it is about, as a fall from an island can end on a floor that is in reach.
func reach(s *finding.Sighting) string {
	floor := "the floor under the player"
	if s.From != s.Position {
		floor = "the floor that the player comes from"
	}
	if s.Reachable == finding.Yes {
		return floor + " is reachable from the start"
	}
	return floor + " is out of reach from the start, unless your game has another way there"
}

func seen(f *finding.Finding) string {
	places := int64(len(f.Places))
	switch f.Kind {
	case finding.BrokenInvariant:
		return "in " + text.Count(f.Count, "run")
	case finding.Unproved:
		return "no fall was found, but none is ruled out, in " + text.Count(places, "cell")
	default:
		return fmt.Sprintf("%s in %s; this one at %s", text.Count(f.Count, "time"), text.Count(places, "place"), f.When())
	}
}

func cureFacts(r *finding.Result, f *finding.Finding) (list []fact) {
	cure := f.Cure
	if cure == nil {
		if f.Kind != finding.BrokenInvariant && r.CuresSought && !r.Interrupted {
			list = append(list, fact{"change", "the level or the game, as no setting that was tried helps"})
		}
		return list
	}
	if len(cure.Set) > 0 {
		list = append(list, fact{"change", cure.Advice()}, fact{"cure", setFlags(cure.Set...)}, fact{"", evidence(cure)})
	}
	if cure.LoadsAll {
		list = append(list, fact{"", "but " + allLoaded + "; to stream it, you need a faster disk or lighter cells"})
	}
	if isLightenedBefore(r, f) {
		return list
	}
	var actors []string
	for _, heavy := range cure.Lighten {
		actors = append(actors, fmt.Sprintf("%s (%s)", heavy.Actor, bytes(heavy.Bytes)))
	}
	if len(actors) > 0 {
		const advice = "most of the wait is for data, so shrink the meshes and images of "
		list = append(list, fact{"lighten", advice + strings.Join(actors, ", ")})
	}
	return list
}

// isLightenedBefore reports whether an earlier finding names the same heavy actors.
func isLightenedBefore(r *finding.Result, f *finding.Finding) bool {
	for i := range r.Findings {
		if other := &r.Findings[i]; other.Cure != nil && slices.Equal(other.Cure.Lighten, f.Cure.Lighten) {
			return other.Cure != f.Cure
		}
	}
	return false
}

// setFlags spells KEY=VALUE settings for a command line.
func setFlags(settings ...string) string {
	var words []string
	for _, setting := range settings {
		words = append(words, "--set", setting)
	}
	return text.Command(words...)
}

func evidence(cure *finding.Cure) string {
	switch {
	case cure.Proved && cure.Confirmed:
		return "with these settings the proof holds for the whole level, and the replay passes"
	case cure.Proved:
		return "with these settings the proof holds for the whole level"
	case cure.Confirmed:
		return "with these settings the replay passes; soak again to check the rest of the level"
	case slices.Contains(cure.Set, finding.GuardOn):
		return "no other setting makes the proof hold"
	}
	return "this is a guess: no replay has confirmed it"
}

func blame(r *finding.Result, f *finding.Finding) string {
	switch {
	case f.Own:
		return "this invariant is the game's own, so look at the game's systems"
	case r.Game && f.Trace != "":
		return "the stack shows whether the game's code or Staffa's panicked"
	case r.Game:
		return "the game's code can cause this, as by keeping state outside registered components; " +
			"if a soak without the game breaks too, it is a bug in Staffa"
	}
	return "this is a bug in Staffa, not in the level; please report it with the replay"
}

// replayFacts says how to watch a replay, and how to run it again. The path may be empty.
func replayFacts(r *finding.Result, path string) []fact {
	if path == "" {
		return nil
	}
	path = shortPath(path)
	if r.Game {
		return []fact{{"file", text.Command(path) + ", for soak.Replay with the game"}}
	}
	return []fact{{"watch", text.Command("staffa", "view", path)}, {"replay", text.Command("staffa", "replay", path)}}
}
