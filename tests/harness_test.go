package tests

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/props"
)

func TestMain(m *testing.M) {
	testenv.SeedProperties()
	goleak.VerifyTestMain(m)
}

// tester is what testing.TB and rapid.T share.
type tester interface {
	rapid.TB
	Cleanup(func())
}

// run drives a kernel, checks every invariant on every tick, and keeps the events.
type run struct {
	*staffa.Kernel
	t       tester
	checker *props.Checker
	log     []c.Event
}

func start(t tester, world *c.World) *run { return startWith(t, world, staffa.Options{Workers: 1}) }

func startWith(t tester, world *c.World, options staffa.Options) *run {
	t.Helper()
	k, err := staffa.New(world, options)
	if err != nil {
		t.Fatal(err)
	}
	r := &run{Kernel: k, t: t, checker: props.NewChecker(k)}
	r.checker.SweepEvery = 1
	t.Cleanup(func() {
		defer k.Close()
		if err := r.checker.Sweep(); err != nil {
			t.Error(err)
		}
	})
	return r
}

// startAt is a settled run with the player at a height.
func startAt(t tester, world *c.World, z float64) *run {
	t.Helper()
	world.Start = at(z)
	return start(t, world).settle()
}

func at(z float64) geom.Vec3 { return geom.Vec3{Z: z} }

func (r *run) do(commands ...c.Command) *run {
	r.t.Helper()
	for _, command := range commands {
		if err := r.Do(command); err != nil {
			r.t.Fatalf("%#v: %v", command, err)
		}
	}
	return r
}

func (r *run) afterStep() error {
	r.log = append(r.log, r.Events()...)
	return r.checker.Tick()
}

func (r *run) step(ticks int) *run {
	r.t.Helper()
	for range ticks {
		r.Step()
		if err := r.afterStep(); err != nil {
			r.t.Fatal(err)
		}
	}
	return r
}

func (r *run) settle() *run {
	r.t.Helper()
	if err := r.SettleWith(r.afterStep); err != nil {
		r.t.Fatal(err)
	}
	return r
}

func (r *run) goTo(z float64) *run {
	r.t.Helper()
	return r.do(c.Teleport{To: at(z)}).settle()
}

// take returns the logged events of a kind, and forgets the log.
func (r *run) take(kind c.EventKind) []c.Event {
	events := slices.DeleteFunc(r.log, func(e c.Event) bool { return e.Kind != kind })
	r.log = nil
	return events
}

func (r *run) cell(z int32) c.CellStatus {
	status, _ := r.Cell(c.CellID{Z: z})
	return status
}

func (r *run) player() c.Pawn {
	pawn, _ := r.Pawn("")
	return pawn
}

func (r *run) actor(name string) c.ActorStatus {
	r.t.Helper()
	status, err := r.Actor(name)
	if err != nil {
		r.t.Fatal(err)
	}
	return status
}

// wantCells compares the cells from the lowest up with a picture: F is Full, p a
// proxy, P a proxy over resident data, r resident and hidden, and a dot nothing.
func (r *run) wantCells(want string) {
	r.t.Helper()
	var got []byte
	for _, cell := range r.Cells() {
		switch {
		case cell.Visible:
			got = append(got, 'F')
		case cell.ProxyVisible && cell.Resident:
			got = append(got, 'P')
		case cell.ProxyVisible:
			got = append(got, 'p')
		case cell.Resident:
			got = append(got, 'r')
		default:
			got = append(got, '.')
		}
	}
	if string(got) != want {
		r.t.Errorf("cells:\n got %s\nwant %s", got, want)
	}
}

func (r *run) save() []byte {
	r.t.Helper()
	var saved bytes.Buffer
	if err := r.Save(&saved); err != nil {
		r.t.Fatal(err)
	}
	return saved.Bytes()
}

func (r *run) load(saved []byte) c.LoadReport {
	r.t.Helper()
	report, err := r.Load(bytes.NewReader(saved))
	if err != nil {
		r.t.Fatal(err)
	}
	return report
}

func equal[T comparable](t tester, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// panicOf returns what a call panics with, as text.
func panicOf(call func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	call()
	return
}
