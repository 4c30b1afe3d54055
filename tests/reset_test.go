package tests

import (
	"fmt"
	"strings"
	"testing"

	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
)

var coin = fixture.Managed("Coin", 6, c.PolicyRestore, "lower")

// reset returns the counts that are not zero.
func (r *run) reset(region, container string) string {
	r.t.Helper()
	report := r.do(c.ResetRegion{Region: region, Container: container}).LastReset()
	names := []string{"restored", "respawned", "removed", "pending", "skipped", "failed"}
	var counts []string
	for i, count := range []int{report.Restored, report.Respawned, report.Removed, report.PendingRestore, report.Skipped, report.Failed} {
		if count > 0 {
			counts = append(counts, fmt.Sprint(count, " ", names[i]))
		}
	}
	return strings.Join(counts, ", ")
}

func (r *run) wantActor(name string, presence c.Presence, pending bool) {
	r.t.Helper()
	actor, copies := r.actor(name), 0
	if presence == c.Loaded {
		copies = 1
	}
	if actor.Presence != presence || actor.PendingRestore != pending || actor.Copies != copies {
		r.t.Errorf("%s is %s, pending %v, with %d copies; want %s, %v, %d", name, actor.Presence, actor.PendingRestore, actor.Copies, presence, pending, copies)
	}
}

func TestADestroyedActorStaysGoneThroughStreaming(t *testing.T) {
	r := startAt(t, fixture.Tower(20, coin), 5).do(c.DestroyActor{Actor: "Coin"})
	r.goTo(195).goTo(5).wantActor("Coin", c.Destroyed, false)
	equal(t, "reset", r.reset("lower", ""), "1 respawned")
	r.wantActor("Coin", c.Loaded, false)
}

func TestTwoResetsFromAfarBringOneCoinAndLoadNothing(t *testing.T) {
	r := startAt(t, fixture.Tower(20, coin), 5).do(c.DestroyActor{Actor: "Coin"}).goTo(195)
	loads := r.Stats().Loads
	for range 2 {
		equal(t, "reset", r.reset("lower", ""), "1 pending")
	}
	equal(t, "loads", r.settle().Stats().Loads, loads)
	r.wantActor("Coin", c.StreamedOut, true)
	r.goTo(5).wantActor("Coin", c.Loaded, false)
}

func TestAResetOfARegionThatNeverLoaded(t *testing.T) {
	r := startAt(t, fixture.Tower(20, coin), 195)
	equal(t, "reset", r.reset("lower", ""), "1 pending")
	r.wantActor("Coin", c.NeverLoaded, true)
}

func huts() *c.World {
	return fixture.Tower(2,
		fixture.Managed("hut_a/door", 6, c.PolicyRestore, "village"),
		fixture.Managed("hut_a/loft/hatch", 7, c.PolicyKeep, "attic"),
		fixture.Managed("hut_b/door", 6, c.PolicyRestore, "village"))
}

func TestCopiesOfAPrefabAreIndependent(t *testing.T) {
	r := startAt(t, huts(), 5).do(c.SetValue{Actor: "hut_a/door", Key: "open", Value: "true"})
	equal(t, "the other door", r.actor("hut_b/door").Values["open"], "")
	equal(t, "reset of hut_b", r.reset("village", "hut_b"), "1 restored")
	byID, err := r.ActorByID(c.EffectiveID{Container: "uuid-of-hut_a", Local: "door"})
	equal(t, "look-up by id", err, nil)
	equal(t, "the open door", byID.Values["open"], "true")
	r.reset("village", "hut_a")
	equal(t, "the open door after its own reset", r.actor("hut_a/door").Values["open"], "")
	equal(t, "a short name", r.actor("hatch").Name, "hut_a/loft/hatch")
}

