package streaming

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/resource"
)

// Presentation shows each cell in the best form that is both wanted and loaded.
type Presentation struct {
	run    *resource.Run
	events *resource.Events
	stream *Stream
	cells  *Cells
}

// NewPresentation finds its resources in a store.
func NewPresentation(store *ecs.World) *Presentation {
	return &Presentation{
		run:    ecs.GetResource[resource.Run](store),
		events: ecs.GetResource[resource.Events](store),
		stream: ecs.GetResource[Stream](store),
		cells:  ecs.GetResource[Cells](store),
	}
}

// Step runs it.
func (s *Presentation) Step() {
	for c := range s.cells.Active() {
		s.show(c, s.bestForm(c), c.WantLevel)
	}
	s.stream.Unpresented = false
}

func (s *Presentation) bestForm(c *components.Cell) components.Presentation {
	switch {
	case c.Want == components.ShowNothing:
		return components.ShowNothing
	case c.Want == components.ShowFull && s.ready(c):
		return components.ShowFull
	case c.Proxy.State == components.PackageResident:
		return components.ShowProxy
	case c.Visible && s.ready(c):
		return components.ShowFull // Until its proxy comes.
	}
	return components.ShowNothing
}

// ready reports whether a cell and what it needs directly are in memory.
func (s *Presentation) ready(c *components.Cell) bool {
	for _, i := range c.Info.Dependencies {
		if s.cells.Authored(i).Full.State != components.PackageResident {
			return false
		}
	}
	return c.Full.State == components.PackageResident
}

// show hides the old form before it shows the new, so that no client sees both.
func (s *Presentation) show(c *components.Cell, form components.Presentation, level int32) {
	if form != components.ShowProxy {
		level = 0
	}
	oldForm, oldLevel := s.cells.Shown(c)
	if form == oldForm && level == oldLevel {
		return
	}
	s.stream.Stale = true
	if form != oldForm {
		s.hide(c, oldForm)
	}
	switch form {
	case components.ShowNothing:
		return
	case components.ShowFull:
		c.Visible = true
		c.SolidSince = s.run.Tick
		s.cells.fullCount++
		s.stream.CollisionChanged()
	case components.ShowProxy:
		*s.cells.Proxy(c) = components.Proxy{Cell: c.ID, Visible: true, Level: level}
		if oldForm != components.ShowProxy {
			s.cells.proxyCount++
		}
	}
	s.events.Emit(shownEvent(c, form, level))
}

func (s *Presentation) hide(c *components.Cell, form components.Presentation) {
	switch form {
	case components.ShowNothing:
	case components.ShowFull:
		c.Visible = false
		c.SolidSince = 0
		s.cells.fullCount--
		s.stream.CollisionChanged()
		s.events.Emit(fullOf(c).event(components.CellHidden))
	case components.ShowProxy:
		*s.cells.Proxy(c) = components.Proxy{Cell: c.ID}
		s.cells.proxyCount--
		s.events.Emit(proxyOf(c).event(components.ProxyHidden))
	}
}

func shownEvent(c *components.Cell, form components.Presentation, level int32) components.Event {
	if form == components.ShowFull {
		return fullOf(c).event(components.CellShown)
	}
	event := proxyOf(c).event(components.ProxyShown)
	event.Index = level
	return event
}
