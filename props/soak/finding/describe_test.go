package finding_test

import (
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/worldgen"
)

func TestAFindingSaysWhatThePlayerMeets(t *testing.T) {
	world := &worldgen.World{World: &components.World{Level: &components.Level{Grid: components.Grid{Height: 5}}}}
	for _, c := range []struct {
		kind         finding.Kind
		cause        finding.Cause
		detail, want string
	}{
		{finding.FallThrough, finding.CauseWalk, "", "the player walks onto Deck and falls through it"},
		{finding.PassThrough, finding.CauseWalk, "", "the player passes through a wall or ceiling of Deck"},
		{finding.Hole, finding.CauseSlowLoad, "", "sees nothing of the level at z = 15 to 20 m for 2.4 s"},
		{finding.Hole, finding.CauseBudget, "max_hlod_cells", "because streaming.max_hlod_cells leaves no room"},
		{finding.LongHold, finding.CauseSlowLoad, "", "the player is frozen for 2.4 s on arriving"},
		{finding.LongHold, finding.CauseSlowLoad, "hold_for_floor", "frozen for 2.4 s, because the floor ahead"},
		{finding.OverBudget, finding.CauseExceeded, "max_full_cells", "more than streaming.max_full_cells allows"},
		{finding.Thrash, finding.CausePacing, "the proxy of cell", "loads the proxy of cell 0,0,3 (z = 15 to 20 m) 4 times"},
	} {
		place := finding.Place{
			Kind: c.kind, Cause: c.cause, Detail: c.detail, Actor: "Deck", Cell: components.CellID{Z: 3}, Seconds: 2.4,
		}
		if got := finding.Describe(world, &place); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q in it", got, c.want)
		}
	}
}

func TestPositionsNameTheirAxes(t *testing.T) {
	if got := finding.Coordinates(geom.Vec3{X: -10, Y: 5.891, Z: -0.001}); got != "x = -10, y = 5.89, z = 0 m" {
		t.Errorf("got %q", got)
	}
	got := finding.Extent(components.Grid{Height: 5, Width: 50}, components.CellID{X: -1, Z: 3})
	if got != "x = -50 to 0, y = 0 to 50, z = 15 to 20 m" {
		t.Errorf("got %q", got)
	}
}