func TestAnActorStandsForItsContainerInAReset(t *testing.T) {
	r := startAt(t, huts(), 5).do(c.SetValue{Actor: "hut_a/door", Key: "open", Value: "true"})
	equal(t, "reset round the other door", r.reset("village", "hut_b/door"), "1 restored")
	r.reset("village", "hatch")
	equal(t, "the open door", r.actor("hut_a/door").Values["open"], "true")
	r.reset("village", "hut_a/door")
	equal(t, "the door after a reset round it", r.actor("hut_a/door").Values["open"], "")
}

func TestASpawnedActorSurvivesStreaming(t *testing.T) {
	place := geom.Vec3{X: 2, Z: 25}
	r := startAt(t, fixture.Tower(20), 25).do(c.SpawnActor{Actor: "crate", Class: "Crate", At: place, Region: "yard"})
	id := r.actor("crate").ID
	r.goTo(125).wantActor("crate", c.StreamedOut, false)
	r.goTo(25).wantActor("crate", c.Loaded, false)
	equal(t, "id", r.actor("crate").ID, id)
	equal(t, "position", r.actor("crate").Position, place)
	equal(t, "reset", r.reset("yard", ""), "1 removed")
	r.do(c.SpawnActor{Actor: "crate", At: place}).wantActor("crate", c.Loaded, false)
}

func TestARespawnInADroppedContainerFails(t *testing.T) {
	r := startAt(t, huts(), 5).do(c.DestroyActor{Actor: "hut_a/door"}, c.SetContainer{Container: "hut_a", State: c.ContainerDropped}).settle()
	r.log = nil
	equal(t, "reset", r.reset("village", ""), "1 restored, 1 failed")
	equal(t, "actors that appeared", len(r.settle().take(c.ActorAppeared)), 0)
	r.wantActor("hut_a/door", c.Destroyed, false)
	r.wantActor("hut_a/loft/hatch", c.StreamedOut, false)
}

func TestNothingWaitsForADroppedContainer(t *testing.T) {
	r := startAt(t, huts(), 5).do(c.DestroyActor{Actor: "hut_a/door"}, c.SetContainer{Container: "hut_a", State: c.ContainerUnloaded}).settle()
	equal(t, "reset while unloaded", r.reset("village", "hut_a"), "1 pending")
	r.do(c.SetContainer{Container: "hut_a", State: c.ContainerDropped}, c.SetContainer{Container: "hut_b", State: c.ContainerDropped}).settle()
	equal(t, "reset once dropped", r.reset("village", "hut_a"), "1 failed")
	equal(t, "a second reset, with a door that was never destroyed", r.reset("village", ""), "2 failed")
	r.wantActor("hut_a/door", c.StreamedOut, false)
}

func TestAnActorThatIsNotRespawnableFails(t *testing.T) {
	boss := coin
	boss.Traits.Respawnable = false
	r := startAt(t, fixture.Tower(1, boss), 5)
	equal(t, "reset while it lives", r.reset("lower", ""), "1 restored")
	equal(t, "reset once destroyed", r.do(c.DestroyActor{Actor: "Coin"}).reset("lower", ""), "1 failed")
}

func TestAMovedActorBelongsWhereItIsAndAResetTakesItHome(t *testing.T) {
	r := startAt(t, fixture.Tower(20, coin), 5).do(c.MoveActor{Actor: "Coin", To: at(195)})
	r.wantActor("Coin", c.StreamedOut, false)
	r.goTo(195).wantActor("Coin", c.Loaded, false)
	equal(t, "reset", r.reset("lower", ""), "1 pending")
	equal(t, "cell", r.actor("Coin").Cell.Z, 0)
	r.wantActor("Coin", c.StreamedOut, true)
	equal(t, "position", r.goTo(5).actor("Coin").Position, coin.At)
}

func TestAnActorCarriedThroughEmptyAirKeepsItsEntity(t *testing.T) {
	r := startAt(t, fixture.Tower(1, coin), 5)
	entity := r.actor("Coin").Entity
	for z := 5.0; z < 200; z += 4 {
		r.do(c.MovePawn{To: at(z)}, c.MoveActor{Actor: "Coin", To: at(z + 1)}).step(10)
	}
	equal(t, "entity", r.actor("Coin").Entity, entity)
	equal(t, "cells with content", len(r.settle().Cells()), 2)
}

