package tests

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
)

func TestRecordsThatNoResetNeedsAreForgotten(t *testing.T) {
	world := fixture.Tower(3)
	world.Classify = func(_, class string) c.Traits {
		return c.Traits{Kind: c.Gameplay, Respawnable: true, Policy: c.Policy(class)}
	}
	r := startAt(t, world, 5).do(
		c.SpawnActor{Actor: "chest", Class: "restore", At: at(5), Region: "keep"}, c.SpawnActor{Actor: "flag", Class: "checkpoint", At: at(5), Region: "keep"},
		c.SpawnActor{Actor: "ash", At: at(5), Region: "hearth"}, c.Checkpoint{},
		c.DestroyActor{Actor: "chest"}, c.DestroyActor{Actor: "flag"}, c.DestroyActor{Actor: "ash"},
	)
	twin := startAt(t, world, 5)
	for i := range 5000 {
		if i == 700 {
			var save bytes.Buffer
			equal(t, "saving", r.Save(&save), nil)
			_, err := twin.Load(&save)
			equal(t, "loading", err, nil)
		}
		name := fmt.Sprintf("wave%d/shot%d", i%7, i)
		for _, k := range []*run{r, twin} {
			k.do(c.SpawnActor{Actor: name, At: at(5), Region: "shots"}, c.MoveActor{Actor: fmt.Sprint("shot", i), To: at(15)}, c.DestroyActor{Actor: name})
		}
	}
	if kept := r.Inspect().Spawned; kept > 1100 {
		t.Errorf("%d records are kept", kept)
	}
	equal(t, "the hash of one that was saved on the way", twin.Hash(), r.Hash())
	r.wantActor("shot4999", c.Destroyed, false)
	equal(t, "what can return", r.reset("keep", ""), "2 respawned")
	equal(t, "a region of the forgotten", r.reset("hearth", ""), "1 skipped")
}

// BenchmarkSpawnAndReset has all its actors in one cell.
func BenchmarkSpawnAndReset(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			k, err := staffa.New(fixture.Tower(1), staffa.Options{})
			equal(b, "starting", err, nil)
			defer k.Close()
			for b.Loop() {
				for i := range size {
					equal(b, "spawning", k.Do(c.SpawnActor{Actor: fmt.Sprint("shot", i*7919%size), At: at(5), Region: "shots"}), nil)
				}
				equal(b, "resetting", k.Do(c.ResetRegion{Region: "shots"}), nil)
				k.Step()
			}
		})
	}
}
