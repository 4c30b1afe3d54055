package wire

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/setting"
)

// pinCommands overrule the bands.
var pinCommands = []Description{
	describe(9,
		pin("vp.ForceCellFull CELL", "Pins a cell to Full.", components.ShowFull),
		pin("vp.ForceCellHLOD CELL", "Pins a cell to its proxy.", components.ShowProxy),
		pin("vp.UnforceCell CELL", "Lifts a cell's pin.", components.ShowNothing),
	),
	describe(10, syntax[components.UnforceAll]{
		usage:  "vp.UnforceAll",
		help:   "Lifts every pin, and vp.ShowOnlyCell.",
		fields: noFields[components.UnforceAll],
	}),
	describe(11, syntax[components.ShowOnly]{
		usage:  "vp.ShowOnlyCell CELL",
		help:   "Makes a cell Full and hides the rest.",
		fields: func(l *line, c *components.ShowOnly) { l.cells(&c.Cells) },
	}),
}

// bandCommands change the streaming settings.
var bandCommands = []Description{
	describe(12,
		syntax[components.SetStreaming]{
			usage: "vp.SetFullRange BELOW ABOVE [AROUND]",
			help:  "Sets the Full band, and raises the unload edge if need be.",
			read:  readFullRange,
		},
		syntax[components.SetStreaming]{
			usage: "vp.SetHLODRange BELOW ABOVE [AROUND]",
			help:  "Sets the HLOD band, and raises the unload edge if need be.",
			read:  readHLODRange,
		},
		syntax[components.SetStreaming]{
			usage:  "vp.Set KEY VALUE...",
			help:   "Sets keys of streaming, as in the world file.",
			fields: func(l *line, c *components.SetStreaming) { l.streaming(&c.Streaming) },
		},
	),
}

// diskCommands change the disk model.
var diskCommands = []Description{
	describe(13, syntax[components.SetDisk]{
		usage:  "disk.Set KEY VALUE...",
		help:   "Sets keys of disk, as in the world file.",
		fields: func(l *line, c *components.SetDisk) { l.disk(&c.Disk) },
	}),
	describe(14, syntax[components.FailLoads]{
		usage: "disk.Fail CELL N",
		help:  "Makes a cell's next N full loads fail.",
		fields: func(l *line, c *components.FailLoads) {
			l.cells(&c.Cells)
			l.count(&c.Count)
		},
	}),
}

func pin(usage, help string, to components.Presentation) syntax[components.ForceCells] {
	return syntax[components.ForceCells]{
		usage: usage,
		help:  help,
		fits:  func(c components.ForceCells) bool { return c.To == to },
		fields: func(l *line, c *components.ForceCells) {
			l.cells(&c.Cells)
			c.To = to
		},
	}
}

func readFullRange(a *Arguments) components.Command {
	s := a.state.Streaming
	readBand(a, &s.Full, &s.Unload, s.HysteresisCells)
	return components.SetStreaming{Streaming: s}
}

func readHLODRange(a *Arguments) components.Command {
	s := a.state.Streaming
	readBand(a, &s.HLOD, &s.Unload, 0)
	return components.SetStreaming{Streaming: s}
}

// readBand keeps the unload edge margin cells beyond the band.
func readBand(a *Arguments, band, edge *components.Band, margin int) {
	l := line{in: a}
	l.count(&band.Below)
	l.count(&band.Above)
	edge.Below = max(edge.Below, band.Below+margin)
	edge.Above = max(edge.Above, band.Above+margin)
	if a.More() {
		l.count(&band.Around)
		edge.Around = max(edge.Around, band.Around+margin)
	}
}

func (l *line) streaming(s *components.Streaming) {
	if !l.reading() {
		l.putPairs(setting.Pairs(*s))
		return
	}
	*s = l.in.settings("streaming").Streaming
	l.in.Fail(s.Validate(false)) // The kernel knows if cells have a width, and checks again.
}

func (l *line) disk(d *components.Disk) {
	if !l.reading() {
		l.putPairs(setting.Pairs(*d))
		return
	}
	*d = l.in.settings("disk").Disk
	l.in.Fail(d.Validate())
}

func (l *line) putPairs(pairs []setting.Pair) {
	for _, pair := range pairs {
		l.put(pair.Key)
		l.put(pair.Value)
	}
}

// settings takes pairs of key and value, and lays them over a section of the settings in force.
func (a *Arguments) settings(section string) setting.Open {
	changed := setting.Open{Streaming: a.state.Streaming, Disk: a.state.Disk}
	for {
		key := a.Text()
		value := a.Text()
		a.Fail(changed.SetIn(section, key, value))
		if !a.More() {
			return changed
		}
	}
}
