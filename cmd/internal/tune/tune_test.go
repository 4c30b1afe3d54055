package tune_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/staffa-sim/staffa/cmd/internal/tune"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/runner"
	"github.com/staffa-sim/staffa/worldgen"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// tuned checks every promise of a result, on a soak of its own.
func tuned(t *testing.T, world *worldgen.World, o tune.Options, freshSeeds int) *tune.Result {
	r := must(tune.Run(t.Context(), world, o))
	if !r.Safe || r.After.Findings > 0 {
		t.Fatalf("got %+v", r)
	}
	result := must(worldgen.Generate(t.Context(), r.Config, worldgen.Options{}))
	was := world.Streaming
	is := result.Streaming
	height := result.Level.Grid.Height
	reaches := func(cells, before int) bool { return float64(cells)*height >= float64(before)*world.Level.Grid.Height }
	if height < tune.MinCellSize || is.Full.Below < 1 || is.Full.Above < 1 || !reaches(is.HLOD.Below, was.HLOD.Below) ||
		!reaches(is.HLOD.Above, was.HLOD.Above) ||
		is.HysteresisCells != was.HysteresisCells || is.HysteresisDistance != was.HysteresisDistance ||
		result.Disk != world.Disk {
		t.Errorf("%+v became %+v, with cells of %v m", was, is, height)
	}
	slower := func(factor float64) *runner.Soak {
		config := *r.Config
		config.Disk.Latency = factor * r.SlowestDisk.Latency
		config.Disk.Bandwidth = r.SlowestDisk.Bandwidth / factor
		return must(runner.New(
			must(result.Regenerate(t.Context(), &config, worldgen.Options{})), runner.Spec{Seeds: 1, Seconds: 1},
		))
	}
	if !slower(1).Proved().Holds || slower(1.11).Proved().Holds {
		t.Errorf("%+v is not the slowest disk for which the proof holds", r.SlowestDisk)
	}
	result.Seed += 1000
	s := must(runner.New(result, runner.Spec{Seeds: freshSeeds, Seconds: o.Seconds, Sweep: true}))
	seen := must(s.Run(t.Context(), s.Whole(), 0, nil))
	if kinds := s.Kinds(t.Context(), &seen); len(kinds) > 0 || *s.Proved().Margin < tune.MinMargin {
		t.Errorf("fresh seeds find %v, and the proof says %+v", kinds, s.Proved())
	}
	return r
}

// steps is a tall stair, with a long fall from its top to its foot.
func steps(t *testing.T) string {
	nodes := []soaktest.Node{soaktest.Floor("Plank", geom.Vec3{X: -3, Z: 61})}
	for i := range 30 {
		nodes = append(nodes, soaktest.Floor("Step", geom.Vec3{X: float64(6 * i), Z: float64(2*i + 1)}))
	}
	return soaktest.Level(t, nodes...)
}

var quick = tune.Options{Seeds: 8, Seconds: 60}

func TestSafeSettingsGetCheaper(t *testing.T) {
	if r := tuned(t, soaktest.Open(t, steps(t)), quick, 8); r.Before.Findings > 0 ||
		r.After.PeakResidentBytes >= r.Before.PeakResidentBytes {
		t.Errorf("%+v became %+v", r.Before, r.After)
	}
}

func TestUnsafeSettingsGetSafe(t *testing.T) {
	if r := tuned(
		t, soaktest.Open(t, steps(t), "partition.cell_height=2", "disk.latency=1"), quick, 8,
	); r.Before.Findings == 0 {
		t.Errorf("the input was safe already: %+v", r.Before)
	}
}

func TestAnInterruptGivesTheBestSoFar(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	o := quick
	o.Progress = func(_ float64, candidates int) {
		if candidates > 10 {
			interrupt()
		}
	}
	r, err := tune.Run(ctx, soaktest.Open(t, steps(t)), o)
	if !errors.Is(err, context.Canceled) || !r.Interrupted || r.Safe || r.After.Findings > 0 ||
		r.After.PeakResidentBytes == 0 || r.Config.Streaming != r.After.Streaming {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestTheAnswerIsTheSameForAnyWorkers(t *testing.T) {
	world := soaktest.Open(t, steps(t))
	few := tune.Options{Seeds: 2, Seconds: 20, Workers: 1}
	one := must(tune.Run(t.Context(), world, few))
	few.Workers = 5
	if !reflect.DeepEqual(must(tune.Run(t.Context(), world, few)), one) {
		t.Error("five workers gave another answer than one")
	}
}

func TestAMeasuredDiskIsTunedFor(t *testing.T) {
	profile := filepath.Join(t.TempDir(), "loads.csv")
	if err := os.WriteFile(profile, []byte("seconds\n1\n1.2\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	level := steps(t)
	modelled := must(tune.Run(t.Context(), soaktest.Open(t, level, "partition.cell_height=2"), quick))
	measured := must(tune.Run(
		t.Context(), soaktest.Open(t, level, "partition.cell_height=2", "disk.profile="+profile), quick,
	))
	if !measured.Safe || measured.Before.Findings == 0 ||
		measured.After.PeakResidentBytes <= modelled.After.PeakResidentBytes || measured.DiskFactor > 10 {
		t.Errorf("loads of a second gave %+v, and the model %+v", measured, modelled)
	}
}

func TestRealLevels(t *testing.T) {
	if os.Getenv("STAFFA_LONG") == "" {
		t.Skip("it takes a minute; set STAFFA_LONG=1")
	}
	full := tune.Options{Seeds: 8, Seconds: 600}
	r := tuned(t, soaktest.Open(t, testenv.Corpus(t, "levels/trolltower.glb")), full, 8)
	if 100*r.After.PeakResidentBytes > 70*r.Before.PeakResidentBytes {
		t.Errorf("%d bytes became %d, want at most 70%%", r.Before.PeakResidentBytes, r.After.PeakResidentBytes)
	}
	r = tuned(
		t, soaktest.Open(t, testenv.Corpus(t, "levels/zdm2.glb"), "partition.cell_height=2", "disk.latency=1"), full,
		50,
	)
	if r.Before.Findings == 0 || r.Before.Kinds[0] != finding.FallThrough {
		t.Errorf("the input does not fall through: %+v", r.Before)
	}
}
