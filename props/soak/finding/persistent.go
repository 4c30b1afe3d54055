package finding

import (
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen"
)

// keptPersistent are the kinds of warning that say why something does not stream.
var keptPersistent = []string{
	"dynamic-mobility", "physics", "blueprint-tick", "light", "audio", "nav", "replicated", "too-large",
	"empty-volume", "backdrop",
}

// CommonestReason returns the first warning of the kind that keeps the most persistent, and how many there are of it.
func CommonestReason(world *worldgen.World) (first components.Warning, count int) {
	counts := map[string]int{}
	for _, w := range world.Warnings {
		if slices.Contains(keptPersistent, w.Kind) {
			counts[w.Kind]++
		}
	}
	for _, w := range world.Warnings {
		if counts[w.Kind] > count {
			first = w
			count = counts[w.Kind]
		}
	}
	return first, count
}

func whyPersistent(world *worldgen.World) string {
	switch first, count := CommonestReason(world); {
	case count == 0:
		return "the world file keeps them so, by exclude or stream under actors or in extras, or by volume, " +
			"large_actors or stream_instances under partition"
	case first.Actor == "":
		return first.Message
	case count == 1:
		return fmt.Sprintf("%s %s (%s)", first.Actor, first.Message, first.Kind)
	default:
		return fmt.Sprintf("%s %s (%s, like %d more)", first.Actor, first.Message, first.Kind, count-1)
	}
}
