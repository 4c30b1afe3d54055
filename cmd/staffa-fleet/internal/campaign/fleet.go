package campaign

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
)

// Fleet is the workers of one queue, as a program of one version sees them.
//
// Each version has task queues of its own, so a worker never takes another
// version's work: neither its pieces, whose results could differ, nor its
// workflows. Every worker also waits on the plain queue, where no work ever
// comes, so that a client can tell why nobody takes its campaign.
type Fleet struct {
	Client  client.Client
	Queue   string
	Version string
}

func (f *Fleet) workQueue() string { return f.Queue + "/" + f.Version }

// piecesQueue is apart so that a merge never waits behind thousands of pieces.
func piecesQueue(workQueue string) string { return workQueue + "/pieces" }

// Identity is how Temporal should know this process.
func Identity(version string) string {
	host, _ := os.Hostname() // The process id alone still tells workers apart in a log.
	return fmt.Sprintf("%d@%s %s", os.Getpid(), host, version)
}

// Worker is a worker process.
type Worker struct {
	Name    string `json:"name"` // PID@HOST.
	Version string `json:"version"`
}

func workerOf(identity string) Worker {
	name, version, _ := strings.Cut(identity, " ")
	return Worker{name, version}
}

// seenFor is a little longer than the minute that one poll may wait.
const seenFor = 90 * time.Second

// Workers returns workers of any version that asked for work lately. Temporal
// shows only some of a large fleet, but one of this version if there is any.
func (f *Fleet) Workers(ctx context.Context) ([]Worker, error) {
	var workers []Worker
	for _, queue := range []string{f.Queue, f.workQueue()} {
		answer, err := f.Client.DescribeTaskQueue(ctx, queue, enums.TASK_QUEUE_TYPE_ACTIVITY)
		if err != nil {
			return nil, err
		}
		for _, poller := range answer.GetPollers() {
			if time.Since(poller.GetLastAccessTime().AsTime()) < seenFor {
				workers = append(workers, workerOf(poller.GetIdentity()))
			}
		}
	}
	slices.SortFunc(workers, func(a, b Worker) int { return strings.Compare(a.Name, b.Name) })
	return slices.Compact(workers), nil
}
