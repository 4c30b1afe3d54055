//go:build unix

package main

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/campaign"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/testbed"
)

// longWorkloads have pieces long enough to be caught in the middle.
func (r *cluster) longWorkloads() []workload {
	return []workload{
		r.workload("soak", "--seeds 6 --duration 1h --no-sweep", "--piece-seeds 1 --heartbeat 4s"),
		r.workload("scatter", "--area -2000,-2000,2000,2000 -o tiles.csv", "--piece-tiles 3000000 --heartbeat 4s"),
	}
}

// pieceOf returns the piece of a campaign that the worker's log says it is doing.
func (w worker) pieceOf(id string) (attempt, bool) {
	for _, a := range w.unfinished() {
		if strings.HasPrefix(a.Task, "piece") && strings.HasPrefix(a.Of, id+"/") {
			return a, true
		}
	}
	return attempt{}, false
}

// freezeMidPiece stops one of two workers at a moment when both its log and the server say that it is doing a piece.
func (r *cluster) freezeMidPiece(id string, frozen, other worker) (_, _ worker, piece attempt) {
	r.t.Helper()
	fleet := &campaign.Fleet{Client: r.server.Client(r.t)}
	testbed.Until(r.t, "a worker in the middle of a piece", func() bool {
		frozen, other = other, frozen
		if _, busy := frozen.pieceOf(id); !busy {
			return false
		}
		must(r.t, frozen.Signal(syscall.SIGSTOP))
		status, err := fleet.Status(r.t.Context(), campaign.Run{ID: id})
		piece, _ = frozen.pieceOf(id)
		if err == nil && slices.ContainsFunc(status.Tasks, func(t campaign.Task) bool {
			return t.Name == piece.Task && t.Running
		}) {
			return true
		}
		must(r.t, frozen.Signal(syscall.SIGCONT))
		return false
	})
	return frozen, other, piece
}

func TestSameAfterAWorkerIsKilledMidPiece(t *testing.T) {
	r := newCluster(t)
	survivor := r.startWorker()
	for _, w := range r.longWorkloads() {
		id := w.args[0]
		fresh := r.startWorker()
		client := r.launch(w, "--id", id)
		victim, other, lost := r.freezeMidPiece(id, fresh, survivor)
		survivor = other
		victim.Kill()
		r.sameAsLocal(w, client)
		redone := func(a attempt) bool { return a.Task == lost.Task && a.Of == lost.Of && a.Attempt > lost.Attempt }
		if !slices.Contains(victim.unfinished(), lost) || !slices.ContainsFunc(survivor.logged("finished"), redone) {
			t.Errorf("%v should have been cut short, and done again by the other worker", lost)
		}
	}
}

func TestSameAfterTheServerCrashesAndRestarts(t *testing.T) {
	r := newCluster(t)
	first := r.startWorker()
	second := r.startWorker()
	for _, w := range r.longWorkloads() {
		id := w.args[0]
		client := r.launch(w, "--id", id).untilSays("Started campaign")
		frozen, _, _ := r.freezeMidPiece(id, first, second) // So the campaign cannot end before the crash.
		r.server.Kill()
		must(t, frozen.Signal(syscall.SIGCONT))
		if client.Ended() {
			t.Fatal("the client ended before the server came back")
		}
		r.server.Restart(t)
		r.sameAsLocal(w, client)
	}
	if first.Ended() || second.Ended() {
		t.Error("a worker did not outlive the server")
	}
}

func TestAnInterruptedClientAttachesAgain(t *testing.T) {
	r := newCluster(t)
	w := r.smallScatter("tiles.csv")
	client := r.launch(w).untilSays("no worker is on the queue")
	must(t, client.Signal(syscall.SIGINT))
	client.expect(130, "The campaign goes on")

	attached := r.launch(w).untilSays("Attached")
	worker := r.startWorker()
	r.sameAsLocal(w, attached)
	must(t, worker.Signal(syscall.SIGTERM))
	worker.expect(0)

	// With no worker left, and from a copy of the world, the result is still to be had.
	r.world = testbed.WriteWorld(t, t.TempDir())
	w = r.smallScatter("tiles.csv")
	r.sameAsLocal(w, r.launch(w).untilSays("Attached"))
}
