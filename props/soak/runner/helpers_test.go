package runner

import (
	"slices"
	"testing"

	"go.uber.org/goleak"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/replay"
	"github.com/staffa-sim/staffa/props/soak/route"
	"github.com/staffa-sim/staffa/worldgen"
)

func TestMain(m *testing.M) {
	testenv.SeedProperties()
	goleak.VerifyTestMain(m)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func play(t testing.TB, world *worldgen.World, spec Spec) (*Soak, finding.Partial) {
	s := must(New(world, spec))
	return s, must(s.Run(t.Context(), Piece{To: spec.Units()}, 2, nil))
}

// soakOf runs a whole soak with cells of 10 m, as the command would.
func soakOf(t *testing.T, path string, spec Spec, sets ...string) *finding.Result {
	sets = append([]string{"partition.cell_height=10"}, sets...)
	return resultOf(t, must(New(soaktest.Open(t, path, sets...), spec)), sets...)
}

// resultOf plays and finishes a soak of a world that was opened with some settings.
func resultOf(t *testing.T, s *Soak, sets ...string) *finding.Result {
	seen := must(s.Run(t.Context(), s.Whole(), 2, nil))
	return must(s.Finish(t.Context(), seen, FinishOptions{Dir: t.TempDir(), Sets: sets}))
}

func find(t *testing.T, r *finding.Result, kind finding.Kind, cause finding.Cause) finding.Finding {
	t.Helper()
	i := slices.IndexFunc(r.Findings, func(f finding.Finding) bool { return f.Kind == kind && f.Cause == cause })
	if i < 0 || r.Verdict != finding.Fail {
		t.Fatalf("verdict %s, with no %s from %s among %v", r.Verdict, kind, cause, messages(r))
	}
	return r.Findings[i]
}

func messages(r *finding.Result) (list []string) {
	for _, f := range r.Findings {
		list = append(list, string(f.Kind)+": "+f.Message)
	}
	return list
}

func passes(t *testing.T, r *finding.Result) {
	t.Helper()
	if r.Verdict != finding.Pass || r.Coverage.Refused > 0 {
		t.Fatalf("verdict %s, with %d refused commands and the findings %q", r.Verdict, r.Coverage.Refused, messages(r))
	}
}

func replayOf(t *testing.T, path string, sets ...string) *finding.Result {
	return must(must(replay.Open(t.Context(), path, replay.Options{Sets: sets})).Run(t.Context()))
}

// routeSpec plays one route, and nothing else.
func routeSpec(points ...route.Point) Spec {
	return Spec{Seconds: 1, Routes: []route.Route{{Name: "route.csv", Points: points}}}
}

func at(time, x, z float64) route.Point { return route.Point{Time: time, At: geom.Vec3{X: x, Z: z}} }

func provedWith(t *testing.T, path string, sets ...string) {
	t.Helper()
	if proved := must(New(soaktest.Open(t, path, sets...), ledges)).Proved(); !proved.Holds {
		t.Errorf("with %q, %s", sets, proved.Tightest)
	}
}
