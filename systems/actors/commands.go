package actors

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/check"
	"github.com/staffa-sim/staffa/internal/text"
)

// Do applies a command, if it is one for actors. If it returns an error, nothing has changed.
// A reset reaches the hex layers too, so it comes through [Group.Reset].
func (g *Group) Do(command components.Command) (handled bool, err error) {
	switch c := command.(type) {
	case components.DestroyActor:
		return true, g.destroyNamed(c.Actor)
	case components.MoveActor:
		return true, g.move(c)
	case components.PlayClip:
		return true, g.play(c)
	case components.SetValue:
		return true, g.setValue(c)
	case components.SpawnActor:
		return true, g.spawn(c)
	case components.SetDataLayer:
		return true, g.setDataLayer(c)
	case components.SetContainer:
		return true, g.setContainer(c)
	case components.Checkpoint:
		return true, g.checkpoint()
	}
	return false, nil
}

// findIntact finds an actor that is not destroyed.
func (r *Records) findIntact(name string) (int32, error) {
	i, err := r.find(name)
	if err == nil && r.isDestroyed(i) {
		return 0, fmt.Errorf("actor %q is destroyed; reset its region to bring it back", name)
	}
	return i, err
}

func (g *Group) destroyNamed(name string) error {
	i, err := g.records.findIntact(name)
	if err != nil {
		return err
	}
	g.destroy(i)
	g.records.forgetSpent()
	return nil
}

// destroy forgets an actor's edits too: only a reset brings it back, and that rewrites them.
func (g *Group) destroy(i int32) {
	g.residency.end(i, destroyed, components.ActorDestroyed)
	g.records.setEdits(i, nil)
	g.records.updateSpent(i)
	g.relocate(i)
	for _, child := range g.records.children[i] {
		if !g.records.isDestroyed(child) {
			g.destroy(child)
		}
	}
}

func (g *Group) move(c components.MoveActor) error {
	i, err := g.records.findIntact(c.Actor)
	if err != nil {
		return err
	}
	to := pose{c.To, cmp.Or(c.Rotation, g.records.pose(i).Rotation)}
	var room [4]move
	moves := g.records.appendMoves(room[:0], i, to)
	for _, m := range moves {
		if err := m.to.check(); err != nil {
			return err
		}
	}
	for _, m := range moves {
		g.records.edit(m.actor).Pose = new(m.to)
		g.edited(m.actor)
	}
	return nil
}

func (g *Group) setValue(c components.SetValue) error {
	i, err := g.records.findIntact(c.Actor)
	if err := cmp.Or(err, check.Name(c.Key), check.Text(c.Value)); err != nil {
		return err
	}
	edits := g.records.edit(i)
	if edits.Values == nil {
		edits.Values = map[string]string{}
	}
	edits.Values[c.Key] = c.Value
	g.edited(i)
	return nil
}

func (g *Group) spawn(c components.SpawnActor) error {
	if err := cmp.Or(check.Name(c.Actor), check.Text(c.Class, c.Region), check.Position(c.At)); err != nil {
		return err
	}
	name := text.Compose(c.Actor)
	if old, taken := g.records.lookUp(name); taken {
		if !g.records.isSpawned(old) || !g.records.isDestroyed(old) {
			return fmt.Errorf("there is already an actor %q; choose another name", name)
		}
	}
	traits := g.traitsOfSpawned(name, c)
	i := g.records.addSpawned(components.ActorInfo{Name: name, Position: c.At, Rotation: geom.Quat32{3: 1}, Traits: &traits})
	g.edited(i)
	return nil
}

func (g *Group) traitsOfSpawned(name string, c components.SpawnActor) components.Traits {
	traits := components.Traits{Kind: components.Dynamic, Respawnable: true}
	if classify := g.run.World.Classify; classify != nil {
		traits = classify(name, c.Class)
	}
	traits.Class = cmp.Or(traits.Class, c.Class)
	traits.Policy = cmp.Or(traits.Policy, components.PolicyRemove)
	if region := text.Compose(c.Region); region != "" && !slices.Contains(traits.Regions, region) {
		traits.Regions = append(slices.Clip(traits.Regions), region)
	}
	return traits
}

// edited follows a change to a record's edits: the actor may have left the loaded cells, or entered them.
func (g *Group) edited(i int32) {
	wasLoaded := g.records.isLoaded(i)
	g.relocate(i)
	g.residency.sync(i)
	if wasLoaded && g.records.isLoaded(i) {
		*g.residency.actors.Get(g.records.records[i].entity) = g.records.component(i)
		g.events.Emit(g.records.event(components.ActorChanged, i))
	}
}

// relocate follows a change to where an actor is, or whether it is.
func (g *Group) relocate(i int32) {
	g.records.Version++
	g.relocation.stream.CollisionChanged()
	cell := g.relocation.relocate(i)
	if cell == nil || cell.Authored || cell.Full.State != components.PackageAbsent {
		return
	}
	// Where the level has nothing there is nothing to wait for, so an actor that is carried through never blinks out.
	if g.viewers.WouldLoad(cell.ID) {
		g.transfers.LoadAtOnce(cell)
		g.residency.follow(cell)
	}
}
