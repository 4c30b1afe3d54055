package streaming

import (
	"errors"
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/check"
)

// Do applies a command, if it is one of streaming's. If it returns an error, nothing has changed.
func (g *Group) Do(command components.Command) (handled bool, err error) {
	switch c := command.(type) {
	case components.ForceCells:
		return true, g.force(c)
	case components.UnforceAll:
		g.unforceAll()
		return true, nil
	case components.ShowOnly:
		return true, g.showOnly(c)
	case components.FailLoads:
		return true, g.failLoads(c)
	case components.SetStreaming:
		return true, g.setStreaming(c.Streaming)
	case components.SetDisk:
		return true, g.setDisk(c.Disk)
	case components.TimeLoad:
		return true, g.timeLoad(c)
	case components.AddWant:
		return true, g.addWant(c.Want)
	case components.LiftWant:
		return true, g.liftWant(c.Name)
	}
	return false, nil
}

// named returns the cells that a command names, or an error if it names none.
func (g *Group) named(selection components.Cells) ([]*components.Cell, error) {
	if found := g.cells.Selected(selection); len(found) > 0 {
		return found, nil
	}
	name := selection.ID.String()
	if selection.Slice {
		name = fmt.Sprint(selection.ID.Z)
	}
	all := g.run.World.Level.Cells
	if len(all) == 0 {
		return nil, fmt.Errorf("there is no cell %s, as the level has none; give the world a level that streams", name)
	}
	return nil, fmt.Errorf("cell %s has no content; name one that has, from %v to %v", name, all[0].ID, all[len(all)-1].ID)
}

func (g *Group) force(command components.ForceCells) error {
	if !command.To.Valid() {
		return fmt.Errorf("a cell cannot be forced to %q; use ShowFull, ShowProxy or ShowNothing", command.To)
	}
	cells, err := g.named(command.Cells)
	if err != nil {
		return err
	}
	for _, c := range cells {
		c.Forced = command.To
		g.cells.Activate(c)
	}
	g.stream.UpdateNow = true
	return nil
}

func (g *Group) unforceAll() {
	for c := range g.cells.Active() {
		c.Forced = components.ShowNothing
	}
	g.stream.Only = nil
	g.stream.UpdateNow = true
}

func (g *Group) showOnly(command components.ShowOnly) error {
	if _, err := g.named(command.Cells); err != nil {
		return err
	}
	g.stream.Only = new(Selection(command.Cells))
	g.stream.UpdateNow = true
	return nil
}

func (g *Group) failLoads(command components.FailLoads) error {
	if command.Count < 0 {
		return fmt.Errorf("%d loads cannot fail; give a count of 0 or more", command.Count)
	}
	cells, err := g.named(command.Cells)
	for _, c := range cells {
		c.FailNext = command.Count
	}
	return err
}

func (g *Group) setStreaming(settings components.Streaming) error {
	if err := settings.Validate(g.run.World.Level.Grid.Width > 0); err != nil {
		return err
	}
	g.run.SetSettings(settings)
	g.stream.UpdateNow = true
	g.stream.CollisionChanged() // The guard may have been turned on.
	return nil
}

func (g *Group) setDisk(model components.Disk) error {
	if model.Profile != "" {
		return errors.New("disk.profile is read when a world is opened; set it in the world file, or with --set")
	}
	if err := model.Validate(); err != nil {
		return err
	}
	g.disk.model = model
	return nil
}

func (g *Group) timeLoad(command components.TimeLoad) error {
	_, authored := g.run.World.Level.FindCell(command.Package.Cell)
	if !authored || command.Ticks < 0 || command.Ticks > check.MaxTick {
		return fmt.Errorf("a load of cell %v cannot take %d ticks; name a cell of the level, and 0 or more",
			command.Package.Cell, command.Ticks)
	}
	for i := range g.disk.loads {
		l := &g.disk.loads[i]
		if l.EndsAt == 0 && g.cells.packageOf(l.packageID).name() == command.Package {
			l.Timing = timingFrom(g.run.Tick, command)
		}
	}
	if command.Ticks == 0 {
		delete(g.disk.timed, command.Package)
	} else {
		g.disk.timed[command.Package] = command
	}
	return nil
}
