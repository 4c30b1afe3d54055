package campaign

import (
	"context"
	"errors"
	"fmt"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
)

// Label is what a campaign says of itself.
type Label struct {
	Kind    string `json:"kind"`
	World   string `json:"world"`
	Version string `json:"version"`
	Pieces  int    `json:"pieces"`
	// Work is equal for two campaigns only if they have the same result.
	Work string `json:"work"`
}

// Request asks for a campaign.
type Request struct {
	ID    string
	Label Label
	Plan  Plan
	Again bool // Start afresh even if the campaign is running or done.
}

// Run is one run of a campaign. Without a RunID it is the latest.
type Run struct {
	ID, RunID string
	Pieces    int  // Set by Start.
	Done      bool // Set by Start, if it found the campaign so.
}

// Start starts a campaign, or finds it if it is running or done. One that failed or was cancelled gets a new run.
func (f *Fleet) Start(ctx context.Context, r Request) (run Run, found bool, err error) {
	r.Label.Version = f.Version
	r.Label.Pieces = r.Plan.Pieces
	options := client.StartWorkflowOptions{
		ID: r.ID, TaskQueue: f.workQueue(), Memo: map[string]any{labelKey: r.Label},
		WorkflowIDReusePolicy: enums.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE_FAILED_ONLY,

		WorkflowExecutionErrorWhenAlreadyStarted: true,
	}
	if r.Again {
		options.WorkflowIDReusePolicy = enums.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE
		options.WorkflowIDConflictPolicy = enums.WORKFLOW_ID_CONFLICT_POLICY_TERMINATE_EXISTING
	}
	started, err := f.Client.ExecuteWorkflow(ctx, options, campaignType, r.Plan)
	if existing, ok := errors.AsType[*serviceerror.WorkflowExecutionAlreadyStarted](err); ok {
		run, err = f.attach(ctx, Run{ID: r.ID, RunID: existing.RunId}, r.Label)
		return run, true, err
	}
	if err != nil {
		return Run{}, false, fmt.Errorf("cannot start campaign %s: %w", r.ID, err)
	}
	return Run{ID: r.ID, RunID: started.GetRunID(), Pieces: r.Plan.Pieces}, false, nil
}

func (f *Fleet) attach(ctx context.Context, run Run, want Label) (Run, error) {
	status, _, err := f.describe(ctx, run)
	if err == nil && (status.Work != want.Work || status.Version != want.Version) {
		err = fmt.Errorf("campaign %s has another world, other flags or another version of Staffa; "+
			"choose another --id, or replace it with --again", run.ID)
	}
	run.Pieces = status.Pieces
	run.Done = status.State == Done
	return run, err
}

// StateOf returns that of a campaign's latest run, or an error with [ErrUnknown].
func (f *Fleet) StateOf(ctx context.Context, id string) (State, error) {
	summary, _, err := f.describe(ctx, Run{ID: id})
	return summary.State, err
}

// Cancel ends a running campaign at once, even while no worker is there. Pieces under way stop at their next heartbeat.
func (f *Fleet) Cancel(ctx context.Context, id string) error {
	status, _, err := f.describe(ctx, Run{ID: id})
	switch {
	case err != nil || status.State == Cancelled:
		return err
	case status.State != Running:
		return fmt.Errorf("campaign %s has ended (%s), so there is nothing to cancel", id, status.State)
	}
	return f.Client.TerminateWorkflow(ctx, id, status.run.RunID, "staffa-fleet cancel")
}
