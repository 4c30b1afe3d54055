package runner

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/replay"
)

func TestAReplayCutShortIsNoCure(t *testing.T) {
	level := soaktest.Level(t, soaktest.Floor("Ledge", geom.Vec3{Z: 45}), soaktest.Floor("Floor", geom.Vec3{X: 3, Z: 5}))
	spec := Spec{Seconds: 1, Sweep: true}
	dir := t.TempDir()
	s := must(New(soaktest.Open(t, level, "disk.latency=5"), spec))
	must(s.Finish(t.Context(), must(s.Run(t.Context(), Piece{To: spec.Units()}, 1, nil)), FinishOptions{
		Dir: dir, Sets: []string{"disk.latency=5"},
	}))
	path := filepath.Join(dir, "fall-through-fall.replay")
	whole := string(must(os.ReadFile(path)))
	play := func(content string, sets ...string) (*finding.Result, error) {
		must(0, os.WriteFile(path, []byte(content), 0o666))
		return must(replay.Open(t.Context(), path, replay.Options{Sets: sets})).Run(t.Context())
	}
	const cure = "disk.latency=0.01"
	if got := must(play(whole, cure)).Verdict; got != finding.Pass {
		t.Errorf("cured, it gives %s", got)
	}
	lines := strings.SplitAfter(strings.TrimSpace(whole), "\n")
	for n := 3; n < len(lines); n++ {
		cut := strings.Join(lines[:n], "")
		_, byTick := play(regexp.MustCompile(`,"commands":\d+`).ReplaceAllString(cut, ""))
		_, byCount := play(cut, cure)
		for _, err := range []error{byTick, byCount} {
			if err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Errorf("%d lines of %d: got %v", n, len(lines), err)
			}
		}
	}
}
