package props

import (
	"testing"

	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/hexa"
)

func TestTheMirrorRefusesImpossibleEvents(t *testing.T) {
	two, other := make([]hexa.Instance, 2), c.BatchID{Mesh: 1}
	for _, event := range []c.Event{
		{Kind: c.BatchCreated},
		{Kind: c.BatchRemoved, Batch: other},
		{Kind: c.InstancesAdded, Index: 1, Instances: two},
		{Kind: c.InstancesAdded, Index: 2},
		{Kind: c.InstanceMoved, Index: 0, From: 2},
		{Kind: c.InstanceMoved, Index: 1, From: 1},
		{Kind: c.InstancesRemoved, Index: 2},
		{Kind: c.BatchFaded, Value: 1.5},
	} {
		mirror := newBatchMirror()
		if mirror.apply(c.Event{Kind: c.BatchCreated}) != nil || mirror.apply(c.Event{Kind: c.InstancesAdded, Instances: two}) != nil {
			t.Fatal("the mirror refused a sound batch")
		}
		if mirror.apply(event) == nil {
			t.Errorf("the mirror took %+v", event)
		}
	}
}
