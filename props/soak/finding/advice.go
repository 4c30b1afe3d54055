package finding

import (
	"slices"
	"strings"
)

// advice says what a cure does by changing a setting. The first row that the setting starts with counts.
var advice = []struct{ setting, words string }{
	{"streaming.full.below", "make the level solid farther below the player"},
	{"streaming.full.above", "make the level solid farther above the player"},
	{"streaming.full.around", "make the level solid farther around the player"},
	{"streaming.preload.below", "start loading farther below the player"},
	{"streaming.preload.above", "start loading farther above the player"},
	{"streaming.preload.around", "start loading farther around the player"},
	{"streaming.unload.", "unload only what is farther away"},
	{"streaming.hysteresis_", "keep cells loaded for longer after the player leaves them"},
	{"streaming.update_interval", "check more often what to load"},
	{"streaming.prediction_seconds", "change how far ahead of a moving player loading looks"},
	{"streaming.keep_below_on_fall", "change whether cells below a falling player stay loaded"},
	{"streaming.hold_on_teleport", "freeze the player after a teleport until the level there has loaded"},
	{"streaming.hold_for_floor", "turn on the guard, which freezes the player until the floor ahead is solid"},
	{"streaming.max_loads_per_update", "start more loads at a time"},
	{"streaming.max_unloads_per_update", "unload more cells at a time"},
	{"streaming.max_full_cells", "allow more solid cells at once"},
	{"streaming.max_hlod_cells", "allow more distant cells to show at once"},
	{"streaming.max_resident_bytes", "allow more memory"},
	{"partition.large_actors=split", "cut large actors into one piece for each cell"},
	{"partition.large_actors=persistent", "keep large actors loaded all the time"},
	{"partition.large_actors", "let large actors stream with the cell that holds most of them"},
	{"partition.assign_by", "put actors in cells by their bounds"},
	{"partition.cell_", "cut the level into smaller cells"},
	{"partition.volume", "stream the whole level"},
	{"partition.stream_instances", "stream the level's instances too"},
	{"actors.", "let every actor stream"},
	{"level.collision", "make meshes solid without a mark"},
	{"pawn.top_speed.", "tell the proof how fast the player really moves"},
	{"soak.patience", "accept a wait of this length"},
	{"soak.volume", "test the whole level"},
	{"soak.ignore", "test the whole level"},
}

// Advice says in words what the cure's settings do.
func (c *Cure) Advice() string {
	var steps []string
	for _, setting := range c.Set {
		words := adviceFor(setting)
		if !slices.Contains(steps, words) {
			steps = append(steps, words)
		}
	}
	return strings.Join(steps, "; ")
}

func adviceFor(setting string) string {
	for _, row := range advice {
		if strings.HasPrefix(setting, row.setting) {
			return row.words
		}
	}
	return "set " + setting
}
