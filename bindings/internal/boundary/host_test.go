package boundary

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"testing"
	"unsafe"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen/shipped"
)

func init() { testenv.SeedProperties() }

// flaky is a Go game's loader, on which the first load of a cell with an odd height fails.
type flaky struct {
	held, failed map[c.Package]bool
	errs         map[c.Package]error
}

func newFlaky() *flaky {
	return &flaky{map[c.Package]bool{}, map[c.Package]bool{}, map[c.Package]error{}}
}

func (f *flaky) Load(p c.Package) {
	f.held[p] = true
	f.errs[p] = nil
	if p.Cell.Z%2 == 1 && !f.failed[p] {
		f.failed[p] = true
		f.errs[p] = errors.New("no such file")
	}
}

func (f *flaky) Poll(p c.Package, _ bool) (bool, error) { return true, f.errs[p] }
func (f *flaky) Release(p c.Package)                    { delete(f.held, p) }

// host knows only what crosses: requests, and flat events.
type host struct {
	*Session
	t       *rapid.T
	disk    *flaky
	holds   map[uint32]c.Package
	batches map[int32][]hexa.Instance
}

func (h *host) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *host) serve() {
	for _, r := range slices.Clone(h.Requests()) {
		p := c.Package{Cell: r.Cell, Proxy: r.Proxy != 0}
		if known, held := h.holds[r.Handle]; held != (r.Release != 0) || held && known != p {
			h.t.Fatalf("it is asked %+v, and holds %v", r, h.holds)
		}
		if r.Release != 0 {
			delete(h.holds, r.Handle)
			continue
		}
		var failure string
		h.disk.Load(p)
		if h.disk.errs[p] != nil {
			failure = h.disk.errs[p].Error()
		}
		h.holds[r.Handle] = p
		h.check(h.Answer(r.Handle, failure))
	}
}

// step serves requests only when it must, as a slow host would.
func (h *host) step() {
	err := h.Step()
	if statusOf(err) == Pending {
		h.serve()
		err = h.Step()
	}
	h.check(err)
	for _, e := range h.Events() {
		switch instances := h.batches[e.Batch]; EventKinds[e.Kind-1] {
		case c.Cleared:
			clear(h.batches)
		case c.InstancesAdded:
			h.batches[e.Batch] = append(instances[:e.Index], unsafe.Slice(e.Instances, e.Count)...)
		case c.InstanceMoved:
			instances[e.Index] = instances[e.From]
		case c.InstancesRemoved:
			h.batches[e.Batch] = instances[:e.Index]
		case c.BatchRemoved:
			delete(h.batches, e.Batch)
		}
	}
}

func (h *host) load(save []byte) {
	_, err := h.Load(save)
	for statusOf(err) == Pending {
		h.serve()
		_, err = h.Resume()
	}
	h.check(err)
}

func drawCommand(t *rapid.T) c.Command {
	place := geom.Vec3{X: rapid.Float64Range(-20, 20).Draw(t, "x"), Z: rapid.Float64Range(0, 120).Draw(t, "z")}
	return rapid.SampledFrom([]c.Command{
		c.Teleport{To: place}, c.MovePawn{To: place}, c.RemoveTilesAt{At: place.XY()},
		c.AddBan{Ban: hexa.Ban{Name: "camp", Center: place.XY(), Radius: 5}}, c.LiftBan{Name: "camp"},
		c.ForceCells{Cells: c.Slice(int32(place.Z / 10)), To: c.ShowFull}, c.UnforceAll{},
	}).Draw(t, "command")
}

func counted[K comparable](keys []K) map[K]int {
	counts := map[K]int{}
	for _, key := range keys {
		counts[key]++
	}
	return counts
}

func TestAHostHoldsAndDrawsWhatAGoGameWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		world := fixture.Tower(12)
		loader := newFlaky()
		world.Field = fixture.Meadow()
		files := slices.Repeat([]shipped.Files{{Files: []string{"cell.glb"}}}, len(world.Level.Cells))
		h := &host{t: t, disk: newFlaky(), holds: map[uint32]c.Package{}, batches: map[int32][]hexa.Instance{}}
		handle, err := Open(
			world, &shipped.Folder{Cells: files, Proxies: files, LevelHash: world.Level.Hash},
			Options{HostLoads: true, Workers: 1},
		)
		h.check(errors.Join(err, Use(handle, func(s *Session) error {
			h.Session = s
			return nil
		})))
		defer func() { h.check(Close(handle)) }()
		k, err := staffa.New(world, staffa.Options{Loader: loader, Workers: 1})
		h.check(err)
		defer k.Close()

		var save []byte
		for range 12 {
			switch deed := rapid.IntRange(0, 5).Draw(t, "deed"); {
			case deed == 0:
				save, err = h.Save()
				h.check(err)
			case deed == 1 && save != nil:
				// A load that fails within Load is no part of this property.
				for _, cell := range world.Level.Cells {
					for _, p := range []c.Package{{Cell: cell.ID}, {Cell: cell.ID, Proxy: true}} {
						loader.failed[p] = true
						h.disk.failed[p] = true
					}
				}
				h.load(save)
				_, err = k.Load(bytes.NewReader(save))
				h.check(err)
			default:
				command := drawCommand(t)
				if (h.Send(command) == nil) != (k.Do(command) == nil) {
					t.Fatalf("only one of them took %+v", command)
				}
			}
			for range rapid.IntRange(1, 20).Draw(t, "ticks") {
				h.step()
				k.Step()
			}
			h.serve()
			if h.Kernel().Hash() != k.Hash() {
				t.Fatal("the hashes differ")
			}
			if got, want := slices.Collect(maps.Values(h.holds)), slices.Collect(maps.Keys(loader.held)); !maps.Equal(
				counted(got), counted(want),
			) {
				t.Fatalf("the host holds %v, and the game %v", got, want)
			}
			var drawn []hexa.Instance
			for _, e := range k.Resync() {
				drawn = append(drawn, e.Instances...)
			}
			if !maps.Equal(counted(slices.Concat(slices.Collect(maps.Values(h.batches))...)), counted(drawn)) {
				t.Fatal("the host draws other instances than the game")
			}
		}
	})
}
