package tests

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
)

// withChest has a chest in the region "hall", a lid on it, and on that a gem of the region "loot".
func withChest(policy c.Policy) *c.World {
	lid := fixture.Floor("Chest.Lid", geom.Vec3{X: 2, Z: 7})
	lid.Traits.Respawnable = true
	world := fixture.Tower(20, fixture.Managed("Chest", 6, policy, "hall"), lid, fixture.Managed("Chest.Lid.Gem", 8, c.PolicyRestore, "loot"))
	world.Level.Attachments = []c.Attachment{{Actor: 1, Parent: 0}, {Actor: 2, Parent: 1}}
	return world
}

var chestParts = []string{"Chest", "Chest.Lid", "Chest.Lid.Gem"}

func (r *run) wantChest(presence c.Presence) {
	r.t.Helper()
	for _, part := range chestParts {
		equal(r.t, part, r.actor(part).Presence, presence)
	}
}

func TestASubtreeEndsAndResetsTogether(t *testing.T) {
	r := start(t, withChest(c.PolicyRestore)).settle()
	r.do(c.DestroyActor{Actor: "Chest"}).step(1).wantChest(c.Destroyed)
	equal(t, "a gem with no chest", r.reset("loot", ""), "1 failed")
	equal(t, "reset", r.reset("hall", ""), "1 respawned")
	r.step(1).wantChest(c.Loaded)
	r.do(c.DestroyActor{Actor: "Chest.Lid"})
	equal(t, "the chest without its lid", r.actor("Chest").Presence, c.Loaded)
	equal(t, "reset", r.reset("hall", ""), "1 restored")
	r.step(1).wantChest(c.Loaded)
}

func TestASubtreeMovesAndStreamsTogether(t *testing.T) {
	r := start(t, withChest(c.PolicyCheckpoint)).settle()
	// The lid pokes into the cell above, which does not take it from the chest.
	r.do(c.MoveActor{Actor: "Chest", To: at(139.5), Rotation: geom.Yaw(math.Pi / 2)}, c.Checkpoint{}).step(1).wantChest(c.StreamedOut)
	lid := r.actor("Chest.Lid")
	if lid.Position.Sub(geom.Vec3{Y: 1, Z: 140.5}).Length() > 1e-9 || math.Abs(lid.Rotation.Z-math.Sqrt(0.5)) > 1e-9 || lid.Cell.Z != 13 {
		t.Errorf("the lid is %+v", lid)
	}
	r.goTo(105).wantChest(c.Loaded)

	twin := start(t, r.World())
	twin.load(r.do(c.MoveActor{Actor: "Chest", To: at(6)}).save())
	twin.reset("hall", "")
	equal(t, "the lid at the checkpoint", twin.step(1).actor("Chest.Lid").Position, lid.Position)
	twin.wantChest(c.Loaded)
}

func TestTheIntactPartsOfASubtreeAreNeverApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := start(t, withChest(rapid.SampledFrom([]c.Policy{c.PolicyRestore, c.PolicyCheckpoint, c.PolicyKeep, c.PolicyRemove}).Draw(t, "policy")))
		for range 15 {
			part, place := rapid.SampledFrom(chestParts).Draw(t, "part"), at(rapid.Float64Range(-30, 90).Draw(t, "z"))
			_ = r.Do(rapid.SampledFrom([]c.Command{
				c.MoveActor{Actor: part, To: place}, c.DestroyActor{Actor: part}, c.Teleport{To: place},
				c.ResetRegion{Region: "hall"}, c.ResetRegion{Region: "loot"}, c.Checkpoint{},
			}).Draw(t, "command"))
			if hash := r.Hash(); rapid.Bool().Draw(t, "reload") {
				r.load(r.save())
				equal(t, "hash", r.Hash(), hash)
			}
			equal(t, "sweep", r.step(3).checker.Sweep(), nil)
			for i, part := range chestParts[1:] {
				if own, above := r.actor(part), r.actor(chestParts[i]); own.Presence != c.Destroyed && (above.Presence == c.Destroyed || own.Cell != above.Cell) {
					t.Fatalf("%+v hangs from %+v", own, above)
				}
			}
		}
	})
}

func TestAttachmentsInACircleAreRefused(t *testing.T) {
	world := fixture.Tower(2)
	world.Level.Attachments = []c.Attachment{{Actor: 0, Parent: 1}, {Actor: 1, Parent: 0}}
	_, err := staffa.New(world, staffa.Options{})
	wantError(t, err, "Level.Attachments[0].Parent leads round in a circle")
}

func (r *run) landingFrom(from geom.Vec3) string {
	r.t.Helper()
	r.do(c.Teleport{To: from}).settle().log = nil
	for _, landed := range r.do(c.Drop{}).settle().take(c.PawnLanded) {
		return fmt.Sprintf("%s at %.2f in %v", r.World().Level.Actors[landed.Actor].Name, landed.Position.Z, landed.Cell)
	}
	return "nothing"
}

func TestASolidActorIsAFloorWhereItIsNow(t *testing.T) {
	deck := fixture.Floor("Deck", geom.Vec3{X: 100, Z: 5})
	deck.Traits = c.Traits{Kind: c.Dynamic, Policy: c.PolicyRestore, Regions: []string{"dock"}, DataLayers: []string{"tide"}}
	r, above := start(t, fixture.Tower(2, deck)), geom.Vec3{X: 100, Z: 19}
	equal(t, "moved up", r.do(c.MoveActor{Actor: "Deck", To: geom.Vec3{X: 100, Z: 15}}).landingFrom(above), "Deck at 15.00 in 0,0,1")
	equal(t, "where it was", r.landingFrom(geom.Vec3{X: 100, Z: 9}), "nothing")
	r.load(r.save())
	equal(t, "after a load", r.landingFrom(above), "Deck at 15.00 in 0,0,1")
	equal(t, "switched off", r.do(c.SetDataLayer{Layer: "tide"}).landingFrom(above), "nothing")
	r.do(c.SetDataLayer{Layer: "tide", On: true})

	sin, cos := math.Sincos(math.Pi / 12) // Half of 30°.
	r.do(c.MoveActor{Actor: "Deck", To: geom.Vec3{X: 300, Z: 55}, Rotation: geom.Quat{Y: sin, W: cos}})
	equal(t, "tilted, outside the level", r.landingFrom(geom.Vec3{X: 302, Z: 59}), "Deck at 53.87 in 0,0,5")
	r.reset("dock", "")
	equal(t, "after a reset", r.landingFrom(above), "Deck at 5.00 in 0,0,0")
}

func TestAMovedFloorIsSolidOnlyWithTheCellThatItIsIn(t *testing.T) {
	world := fixture.Tower(20)
	world.Streaming.HoldOnTeleport = false
	r := start(t, world).settle()
	r.log = nil
	r.do(c.MoveActor{Actor: "Floor_0", To: at(188)}, c.Teleport{To: at(188)})
	if fell := r.step(1).take(c.FellThrough); len(fell) != 1 || fell[0].Cell.Z != 18 {
		t.Errorf("got %+v", fell)
	}
}
