package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/testbed"
)

// stored returns when each of the store's files was written, by path.
func (r *cluster) stored(within string) map[string]time.Time {
	files := map[string]time.Time{}
	must(r.t, filepath.WalkDir(r.store, func(path string, entry fs.DirEntry, _ error) error {
		if info, err := os.Stat(path); err == nil && !entry.IsDir() && strings.Contains(path, within) &&
			!strings.HasSuffix(path, ".tmp") {
			files[path] = info.ModTime()
		}
		return nil
	}))
	return files
}

func TestACancelledCampaignResumesUntilItIsCleaned(t *testing.T) {
	r := newCluster(t)
	r.startWorker()
	empty := len(r.stored(""))
	w := r.workload("soak", "--seeds 8 --duration 20m --no-sweep", "--piece-seeds 1 --id night --heartbeat 4s")
	client := r.launch(w)
	testbed.Until(t, "two pieces", func() bool { return len(r.stored("cut-")) >= 2 })
	r.start("cancel", "night").expect(0)
	client.expect(130)
	if cleaned := decode[store.Cleaned](r.start("clean", "--json")); cleaned.Objects != 0 {
		t.Errorf("a campaign that can resume lost %v", cleaned)
	}

	before := r.stored("cut-")
	r.sameAsLocal(w, r.launch(w).untilSays("Resumed campaign night. Pieces: 8, of which the store has"))
	after := r.stored("cut-")
	for path, written := range before {
		if len(after) != 8 || !after[path].Equal(written) {
			t.Errorf("%s was done again, or the store has %d pieces", path, len(after))
		}
	}

	if cleaned := decode[store.Cleaned](r.start("clean", "--json")); !slices.Equal(
		cleaned.Campaigns, []string{"night"},
	) || len(r.stored("")) != empty {
		t.Errorf("cleaned %v, and left %v", cleaned, r.stored(""))
	}
	r.launch(w, "--detach").expect(0, "Started campaign night")
}

func TestCleanLeavesWhatARunningCampaignShares(t *testing.T) {
	r := newCluster(t)
	r.startWorker()
	done := r.smallScatter("a.csv")
	waiting := r.smallScatter("b.glb")
	r.launch(done).expect(0)
	client := r.launch(waiting, "--queue", "idle").untilSays("Started campaign")
	if cleaned := decode[store.Cleaned](r.start("clean", "--json",
		"--unfinished")); len(cleaned.Campaigns) != 1 || cleaned.Bytes == 0 {
		t.Errorf("cleaned %v", cleaned)
	}
	r.start("worker", "--queue", "idle")
	r.sameAsLocal(waiting, client)
}