func TestPolicies(t *testing.T) {
	r := startAt(t, fixture.Tower(1,
		fixture.Managed("gate", 1, c.PolicyCheckpoint, "r"), fixture.Managed("key", 1, c.PolicyCheckpoint, "r"),
		fixture.Managed("statue", 1, c.PolicyKeep, "r"), fixture.Managed("rubble", 1, c.PolicyRemove, "r")), 5)
	r.do(c.SetValue{Actor: "gate", Key: "at", Value: "before"}, c.DestroyActor{Actor: "key"}, c.Checkpoint{})
	r.do(c.SetValue{Actor: "gate", Key: "at", Value: "after"}, c.SetValue{Actor: "statue", Key: "at", Value: "after"})
	equal(t, "reset", r.reset("r", ""), "1 restored, 1 removed, 2 skipped")
	equal(t, "gate", r.actor("gate").Values["at"], "before")
	equal(t, "statue", r.actor("statue").Values["at"], "after")
	r.wantActor("key", c.Destroyed, false)
	r.wantActor("rubble", c.Destroyed, false)
}

func TestHigherPriorityGoesFirstThenID(t *testing.T) {
	last := fixture.Managed("z", 1, c.PolicyRestore, "r")
	last.Traits.Priority = 1
	r := startAt(t, fixture.Tower(1, last, fixture.Managed("b", 1, c.PolicyRestore, "r"), fixture.Managed("a", 1, c.PolicyRestore, "r")), 5)
	r.reset("r", "")
	order := ""
	for _, event := range r.step(1).take(c.ActorChanged) {
		order += event.Name
	}
	equal(t, "order", order, "zab")
}

func TestADataLayerThatIsOffLeavesARestorePending(t *testing.T) {
	lantern := coin
	lantern.Traits.DataLayers = []string{"night"}
	r := startAt(t, fixture.Tower(1, lantern), 5).do(c.DestroyActor{Actor: "Coin"}, c.SetDataLayer{Layer: "night"})
	equal(t, "reset", r.reset("lower", ""), "1 pending")
	r.do(c.SetDataLayer{Layer: "night", On: true}).wantActor("Coin", c.Loaded, false)
}

func TestASplitActorIsOneRecord(t *testing.T) {
	core := fixture.Actor{Name: "Core", At: at(5), AlsoIn: []c.CellID{{Z: 1}, {Z: 12}}}
	r := startAt(t, fixture.Tower(30, core), 5)
	r.wantActor("Core", c.Loaded, false)
	r.goTo(125).wantActor("Core", c.Loaded, false)
	r.goTo(295).wantActor("Core", c.StreamedOut, false)
}

func TestInspect(t *testing.T) {
	r := startAt(t, fixture.Tower(20, coin, fixture.Managed("Gem", 196, c.PolicyRestore, "upper")), 5).do(c.DestroyActor{Actor: "Coin"})
	r.reset("upper", "")
	in := r.Inspect()
	equal(t, "counts", fmt.Sprint(in.Records, in.Managed, in.Loaded, in.NeverLoaded, in.Destroyed, in.PendingRestore), "22 2 4 17 1 1")
	equal(t, "regions", fmt.Sprint(in.Regions), "[{lower 1 1 0} {upper 1 0 1}]")
}

func TestCellsThatAnActorWasCarriedThroughAreForgotten(t *testing.T) {
	r := startAt(t, fixture.Tower(1, coin), 5)
	for z := range 50 {
		r.do(c.MovePawn{To: at(float64(10 * z))}, c.MoveActor{Actor: "Coin", To: at(float64(10 * z))}).step(6)
		r.do(c.SpawnActor{Actor: "spark", At: at(float64(-1000 - 10*z))}, c.DestroyActor{Actor: "spark"})
	}
	equal(t, "cell entities", ecs.NewQuery[c.Cell](r.settle().Store()).Count(), len(r.Cells()))
}
