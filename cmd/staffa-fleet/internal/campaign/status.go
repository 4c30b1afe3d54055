package campaign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	workflowpb "go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/converter"
)

// State is where a campaign stands.
type State string

// The states.
const (
	Running   State = "running"
	Done      State = "done"
	Failed    State = "failed"
	Cancelled State = "cancelled"
)

// Summary is a campaign in a list.
type Summary struct {
	ID string `json:"id"`
	Label
	State   State     `json:"state"`
	Started time.Time `json:"started"`

	run     Run
	batched int // Pieces given to batches so far.
}

// Status is a campaign in full.
type Status struct {
	Summary
	Done  int    `json:"done"`  // Pieces. A failed or cancelled campaign counts none.
	Tasks []Task `json:"tasks"` // Those that run, or wait to be tried again.
	Error string `json:"error,omitempty"`
}

// Task is a piece or a merge.
type Task struct {
	Name      string `json:"name"`
	Running   bool   `json:"running"`
	Worker    string `json:"worker"`
	Attempt   int    `json:"attempt"`
	Progress  int64  `json:"progress"` // At the last heartbeat: ticks or tiles.
	LastError string `json:"last_error,omitempty"`
}

// ErrUnknown is in the error for a campaign that the server does not have.
var ErrUnknown = errors.New("staffa-fleet status lists those that the server still has")

// List returns the latest run of at most limit campaigns, running ones first.
func (f *Fleet) List(ctx context.Context, limit int) ([]Summary, error) {
	answer, err := f.Client.ListWorkflow(ctx, &workflowservice.ListWorkflowExecutionsRequest{
		PageSize: int32(limit), Query: fmt.Sprintf("WorkflowType = %q", campaignType),
	})
	if err != nil {
		return nil, fmt.Errorf("cannot list the campaigns: %w", err)
	}
	var list []Summary
	for _, info := range answer.GetExecutions() {
		if summary := summarize(info); !slices.ContainsFunc(list, func(s Summary) bool { return s.ID == summary.ID }) {
			list = append(list, summary)
		}
	}
	return list, nil
}

// Status asks only the server, so it works while no worker is there.
func (f *Fleet) Status(ctx context.Context, run Run) (Status, error) {
	summary, answer, err := f.describe(ctx, run)
	if err != nil {
		return Status{}, err
	}
	status := Status{Summary: summary}
	switch status.State {
	case Done:
		status.Done = status.Pieces
	case Failed:
		status.Error = fromFailure(f.Client.GetWorkflow(ctx, run.ID, summary.run.RunID).Get(ctx, nil)).Error()
	case Running:
		status.Done = status.batched
		status.addTasks(answer.GetPendingActivities())
		for _, child := range answer.GetPendingChildren() {
			if err := f.addBatch(ctx, &status, child); err != nil {
				return Status{}, err
			}
		}
		slices.SortFunc(status.Tasks, byNumber)
	}
	return status, nil
}

func (f *Fleet) describe(
	ctx context.Context, run Run,
) (Summary, *workflowservice.DescribeWorkflowExecutionResponse, error) {
	answer, err := f.describeWorkflow(ctx, run.ID, run.RunID)
	if isNotFound(err) || err == nil && answer.GetWorkflowExecutionInfo().GetType().GetName() != campaignType {
		return Summary{}, nil, fmt.Errorf("there is no campaign %s; %w", run.ID, ErrUnknown)
	}
	if err != nil {
		return Summary{}, nil, fmt.Errorf("cannot ask Temporal about campaign %s: %w", run.ID, err)
	}
	return summarize(answer.GetWorkflowExecutionInfo()), answer, nil
}

// describeWorkflow returns the server's own answer, whose getters take nil as empty.
func (f *Fleet) describeWorkflow(
	ctx context.Context, id, runID string,
) (*workflowservice.DescribeWorkflowExecutionResponse, error) {
	description, err := f.Client.DescribeWorkflow(ctx, id, runID)
	if err != nil {
		return nil, err
	}
	return description.RawResponse, nil
}

func isNotFound(err error) bool {
	_, is := errors.AsType[*serviceerror.NotFound](err)
	return is
}

func summarize(info *workflowpb.WorkflowExecutionInfo) Summary {
	run := Run{ID: info.GetExecution().GetWorkflowId(), RunID: info.GetExecution().GetRunId()}
	s := Summary{
		ID:      run.ID,
		State:   stateOf(info.GetStatus()),
		Started: info.GetStartTime().AsTime().Truncate(time.Second),
		run:     run,
	}
	// What is absent, or in another version's form, stays zero.
	_ = converter.GetDefaultDataConverter().FromPayload(info.GetMemo().GetFields()[labelKey], &s.Label)
	_ = converter.GetDefaultDataConverter().FromPayload(info.GetMemo().GetFields()[startedKey], &s.batched)
	return s
}

func stateOf(status enums.WorkflowExecutionStatus) State {
	switch status {
	case enums.WORKFLOW_EXECUTION_STATUS_COMPLETED:
		return Done
	case enums.WORKFLOW_EXECUTION_STATUS_FAILED, enums.WORKFLOW_EXECUTION_STATUS_TIMED_OUT:
		return Failed
	case enums.WORKFLOW_EXECUTION_STATUS_CANCELED, enums.WORKFLOW_EXECUTION_STATUS_TERMINATED:
		return Cancelled
	}
	return Running
}

// addBatch takes an open batch's unfinished pieces off the count. A batch
// schedules them all in its first step, so from then on they are its pending activities.
func (f *Fleet) addBatch(ctx context.Context, status *Status, child *workflowpb.PendingChildExecutionInfo) error {
	b, err := batchOf(child.GetWorkflowId())
	if err != nil {
		return fmt.Errorf("campaign %s is of version %s; ask with that version", status.ID, status.Version)
	}
	answer, err := f.describeWorkflow(ctx, child.GetWorkflowId(), child.GetRunId())
	if err != nil && !isNotFound(err) {
		return fmt.Errorf("cannot ask Temporal about campaign %s: %w", status.ID, err)
	}
	// Its first step writes an event for each piece, after the four that start any workflow.
	const openingEvents = 4
	pending := answer.GetPendingActivities()
	if len(pending) == 0 && answer.GetWorkflowExecutionInfo().GetHistoryLength() < int64(openingEvents+b.To-b.From) {
		status.Done -= b.To - b.From
	}
	for _, task := range pending {
		if task.GetActivityType().GetName() == pieceType {
			status.Done--
		}
	}
	status.addTasks(pending)
	return nil
}

func (s *Status) addTasks(pending []*workflowpb.PendingActivityInfo) {
	for _, info := range pending {
		task := Task{
			Name:      info.GetActivityId(),
			Running:   info.GetState() == enums.PENDING_ACTIVITY_STATE_STARTED,
			Worker:    workerOf(info.GetLastWorkerIdentity()).Name,
			Attempt:   int(info.GetAttempt()),
			LastError: info.GetLastFailure().GetMessage(),
		}
		if info.GetLastFailure().GetTimeoutFailureInfo() != nil {
			task.LastError = "its worker fell silent"
		}
		// Zero before the first beat.
		_ = converter.GetDefaultDataConverter().FromPayloads(info.GetHeartbeatDetails(), &task.Progress)
		if task.Running || task.Attempt > 1 {
			s.Tasks = append(s.Tasks, task)
		}
	}
}

// byNumber puts "piece 9" before "piece 10".
func byNumber(a, b Task) int {
	return cmp.Or(cmp.Compare(len(a.Name), len(b.Name)), cmp.Compare(a.Name, b.Name))
}
