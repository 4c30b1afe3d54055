package systems

import "github.com/staffa-sim/staffa/components"

// present shows each cell in the best form that is both wanted and ready.
func (s *Sim) present() {
	if !s.stream.unpresented {
		return
	}
	for _, c := range s.cells.active {
		s.show(c, c.presentation(s.ready(c)), c.WantLevel)
	}
	s.stream.unpresented = false
}

func (c *cell) presentation(ready bool) components.Presentation {
	switch {
	case c.Want == components.ShowNothing:
		return components.ShowNothing
	case c.Want == components.ShowFull && ready:
		return components.ShowFull
	case c.proxy.State == resident:
		return components.ShowProxy
	case c.Shown == components.ShowFull && ready:
		return components.ShowFull // Until its proxy comes.
	}
	return components.ShowNothing
}

// show hides the old form before it shows the new, so that no client sees both.
func (s *Sim) show(c *cell, form components.Presentation, level int32) {
	if form != components.ShowProxy {
		level = 0
	}
	if form == c.Shown && level == c.Level {
		return
	}
	switch {
	case c.Shown == components.ShowFull:
		s.events.emit(c.full.event(components.CellHidden))
	case c.Shown == components.ShowProxy && form != c.Shown:
		s.events.emit(c.proxy.event(components.ProxyHidden))
	}
	c.Shown, c.Level, c.SolidSince = form, level, 0
	if form == components.ShowFull {
		c.SolidSince = s.tick
	}
	if form != components.ShowNothing {
		s.events.emit(c.shownEvent())
	}
	s.maps.cells.Get(c.entity).Visible = form == components.ShowFull
	if c.proxy.State == resident {
		*s.maps.proxies.Get(c.proxyEntity) = components.Proxy{Cell: c.id(), Visible: form == components.ShowProxy, Level: level}
	}
	s.stream.stale = true
}

func (c *cell) shownEvent() components.Event {
	if c.Shown == components.ShowFull {
		return c.full.event(components.CellShown)
	}
	event := c.proxy.event(components.ProxyShown)
	event.Index = c.Level
	return event
}
