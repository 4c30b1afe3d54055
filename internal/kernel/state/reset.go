package state

import (
	"fmt"
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
)

// Resets is the resource for checkpoints and region resets.
type Resets struct {
	Last    components.ResetReport
	actors  *Actors
	records *Records
	hex     *Hex
}

// checkpoint is a state that a reset can return an actor to. The zero one is as authored.
type checkpoint struct {
	Destroyed bool   `json:"destroyed,omitzero"`
	Edits     *edits `json:"edits,omitzero"`
}

func (s *Resets) checkpoint() error {
	noted := map[int32]*checkpoint{}
	spawned := s.records.spawnedByName.list(s.records.nameOrder)
	for _, i := range slices.Concat(s.records.checkpointed, spawned) {
		if s.records.policy(i) != components.PolicyCheckpoint {
			continue
		}
		edits, err := s.actors.currentEdits(i)
		if err != nil {
			return err
		}
		if now := (checkpoint{s.records.records[i].presence == destroyed, edits}); now != s.records.origin(i) {
			noted[i] = &now
		}
	}
	s.records.checkpoints = noted
	for _, i := range spawned {
		s.records.judgeSpent(i)
	}
	s.records.forgetSpent()
	return nil
}

// origin is an actor before any checkpoint: a spawned one did not exist then.
func (t *Records) origin(i int32) checkpoint { return checkpoint{Destroyed: t.isSpawned(i)} }

// target is what a reset makes of an actor; there is none if it is left alone.
func (t *Records) target(i int32) (checkpoint, bool) {
	switch t.policy(i) {
	case components.PolicyRestore:
		return checkpoint{}, true
	case components.PolicyCheckpoint:
		if noted := t.checkpoints[i]; noted != nil {
			return *noted, true
		}
		return t.origin(i), true
	case components.PolicyRemove:
		return checkpoint{Destroyed: true}, true
	default:
		return checkpoint{}, false
	}
}

// resetRegion costs what the region holds, however large the world.
func (s *Resets) resetRegion(c components.ResetRegion) error {
	region := text.Compose(c.Region)
	members, known := s.records.regions[region]
	if !known && !slices.Contains(s.regionNames(), region) {
		return fmt.Errorf("no actor or layer is in a region %q%s", region, suggest(region, s.regionNames()))
	}
	within := int32(-1)
	if c.Container != "" {
		var err error
		if within, err = s.records.findScope(c.Container); err != nil {
			return err
		}
	}
	report := components.ResetReport{Region: region, Container: c.Container, Failures: []components.ResetFailure{}}
	for _, i := range members.list(s.records.resetOrder) {
		if (within < 0 || s.records.info(i).Container == within) && !s.records.hangsIn(i, region) {
			s.resetTree(i, true, &report)
		}
	}
	if within <= 0 {
		respawned, pending := s.hex.ResetRegion(region)
		report.Matched += respawned + pending
		report.Respawned += respawned
		report.PendingRestore += pending
	}
	s.records.forgetSpent()
	s.Last = report
	s.actors.events.Emit(components.Event{Kind: components.RegionReset, Name: region, Index: int32(report.Matched)})
	return nil
}

// hangsIn reports whether a reset of a region reaches an actor through one above it.
func (t *Records) hangsIn(i int32, region string) bool {
	parent, attached := t.parents[i]
	return attached && (slices.Contains(t.info(parent).Traits.Regions, region) || t.hangsIn(parent, region))
}

// resetTree resets an actor, and then those that hang from it. They count only if they are in the region themselves.
func (s *Resets) resetTree(i int32, counts bool, report *components.ResetReport) {
	if counts {
		report.Matched++
		s.resetActor(i, report)
	} else {
		s.resetActor(i, &components.ResetReport{})
	}
	for _, child := range s.records.children[i] {
		s.resetTree(child, slices.Contains(s.records.info(child).Traits.Regions, report.Region), report)
		// One that the reset has left alone still follows the others to their cell.
		s.actors.rehouse(child)
		s.actors.sync(child)
	}
}

func (s *Resets) resetActor(i int32, report *components.ResetReport) {
	r := &s.records.records[i]
	target, managed := s.records.target(i)
	wasDestroyed := r.presence == destroyed
	switch {
	case !managed, target.Destroyed && wasDestroyed:
		report.Skipped++
		return
	case target.Destroyed:
		s.actors.destroy(i)
		report.Removed++
		return
	case wasDestroyed:
		if reason := s.records.whyNoRespawn(i); reason != "" {
			s.fail(i, reason, report)
			return
		}
		r.presence = streamedOut
	}
	s.rewrite(i, target.Edits.clone())
	switch {
	case s.records.dropped(i):
		r.pending = false // Its home never comes back.
		s.fail(i, s.records.whyNoRespawn(i), report)
	case r.presence != loaded:
		r.pending = true
		report.PendingRestore++
	case wasDestroyed:
		report.Respawned++
	default:
		report.Restored++
	}
}

func (s *Resets) fail(i int32, reason string, report *components.ResetReport) {
	report.Failed++
	report.Failures = append(report.Failures, components.ResetFailure{Actor: s.records.info(i).Name, Reason: reason})
}

func (t *Records) dropped(i int32) bool {
	return t.containerState(t.info(i).Container) == components.ContainerDropped
}

// rewrite replaces all of an actor's state at once. Only its entity may have to wait.
func (s *Resets) rewrite(i int32, to *edits) {
	s.records.setEdits(i, to)
	if r := &s.records.records[i]; r.presence == loaded {
		s.actors.kept.detach(r.entity)
		s.actors.attachKept(i)
	}
	s.actors.edited(i)
}

// whyNoRespawn is empty if an actor can come back where it belongs. It never comes back elsewhere.
func (t *Records) whyNoRespawn(i int32) string {
	info := t.info(i)
	if t.dropped(i) {
		return fmt.Sprintf("its container %q was dropped and cannot be proven", t.level.Containers[info.Container].Name)
	}
	if parent, attached := t.parents[i]; attached && t.records[parent].presence == destroyed {
		return fmt.Sprintf("it hangs from %q, which is destroyed", t.info(parent).Name)
	}
	if !info.Traits.Respawnable {
		return "it is not respawnable"
	}
	return ""
}

func (s *Resets) regionNames() []string {
	names := slices.Collect(maps.Keys(s.records.regions))
	if field := s.actors.run.World.Field; field != nil {
		for i := range field.Layers {
			names = append(names, field.Layers[i].Regions...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
