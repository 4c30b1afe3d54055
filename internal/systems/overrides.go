package systems

import (
	"fmt"

	"github.com/staffa-sim/staffa/components"
)

// The commands that overrule the bands, the settings and the disk.

func (s *Sim) selectCells(cells components.Cells) ([]*cell, error) {
	if found := s.cells.selected(cells); len(found) > 0 {
		return found, nil
	}
	name := cells.ID.String()
	if cells.Slice {
		name = fmt.Sprint(cells.ID.Z)
	}
	all := s.world.Level.Cells
	if len(all) == 0 {
		return nil, fmt.Errorf("there is no cell %s, as the level has none; give the world a level that streams", name)
	}
	return nil, fmt.Errorf("cell %s has no content; name one that has, from %v to %v", name, all[0].ID, all[len(all)-1].ID)
}

func validPresentation(p components.Presentation) bool {
	return p == components.ShowNothing || p == components.ShowProxy || p == components.ShowFull
}

func (s *Sim) forceCells(c components.ForceCells) error {
	if !validPresentation(c.To) {
		return fmt.Errorf("a cell cannot be forced to %q; use ShowFull, ShowProxy or ShowNothing", c.To)
	}
	cells, err := s.selectCells(c.Cells)
	if err != nil {
		return err
	}
	for _, forced := range cells {
		forced.Forced = c.To
		s.cells.activate(forced)
	}
	s.stream.updateSoon()
	return nil
}

func (s *Sim) unforceAll() {
	for _, c := range s.cells.active {
		c.Forced = components.ShowNothing
	}
	s.stream.Only = nil
	s.stream.updateSoon()
}

func (s *Sim) showOnly(c components.ShowOnly) error {
	if _, err := s.selectCells(c.Cells); err != nil {
		return err
	}
	s.stream.Only = new(selection(c.Cells))
	s.stream.updateSoon()
	return nil
}

func (s *Sim) setStreaming(settings components.Streaming) error {
	if err := settings.Validate(s.world.Level.Grid.Width > 0); err != nil {
		return err
	}
	s.settings = settings
	s.stream.updateSoon()
	return nil
}

func (s *Sim) setDisk(model components.Disk) error {
	if err := model.Validate(); err != nil {
		return err
	}
	s.disk.model = model
	return nil
}

func (s *Sim) failLoads(c components.FailLoads) error {
	if c.Count < 0 {
		return fmt.Errorf("%d loads cannot fail; give a count of 0 or more", c.Count)
	}
	cells, err := s.selectCells(c.Cells)
	for _, failing := range cells {
		failing.FailNext = c.Count
	}
	return err
}
