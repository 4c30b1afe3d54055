package tests

import (
	"bytes"
	"strings"
	"testing"

	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
)

// rise moves the player up at a speed, once in every so many ticks.
func (r *run) rise(speed float64, every, moves int) *run {
	for range moves {
		r.do(c.MovePawn{To: r.player().Position.Add(at(speed * float64(every) / 60))}).step(every)
	}
	return r
}

func (r *run) wantVelocity(what string, want geom.Vec3) {
	r.t.Helper()
	if got := r.player().Velocity; got.Sub(want).Length() > 1e-6 {
		r.t.Errorf("%s: the velocity is %v, want %v", what, got, want)
	}
}

func TestAPawnTakesItsVelocityFromItsMovesUntilTheyStop(t *testing.T) {
	for every := 1; every <= 6; every++ {
		r := startAt(t, fixture.Tower(20), 5)
		r.rise(30, every, 1).wantVelocity("after one move", geom.Vec3{})
		r.rise(30, every, 1).wantVelocity("after two", at(30))
		twin := start(t, r.World())
		twin.load(r.save())
		equal(t, "hash", twin.rise(30, every, 3).Hash(), r.rise(30, every, 3).Hash())
		r.settle().wantVelocity("at rest", geom.Vec3{})
	}
}

func TestMovesPredictAsADeclaredVelocityDoes(t *testing.T) {
	moved, declared := startAt(t, fixture.Tower(20), 5), startAt(t, fixture.Tower(20), 5)
	moved.rise(31, 1, 30)
	declared.do(c.SetVelocity{Velocity: at(31)}).rise(31, 1, 30)
	equal(t, "the cell four above is solid", moved.cell(6).Visible, true)
	for z := range int32(20) {
		equal(t, "what is wanted", moved.cell(z).Wanted, declared.cell(z).Wanted)
	}
}

func TestSeveralMovesInATickAddUp(t *testing.T) {
	r := startAt(t, fixture.Tower(5), 5).rise(6, 1, 1)
	r.do(c.MovePawn{To: at(5.14)}, c.MovePawn{To: at(5.2)}).wantVelocity("two moves", at(6))
}

func TestAStairAJumpToElsewhereAndADeclaredVelocityAreNotTakenForSpeed(t *testing.T) {
	r := startAt(t, fixture.Tower(20), 5).rise(1, 1, 5)
	r.rise(24, 1, 1).wantVelocity("up a stair", at(1))
	r.rise(24, 1, 1).wantVelocity("a dash", at(24))
	r.do(c.MovePawn{To: at(105)}).wantVelocity("a jump to elsewhere", geom.Vec3{})

	r.do(c.SetVelocity{}).rise(9, 1, 5).wantVelocity("declared", geom.Vec3{})
	twin := start(t, r.World())
	twin.load(r.save())
	twin.rise(9, 1, 5).wantVelocity("declared before a save", geom.Vec3{})
}

func TestAHeldPawnKeepsTheVelocityOfItsMoves(t *testing.T) {
	r := start(t, shaft(true)).settle().do(c.MovePawn{To: at(9)})
	for !r.step(1).player().Held {
		r.do(c.MovePawn{To: r.player().Position.Sub(at(0.2))})
	}
	for r.player().Held {
		r.step(1).wantVelocity("held", at(-12))
	}
	r.rise(-12, 1, 1).wantVelocity("released", at(-12))
}

func TestARecordingFromBeforeVelocitiesCameFromMovesPlaysAsItDid(t *testing.T) {
	world := fixture.Tower(20)
	r, then := start(t, world), start(t, world).do(c.SetVelocity{})
	var written bytes.Buffer
	recorder := r.Record(&written)
	r.step(30).rise(31, 1, 30)
	then.step(30).rise(31, 1, 30)
	equal(t, "closing", recorder.Close(), nil)

	equal(t, "the two runs differ", r.Hash() != then.Hash(), true)
	equal(t, "a new recording", replayedHashes(t, world, written.String())[59], r.Hash())
	older := strings.Replace(written.String(), `,"paced":true`, "", 1)
	equal(t, "an older one", replayedHashes(t, world, older)[59], then.Hash())
}
