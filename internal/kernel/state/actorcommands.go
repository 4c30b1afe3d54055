package state

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/text"
)

// The commands for single actors. They edit the record; the entity follows.

func (a *Actors) change(name string, change func(i int32) error) error {
	switch i, err := a.records.find(name); {
	case err != nil:
		return err
	case a.records.records[i].presence == destroyed:
		return fmt.Errorf("actor %q is destroyed; reset its region to bring it back", name)
	default:
		return change(i)
	}
}

func (a *Actors) move(i int32, c components.MoveActor) error {
	var room [4]placing
	placings := a.records.carried(room[:0], i, pose{c.To, cmp.Or(c.Rotation, a.records.pose(i).Rotation)})
	for _, p := range placings {
		if err := p.to.validate(); err != nil {
			return err
		}
	}
	for _, p := range placings {
		a.records.edit(p.actor).Pose = new(p.to)
		a.edited(p.actor)
	}
	return nil
}

func (p *pose) validate() error {
	q := p.Rotation
	if q != (geom.Quat{}) && !(math.Abs(squaredLength(q)-1) < 1e-3) {
		return fmt.Errorf("rotation %v is not a unit quaternion; normalise it", q)
	}
	return checkPosition(p.Position)
}

func (a *Actors) setValue(i int32, c components.SetValue) error {
	if err := cmp.Or(checkName(c.Key), checkText(c.Value)); err != nil {
		return err
	}
	edits := a.records.edit(i)
	if edits.Values == nil {
		edits.Values = map[string]string{}
	}
	edits.Values[c.Key] = c.Value
	a.edited(i)
	return nil
}

func (a *Actors) spawn(c components.SpawnActor) error {
	if err := cmp.Or(checkName(c.Actor), checkText(c.Class, c.Region), checkPosition(c.At)); err != nil {
		return err
	}
	name := text.Compose(c.Actor)
	if i, ok := a.records.lookUp(name); ok && (!a.records.isSpawned(i) || a.records.records[i].presence != destroyed) {
		return fmt.Errorf("there is already an actor %q; choose another name", name)
	}
	traits := components.Traits{Kind: components.Dynamic, Respawnable: true}
	if a.run.World.Classify != nil {
		traits = a.run.World.Classify(name, c.Class)
	}
	traits.Class, traits.Policy = cmp.Or(traits.Class, c.Class), cmp.Or(traits.Policy, components.PolicyRemove)
	if region := text.Compose(c.Region); region != "" && !slices.Contains(traits.Regions, region) {
		traits.Regions = append(slices.Clip(traits.Regions), region)
	}
	a.edited(a.records.addSpawned(components.ActorInfo{Name: name, Position: c.At, Rotation: geom.Quat32{3: 1}, Traits: &traits}))
	return nil
}
