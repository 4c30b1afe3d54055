package main

import (
	"os"
	"testing"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/testbed"
)

func (r *cluster) smallSoak() workload {
	return r.workload("soak", "--seeds 12 --duration 2m --seed 5 --set pawn.walk_speed=6 --junit soak.xml",
		"--piece-seeds 5")
}

func (r *cluster) smallScatter(output string) workload {
	return r.workload("scatter", "--area -300,-200,300,200 --preview map.png -o "+output, "--piece-tiles 40000")
}

func (r *cluster) checkSoakAndScatters(outputs ...string) {
	first := r.startWorker()
	second := r.startWorker()
	soak := r.sameAsLocal(r.smallSoak(), r.launch(r.smallSoak()))
	if findings, _ := soak.Result["findings"].([]any); soak.Code != cli.ExitFailed || len(findings) == 0 ||
		soak.Result["hash"] == nil {
		r.t.Errorf("the soak should have a hash and findings to compare: %v", soak)
	}
	for _, output := range outputs {
		r.sameAsLocal(r.smallScatter(output), r.launch(r.smallScatter(output)))
	}
	if len(first.logged("finished")) == 0 || len(second.logged("finished")) == 0 {
		r.t.Error("one worker did all the work")
	}
}

func TestSameAsLocalThroughAFolder(t *testing.T) {
	newCluster(t).checkSoakAndScatters("tiles.csv", "tiles.glb", "tiles.tscn")
}

func TestSameAsLocalThroughS3(t *testing.T) {
	r := newCluster(t)
	s3 := testbed.StartS3(t)
	r.store = s3.URL("nightly")
	r.env = s3.Env
	r.checkSoakAndScatters("tiles.csv")
	if n := s3.Objects(t, "nightly"); n < 20 {
		t.Errorf("the bucket holds only %d objects", n)
	}
	r.env = append(r.env, "AWS_SECRET_ACCESS_KEY=wrong")
	r.start("worker").expect(cli.ExitBadInput, "cannot write to the store s3://campaigns/nightly")
}

// Its pieces make more than one batch, so results are merged at both levels.
func TestSameAsLocalAtAHundredThousandSeeds(t *testing.T) {
	r := newCluster(t)
	r.startWorker()
	r.startWorker()
	must(t, os.WriteFile(r.world, []byte("{}"), 0o600)) // In an empty world a seed costs next to nothing.
	w := r.workload("soak", "--seeds 100000 --duration 0.05 --no-sweep", "--piece-seeds 700")
	coverage, _ := r.sameAsLocal(w, r.launch(w)).Result["coverage"].(map[string]any)
	if coverage["seeds"] != 100_000.0 {
		t.Errorf("the coverage is %v", coverage)
	}
}
