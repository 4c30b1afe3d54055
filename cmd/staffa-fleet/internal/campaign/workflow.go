// Package campaign runs the pieces of a job on Temporal and merges their results.
//
// A campaign is one workflow. It starts a child workflow for each batch of
// pieces, and each piece is an activity. A batch merges its pieces and the
// campaign merges its batches, so no history holds more than a batch's pieces
// or a campaign's batches. Only references to the store pass through Temporal.
package campaign

import (
	"fmt"
	"strings"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
)

const (
	batchPieces = 128
	maxBatches  = 1000
	// openBatches bounds the pieces that wait or run, and so the threads that one campaign keeps busy.
	openBatches = 128

	// MaxPieces is the most that a campaign may have.
	MaxPieces = batchPieces * maxBatches

	maxAttempts = 10
	maxAttempt  = 24 * time.Hour
)

// The names that Temporal shows.
const (
	campaignType = "StaffaCampaign"
	batchType    = "StaffaBatch"
	pieceType    = "Piece"
	mergeType    = "Merge"
)

// The keys of a campaign's memo, which can be read while no worker is there.
const (
	labelKey   = "label"
	startedKey = "started" // Pieces given to batches so far.
)

// Plan is a campaign's work.
type Plan struct {
	Job    store.Ref `json:"job"`
	Pieces int       `json:"pieces"` // From 1 to MaxPieces.
	// Heartbeat is how long a worker may be silent before its pieces go to others.
	Heartbeat time.Duration `json:"heartbeat"`
}

// batch is the pieces from From up to, but without, To.
type batch struct {
	Plan Plan `json:"plan"`
	From int  `json:"from"`
	To   int  `json:"to"`
}

// id holds the campaign's run, so that a campaign that starts again never meets its old batches.
func (b batch) id(campaign workflow.Execution) string {
	return fmt.Sprintf("%s/%s/%d-%d", campaign.ID, campaign.RunID, b.From, b.To)
}

func batchOf(id string) (b batch, err error) {
	_, err = fmt.Sscanf(id[strings.LastIndex(id, "/")+1:], "%d-%d", &b.From, &b.To)
	return b, err
}

func runCampaign(ctx workflow.Context, plan Plan) (store.Ref, error) {
	results := make([]store.Ref, (plan.Pieces+batchPieces-1)/batchPieces)
	open := newWindow(ctx)
	for i := range results {
		if err := open.drainTo(openBatches - 1); err != nil {
			return store.Ref{}, err
		}
		b := batch{plan, i * batchPieces, min((i+1)*batchPieces, plan.Pieces)}
		child := workflow.WithChildOptions(ctx, workflow.ChildWorkflowOptions{
			WorkflowID: b.id(workflow.GetInfo(ctx).WorkflowExecution),
		})
		open.add(func() workflow.Future { return workflow.ExecuteChildWorkflow(child, batchType, b) }, &results[i])
		if err := workflow.UpsertMemo(ctx, map[string]any{startedKey: b.To}); err != nil {
			return store.Ref{}, err
		}
	}
	if err := open.drainTo(0); err != nil {
		return store.Ref{}, err
	}
	return plan.merge(ctx, results)
}

func runBatch(ctx workflow.Context, b batch) (store.Ref, error) {
	results := make([]store.Ref, b.To-b.From)
	open := newWindow(ctx)
	options := b.Plan.activityOptions()
	options.TaskQueue = piecesQueue(workflow.GetInfo(ctx).TaskQueueName)
	for i := range results {
		options.ActivityID = fmt.Sprint("piece ", b.From+i)
		piece := workflow.WithActivityOptions(ctx, options)
		open.add(
			func() workflow.Future { return workflow.ExecuteActivity(piece, pieceType, b.Plan.Job, b.From+i) },
			&results[i],
		)
	}
	if err := open.drainTo(0); err != nil {
		return store.Ref{}, err
	}
	return b.Plan.merge(ctx, results)
}

func (p Plan) merge(ctx workflow.Context, parts []store.Ref) (merged store.Ref, err error) {
	if len(parts) == 1 {
		return parts[0], nil
	}
	options := p.activityOptions()
	options.ActivityID = "merge"
	merge := workflow.WithActivityOptions(ctx, options)
	open := newWindow(ctx)
	open.add(func() workflow.Future { return workflow.ExecuteActivity(merge, mergeType, p.Job, parts) }, &merged)
	err = open.drainTo(0)
	return merged, err
}

func (p Plan) activityOptions() workflow.ActivityOptions {
	return workflow.ActivityOptions{
		StartToCloseTimeout: maxAttempt,
		HeartbeatTimeout:    p.Heartbeat,
		RetryPolicy: &temporal.RetryPolicy{
			InitialInterval: time.Second, MaximumInterval: time.Minute, MaximumAttempts: maxAttempts,
		},
	}
}

// window is work under way. The first failure ends the wait, whichever it is.
type window struct {
	ctx      workflow.Context
	selector workflow.Selector
	open     int
	err      error
}

func newWindow(ctx workflow.Context) *window {
	return &window{ctx: ctx, selector: workflow.NewSelector(ctx)}
}

// add starts work, and starts it again whenever a worker hands it back.
func (w *window) add(start func() workflow.Future, result *store.Ref) {
	w.open++
	w.selector.AddFuture(start(), func(done workflow.Future) {
		w.open--
		w.err = done.Get(w.ctx, result)
		if isHandedBack(w.err) {
			w.err = nil
			w.add(start, result)
		}
	})
}

func (w *window) drainTo(open int) error {
	for w.open > open && w.err == nil {
		w.selector.Select(w.ctx)
	}
	return w.err
}
