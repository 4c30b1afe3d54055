package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/campaign"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/testbed"
)

// otherBuild is this program with one more byte. It is made before any test runs
// in parallel, since a file that a forked process still holds open cannot be run.
func otherBuild(t *testing.T) string {
	path, err := os.Executable()
	must(t, err)
	program, err := os.ReadFile(path)
	must(t, err)
	path = filepath.Join(t.TempDir(), filepath.Base(path))
	must(t, os.WriteFile(path, append(program, 0), 0o700))
	return path
}

func TestAWorkerOfAnotherVersionRefuses(t *testing.T) {
	program := otherBuild(t)
	r := newCluster(t)
	other := worker{r.startProgram(program, "worker", "--json")}
	testbed.Until(t, "the worker to be listed", func() bool {
		return len(decode[overview](r.start("status", "--json")).Workers) == 1
	})
	r.start("status").expect(0, "so it refuses campaigns")

	w := r.smallScatter("tiles.csv")
	r.launch(w, "--patience", "1s").expect(cli.ExitBadInput, "refuse the campaign: they are Staffa devel.", "still stands")
	r.startWorker()
	r.launch(w).expect(0, "Attached")
	if started := other.logged("started"); len(started) > 0 {
		t.Errorf("the other version took %v", started)
	}
}

func TestStatusAndCancelNeedNoWorker(t *testing.T) {
	r := newCluster(t)
	r.start("status").expect(0, "No campaigns", "No workers")
	id := decode[map[string]string](r.launch(r.smallSoak(), "--detach"))["id"]
	if s := decode[campaign.Status](r.start("status", id, "--json")); s.State != campaign.Running || s.Done != 0 ||
		s.Pieces < 3 || s.World != "tower.yaml" {
		t.Errorf("the status is %+v", s)
	}
	r.start("status", id).expect(0, "running: 0 of")
	testbed.Until(t, "the campaign to be listed", func() bool {
		return strings.Contains(r.start("status").expect(0).Stdout.String(), id)
	})

	client := r.launch(r.smallSoak()).untilSays("Attached")
	r.start("cancel", id).expect(0, "Cancelled")
	client.expect(cli.ExitInterrupted, "was cancelled")
	r.start("status", id).expect(0, "cancelled")
	r.launch(r.smallSoak(), "--detach").expect(0, "Started campaign "+id)
}

func TestADamagedInputFailsOnceAndAgainMendsIt(t *testing.T) {
	r := newCluster(t)
	w := r.workload("scatter", "--area 0,0,100,100 -o tiles.csv", "--id damaged --piece-tiles 1000000")
	r.launch(w, "--detach").expect(0)
	data, err := os.ReadFile(filepath.Join(r.world, "../../art/slab.bin"))
	must(t, err)
	sum := xxh3.Hash128(data).Bytes()
	data[0]++
	must(t, os.WriteFile(filepath.Join(r.store, fmt.Sprintf("%x/%x", sum[:1], sum[1:])), data, 0o600))

	client := r.launch(w).untilSays("Attached")
	worker := r.startWorker()
	client.expect(cli.ExitBadInput, "piece 0 on ", "slab.bin", "is damaged", "--again")
	if started := worker.logged("started"); len(started) != 1 {
		t.Errorf("the attempts were %v", started)
	}
	r.start("status", "damaged").expect(0, "failed: piece 0")
	r.launch(w, "--again").expect(0)
	r.start("cancel", "damaged").expect(cli.ExitBadInput, "nothing to cancel")
}

func TestBadUsage(t *testing.T) {
	r := newCluster(t)
	for args, words := range map[string]string{
		"soak absent.glb":                      "absent.glb",
		"soak WORLD --set sede=1":              "seed",
		"soak WORLD --heartbeat 1ms":           "--heartbeat is 1ms",
		"soak WORLD --id a/b":                  "no space or slash",
		"soak WORLD --store ftp://store":       "s3://BUCKET",
		"soak WORLD --patience 1ms":            "no worker is on the queue",
		"soak WORLD --namespace absent":        `no namespace "absent"`,
		"scatter WORLD -o tiles.csv":           "--area",
		"status absent":                        "there is no campaign absent",
		"cancel absent":                        "there is no campaign absent",
		"worker --store WORLD":                 "cannot",
		"status --config-profile absent-setup": "absent-setup",
	} {
		fields := strings.Fields(args)
		if at := slices.Index(fields, "WORLD"); at >= 0 {
			fields[at] = r.world
		}
		r.start(fields...).expect(cli.ExitBadInput, words)
	}
	r.server.Kill()
	for _, verb := range []string{"worker", "status"} {
		r.start(verb).expect(cli.ExitBadInput, "cannot reach Temporal at "+r.server.Address, "temporal server start-dev")
	}
}
