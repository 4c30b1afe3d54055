package actors

import (
	"fmt"
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
)

// ResetTiles brings back the removed tiles of a region, and counts those that are back at once and those that are out of range.
type ResetTiles func(region string) (respawned, pending int)

// anyContainer is the scope of a reset that names no container.
const anyContainer = -1

// Reset applies the policy of each actor in a region. It costs what the region holds, however large the world.
func (g *Group) Reset(c components.ResetRegion, resetTiles ResetTiles) error {
	r := g.records
	region := text.Compose(c.Region)
	members, known := r.regions[region]
	if !known && !slices.Contains(g.regionNames(), region) {
		return fmt.Errorf("no actor or layer is in a region %q%s", region, suggest(region, g.regionNames()))
	}
	scope, err := r.findScope(c.Container)
	if err != nil {
		return err
	}

	report := components.ResetReport{Region: region, Container: c.Container, Failures: []components.ResetFailure{}}
	for _, i := range members.list(r.byPriority) {
		inScope := scope == anyContainer || r.info(i).Container == scope
		if inScope && !r.hangsIn(i, region) {
			g.resetTree(i, &report)
		}
	}
	// Tiles belong to the main world.
	if scope == anyContainer || scope == 0 {
		respawned, pending := resetTiles(region)
		report.Matched += respawned + pending
		report.Respawned += respawned
		report.PendingRestore += pending
	}
	r.forgetSpent()
	g.LastReset = report
	g.events.Emit(components.Event{Kind: components.RegionReset, Name: region, Index: int32(report.Matched)})
	return nil
}

// findScope takes a container, or an actor that stands for its own.
func (r *Records) findScope(name string) (int32, error) {
	if name == "" {
		return anyContainer, nil
	}
	container, noContainer := r.findContainer(name)
	if noContainer == nil {
		return container, nil
	}
	actor, noActor := r.find(name)
	if noActor != nil {
		return 0, fmt.Errorf("%w, and %w", noContainer, noActor)
	}
	return r.info(actor).Container, nil
}

func (r *Records) inRegion(i int32, region string) bool {
	return slices.Contains(r.info(i).Traits.Regions, region)
}

// hangsIn reports whether a reset of a region reaches an actor through one above it.
func (r *Records) hangsIn(i int32, region string) bool {
	parent, attached := r.parents[i]
	return attached && (r.inRegion(parent, region) || r.hangsIn(parent, region))
}

// resetTree resets an actor, and then those that hang from it. They count only if they are in the region themselves.
func (g *Group) resetTree(i int32, report *components.ResetReport) {
	if g.records.inRegion(i, report.Region) {
		report.Matched++
		g.resetActor(i, report)
	} else {
		g.resetActor(i, &components.ResetReport{})
	}
	for _, child := range g.records.children[i] {
		g.resetTree(child, report)
		// One that the reset has left alone still follows the others to their cell.
		g.relocate(child)
		g.residency.sync(child)
	}
}

func (g *Group) resetActor(i int32, report *components.ResetReport) {
	r := g.records
	fail := func() {
		report.Failed++
		report.Failures = append(report.Failures, components.ResetFailure{Actor: r.info(i).Name, Reason: r.whyNoRespawn(i)})
	}
	target, managed := r.resetTarget(i)
	wasDestroyed := r.isDestroyed(i)
	switch {
	case !managed, target.Destroyed && wasDestroyed:
		report.Skipped++
		return
	case target.Destroyed:
		g.destroy(i)
		report.Removed++
		return
	case wasDestroyed && r.whyNoRespawn(i) != "":
		fail()
		return
	case wasDestroyed:
		r.records[i].presence = streamedOut
	}

	g.rewrite(i, target.Edits.clone())
	switch {
	case r.inDroppedContainer(i):
		r.records[i].pending = false // Its container never comes back.
		fail()
	case !r.isLoaded(i):
		r.records[i].pending = true
		report.PendingRestore++
	case wasDestroyed:
		report.Respawned++
	default:
		report.Restored++
	}
}

// rewrite replaces all of an actor's state at once. Only its entity may have to wait.
func (g *Group) rewrite(i int32, to *edits) {
	g.records.setEdits(i, to)
	if g.records.isLoaded(i) {
		g.residency.registry.Detach(g.records.records[i].entity)
		g.residency.attachComponents(i)
	}
	g.edited(i)
}

// whyNoRespawn is empty if an actor can come back where it belongs. It never comes back elsewhere.
func (r *Records) whyNoRespawn(i int32) string {
	info := r.info(i)
	if r.inDroppedContainer(i) {
		return fmt.Sprintf("its container %q was dropped and cannot be proven", r.level.Containers[info.Container].Name)
	}
	if parent, attached := r.parents[i]; attached && r.isDestroyed(parent) {
		return fmt.Sprintf("it hangs from %q, which is destroyed", r.info(parent).Name)
	}
	if !info.Traits.Respawnable {
		return "it is not respawnable"
	}
	return ""
}

// regionNames lists the regions of the actors and of the hex layers.
func (g *Group) regionNames() []string {
	names := slices.Collect(maps.Keys(g.records.regions))
	if field := g.run.World.Field; field != nil {
		for i := range field.Layers {
			names = append(names, field.Layers[i].Regions...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
