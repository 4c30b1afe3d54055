package streaming

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
)

// Saved is streaming's part of a save.
type Saved struct {
	Stream SavedStream       `json:"stream"`
	Cells  []savedCell       `json:"cells,omitempty"`
	Loads  []savedLoad       `json:"flights,omitempty"`
	Wants  []components.Want `json:"wants,omitempty"`
	Timed  []savedTiming     `json:"timed,omitempty"`
}

type savedCell struct {
	ID         components.CellID       `json:"id"`
	Full       components.PackageState `json:"full,omitzero"`
	Proxy      components.PackageState `json:"proxy,omitzero"`
	Want       components.Presentation `json:"want,omitzero"`
	WantLevel  int32                   `json:"want_level,omitzero"`
	DemotedBy  string                  `json:"demoted_by,omitzero"`
	Forced     components.Presentation `json:"forced,omitzero"`
	Shown      components.Presentation `json:"shown,omitzero"`
	Level      int32                   `json:"level,omitzero"`
	SolidSince int64                   `json:"solid_since,omitzero"`
	FailNext   int                     `json:"fail_next,omitzero"`
}

type savedLoad struct {
	components.Package
	Progress
}

type savedTiming struct {
	Package components.Package `json:"package"`
	Ticks   int64              `json:"ticks"`
	Fails   bool               `json:"fails,omitzero"`
}

// Save leaves out the cells that have never been touched.
func (g *Group) Save() Saved {
	saved := Saved{Stream: g.stream.SavedStream, Wants: g.wantsByName()}
	for c := range g.cells.All() {
		if cell := g.saveCell(c); cell != (savedCell{ID: c.ID}) {
			saved.Cells = append(saved.Cells, cell)
		}
	}
	for _, l := range g.disk.loads {
		saved.Loads = append(saved.Loads, savedLoad{g.cells.packageOf(l.packageID).name(), l.Progress})
	}
	if len(g.disk.timed) == 0 {
		return saved
	}
	for p := range g.cells.packages {
		if timed, ok := g.disk.timed[p.name()]; ok {
			saved.Timed = append(saved.Timed, savedTiming(timed))
		}
	}
	return saved
}

func (g *Group) saveCell(c *components.Cell) savedCell {
	form, level := g.cells.Shown(c)
	return savedCell{
		ID: c.ID, Full: c.Full, Proxy: c.Proxy,
		Want: c.Want, WantLevel: c.WantLevel, DemotedBy: c.DemotedBy, Forced: c.Forced,
		Shown: form, Level: level, SolidSince: c.SolidSince, FailNext: c.FailNext,
	}
}

// ForHash clears the times that a recording gives its loads, so that a game and its replay hash alike.
func (s *Saved) ForHash() {
	s.Timed = nil
	for i := range s.Loads {
		s.Loads[i].Timing = Timing{}
	}
}

// RestoreCells is for a save of this very level. It goes through the ordinary loads, so that the Loader and the count of bytes follow.
func (g *Group) RestoreCells(saved *Saved) {
	presentation := NewPresentation(g.store)
	for _, cell := range saved.Cells {
		g.restoreCell(cell, presentation)
	}
	for _, l := range saved.Loads {
		id := packageID{g.cells.Find(l.Cell).Entity, l.Proxy}
		g.disk.loads = append(g.disk.loads, load{id, l.Progress})
	}
	if g.stream.Failures > 0 {
		presentation.Step() // What needs a bad package must not show.
	}
	for _, timed := range saved.Timed {
		g.disk.timed[timed.Package] = components.TimeLoad(timed)
	}
	g.stream.SavedStream = saved.Stream
}

func (g *Group) restoreCell(saved savedCell, presentation *Presentation) {
	e := g.cells.FindOrAdd(saved.ID).Entity
	fullIsGood := g.restorePackage(packageID{e, false}, saved.Full)
	proxyIsGood := g.restorePackage(packageID{e, true}, saved.Proxy)

	c := g.cells.Get(e)
	if fullIsGood && proxyIsGood {
		presentation.show(c, saved.Shown, saved.Level)
	}
	c.Want = saved.Want
	c.WantLevel = saved.WantLevel
	c.DemotedBy = saved.DemotedBy
	c.Forced = saved.Forced
	c.SolidSince = saved.SolidSince
	c.FailNext = saved.FailNext
	g.cells.Activate(c)
}

// restorePackage reports false if the real package has gone bad since the save. It is then retried like any failed load.
func (g *Group) restorePackage(id packageID, saved components.PackageState) bool {
	if saved.State == components.PackageLoading {
		g.begin(g.cells.packageOf(id))
	}
	if saved.State == components.PackageResident {
		g.loadAtOnce(id)
		if g.cells.packageOf(id).State != components.PackageResident {
			return false
		}
	}
	*g.cells.packageOf(id).PackageState = saved
	return true
}

// RestoreSettings restores what fits any level: the wants, and the disk unless that is nil.
func (g *Group) RestoreSettings(saved *Saved, disk *components.Disk) {
	if disk != nil {
		g.disk.model = *disk
	}
	for _, want := range saved.Wants {
		ecs.NewMap[components.Want](g.store).New(want)
	}
	g.stream.CellsChanged()
	g.stream.CollisionChanged()
}

// UpdateSoon has the next tick update.
func (g *Group) UpdateSoon() { g.stream.UpdateNow = true }
