package campaign

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
	"google.golang.org/protobuf/proto"

	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
)

// Where a Temporal server starts to warn. It refuses at four or five times these.
const (
	warnEvents       = 10 << 10
	warnHistoryBytes = 10 << 20
	warnPayloadBytes = 512 << 10
	maxPending       = 2000 // Activities or children of one workflow; this one is the refusal.
)

// testLimits weighs the events that a real server writes, and scales them to the
// largest campaign, in which each event that can wake a workflow gets a step of its own.
func testLimits(t *testing.T, f *Fleet) {
	const pieces, batches = batchPieces + 1, 2
	serve(t, f, func(context.Context, int, *atomic.Int64) error { return nil })
	run := start(t, f, request(f, pieces))
	if result, err := wait(t, f, run); err != nil || result.Size != pieces {
		t.Fatalf("merged %d pieces: %v", result.Size, err)
	}
	for _, c := range []struct {
		id             string
		has, most      int
		wakes, pending int
	}{
		{run.ID, batches, maxBatches, 2, openBatches}, // A child wakes its parent as it starts and as it ends.
		{
			batch{To: batchPieces}.id(workflow.Execution{ID: run.ID, RunID: run.RunID}), batchPieces, batchPieces, 1,
			batchPieces,
		},
	} {
		var events, bytes, stepBytes, steps int
		for history := f.Client.GetWorkflowHistory(
			t.Context(), c.id, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT,
		); history.HasNext(); {
			event, err := history.Next()
			must(t, err)
			switch event.GetEventType() {
			case enums.EVENT_TYPE_WORKFLOW_TASK_SCHEDULED:
				steps++
				fallthrough
			case enums.EVENT_TYPE_WORKFLOW_TASK_STARTED, enums.EVENT_TYPE_WORKFLOW_TASK_COMPLETED,
				enums.EVENT_TYPE_WORKFLOW_TASK_TIMED_OUT:
				stepBytes += proto.Size(event)
			default:
				events++
				bytes += proto.Size(event)
			}
		}
		const fixedEvents, eventsPerStep = 5, 3 // The start, the merge and the end.
		mostSteps := c.most*c.wakes + 2
		events = (events-fixedEvents)*c.most/c.has + fixedEvents + mostSteps*eventsPerStep
		bytes = bytes*c.most/c.has + mostSteps*stepBytes/steps
		t.Logf("%d parts make at most %d events, %d bytes", c.most, events, bytes)
		if events > warnEvents || bytes > warnHistoryBytes || c.pending > maxPending {
			t.Errorf("%s would pass a limit", c.id)
		}
	}
}

// The batches are stand-ins that take simulated time, so that they end out of order.
func TestTheLargestCampaign(t *testing.T) {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(log.NewStructuredLogger(slog.New(slog.DiscardHandler)))
	env := suite.NewTestWorkflowEnvironment()
	env.SetTestTimeout(time.Minute)
	env.SetWorkerOptions(worker.Options{DeadlockDetectionTimeout: time.Minute})
	var open, mostOpen, payloadBytes int
	env.RegisterWorkflowWithOptions(func(ctx workflow.Context, b batch) (store.Ref, error) {
		open++
		mostOpen = max(mostOpen, open)
		err := workflow.Sleep(ctx, time.Duration(1+b.From%7)*time.Minute)
		open--
		return store.Ref{Hash: anyHash, Size: int64(b.To)}, err
	}, workflow.RegisterOptions{Name: batchType})
	env.RegisterActivityWithOptions(func(_ store.Ref, parts []store.Ref) (store.Ref, error) {
		for i, part := range parts {
			if want := min((i+1)*batchPieces, MaxPieces-1); part.Size != int64(want) {
				t.Errorf("batch %d ends at %d, want %d", i, part.Size, want)
			}
		}
		payload, err := json.Marshal(parts)
		payloadBytes = len(payload)
		return parts[len(parts)-1], err
	}, activity.RegisterOptions{Name: mergeType})

	env.ExecuteWorkflow(runCampaign, Plan{Pieces: MaxPieces - 1})
	var result store.Ref
	must(t, env.GetWorkflowResult(&result))
	if result.Size != MaxPieces-1 || result.Size < 100_000 || mostOpen != openBatches || payloadBytes > warnPayloadBytes {
		t.Errorf("%d pieces, %d batches at once, a merge of %d bytes", result.Size, mostOpen, payloadBytes)
	}
}
