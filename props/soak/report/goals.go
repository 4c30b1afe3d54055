package report

import "github.com/staffa-sim/staffa/props/soak/finding"

// goalFacts says what came of each goal, and how to watch it.
func goalFacts(r *finding.Result) (list []fact) {
	for _, goal := range r.Goals {
		words := goal.Message
		if !goal.Reached {
			words = goal.Name + " is not reached"
		}
		list = append(list, fact{"goal", words})
		if goal.Replay != "" {
			list = append(list, replayFacts(r, goal.Replay)[0])
		}
	}
	return list
}

var goalCures = map[finding.Cause]string{
	finding.CauseGap:     "close the gap, or name the ladder, pad or portal that crosses it in soak.links",
	finding.CauseNoFloor: "put it on a floor that soak.volume and soak.ignore leave in play; places are in metres, with z up",
}

func unreachableFacts(r *finding.Result, f *finding.Finding) (list []fact) {
	for _, place := range f.Places {
		if place.Actor != f.Actor {
			list = append(list, fact{"also", place.Message})
		}
	}
	list = append(list, fact{"change", goalCures[f.Cause]})
	return append(list, replayFacts(r, f.Replay)...)
}
