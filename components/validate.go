package components

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

const (
	minCellSize = 0.01
	// maxCellIndex reaches MaxCoordinate with the smallest cells, and keeps sums of indices from overflowing.
	maxCellIndex = 1 << 30
	maxBytes     = 1 << 53
)

// Validate returns an error for the first part of the world that cannot work.
// It takes time in step with the level. A kernel validates its Field too.
func (w *World) Validate() error {
	if w.Level == nil {
		return errors.New("the world has no Level; use worldgen.Open, or give it an empty one")
	}
	return cmp.Or(
		within("tick_rate", w.TickRate, 1, 1000),
		w.Mode.validate(),
		w.Level.Grid.validate(),
		w.Streaming.Validate(w.Level.Grid.Width > 0),
		w.Disk.Validate(),
		w.LoadTimes.validate(),
		w.Body.Validate(),
		within("pawn.start", w.Start.X, -MaxCoordinate, MaxCoordinate),
		within("pawn.start", w.Start.Y, -MaxCoordinate, MaxCoordinate),
		within("pawn.start", w.Start.Z, -MaxCoordinate, MaxCoordinate),
		w.Level.validate(),
		w.Downloads.validate(w.Level),
		w.Floors.validate(w.Level),
	)
}

func (m Mode) validate() error {
	if m != Packages && m != Visibility {
		return &SettingError{"partition.mode", fmt.Sprintf("is %q; set it to %s or %s", m, Packages, Visibility)}
	}
	return nil
}

func (g Grid) validate() error {
	err := within("partition.cell_height", g.Height, minCellSize, MaxCoordinate)
	if g.Width != 0 {
		err = cmp.Or(err, within("partition.cell_width", g.Width, minCellSize, MaxCoordinate))
	}
	return err
}

// misfit is a field of a hand-made level that cannot work.
func misfit(field, format string, args ...any) error {
	return errors.New(field + " " + fmt.Sprintf(format, args...))
}

func checkSize(field string, bytes int64) error {
	if bytes < 0 || bytes > maxBytes {
		return misfit(field, "is %d; give a size in bytes", bytes)
	}
	return nil
}

// checkIndices refuses an index that is not one of a list's.
func checkIndices(field, list string, length int, indices ...int32) error {
	for _, i := range indices {
		if i < 0 || int(i) >= length {
			return misfit(field, "has the index %d; keep it within the %d of Level.%s", i, length, list)
		}
	}
	return nil
}

// validateEach puts an item's place before the field that its error names.
func validateEach(list string, length int, validate func(i int) error) error {
	for i := range length {
		if err := validate(i); err != nil {
			return fmt.Errorf("%s[%d].%w", list, i, err)
		}
	}
	return nil
}

func (l *Level) validate() error {
	for i, size := range l.Assets {
		if size < 0 || size > maxBytes {
			return fmt.Errorf("Level.Assets[%d] is %d; give its size in bytes", i, size)
		}
	}
	if err := l.validateContents(&l.Persistent); err != nil {
		return fmt.Errorf("Level.Persistent.%w", err)
	}
	return cmp.Or(
		l.validateContainers(),
		validateEach("Level.Actors", len(l.Actors), l.validateActor),
		validateEach("Level.Cells", len(l.Cells), l.validateCell),
		l.validateAttachments(),
		validateEach("Level.Animated", len(l.Animated), l.validateAnimated),
	)
}

// maxAttached is how deep attachments may nest. A cycle is deeper.
const maxAttached = 1000

func (l *Level) validateAttachments() error {
	parents := make(map[int32]int32, len(l.Attachments))
	for _, a := range l.Attachments {
		parents[a.Actor] = a.Parent
	}
	return validateEach("Level.Attachments", len(l.Attachments), func(i int) error {
		a, depth := l.Attachments[i], 0
		for above, more := a.Parent, true; more && depth <= maxAttached; depth++ {
			above, more = parents[above]
		}
		switch {
		case i > 0 && l.Attachments[i-1].Actor >= a.Actor:
			return misfit("Actor", "%d follows %d; sort the attachments by actor, and list each once", a.Actor, l.Attachments[i-1].Actor)
		case depth > maxAttached:
			return misfit("Parent", "leads round in a circle, or over %d actors up; attach it to one that is nearer the top", maxAttached)
		}
		return cmp.Or(checkIndices("Actor", "Actors", len(l.Actors), a.Actor), checkIndices("Parent", "Actors", len(l.Actors), a.Parent))
	})
}

func (l *Level) validateContainers() error {
	if len(l.Containers) == 0 {
		return errors.New("Level.Containers is empty; start it with the main world, which has no name")
	}
	names, uuids := map[string]bool{}, map[string]bool{}
	return validateEach("Level.Containers", len(l.Containers), func(i int) error {
		c := &l.Containers[i]
		switch {
		case (i == 0) != (c.Name == "") || names[c.Name]:
			return misfit("Name", "is %q; give the main world none, and each other container its own", c.Name)
		case uuids[c.UUID]:
			return misfit("UUID", "is %q, like an earlier one; give each container its own", c.UUID)
		case i > 0 && (c.Parent < 0 || int(c.Parent) >= i):
			return misfit("Parent", "is %d; list a parent before its children", c.Parent)
		}
		names[c.Name], uuids[c.UUID] = true, true
		return nil
	})
}

func (l *Level) validateActor(i int) error {
	actor := &l.Actors[i]
	if err := checkIndices("Container", "Containers", len(l.Containers), actor.Container); err != nil {
		return err
	}
	container := l.Containers[actor.Container].Name
	local, inContainer := strings.CutPrefix(actor.Name, container)
	switch {
	case actor.Traits == nil:
		return misfit("Traits", "is nil; point it at some, even empty ones")
	case !actor.Position.Finite():
		return misfit("Position", "is %v; use finite numbers", actor.Position)
	case i > 0 && l.Actors[i-1].Name >= actor.Name:
		return misfit("Name", "%q follows %q; sort the actors by name, and give each its own", actor.Name, l.Actors[i-1].Name)
	case container != "" && (!inContainer || !strings.HasPrefix(local, "/")):
		return misfit("Name", "%q lacks its container's; start it with %q", actor.Name, container+"/")
	}
	return nil
}

func (l *Level) validateCell(i int) error {
	cell := &l.Cells[i]
	switch id := cell.ID; {
	case max(id.X, id.Y, id.Z) > maxCellIndex || min(id.X, id.Y, id.Z) < -maxCellIndex || l.Grid.Width == 0 && (id.X != 0 || id.Y != 0):
		return misfit("ID", "is %v, which is off the grid; take it from Grid.CellAt", id)
	case i > 0 && l.Cells[i-1].ID.Compare(id) >= 0:
		return misfit("ID", "%v follows %v; sort the cells with CellID.Compare, and list each once", id, l.Cells[i-1].ID)
	}
	return l.validateContents(cell)
}

func (l *Level) validateContents(cell *CellInfo) error {
	return cmp.Or(
		cell.validateSpan(),
		checkSize("Bytes", cell.Bytes),
		checkSize("ProxyBytes", cell.ProxyBytes),
		checkIndices("Actors", "Actors", len(l.Actors), cell.Actors...),
		checkIndices("Assets", "Assets", len(l.Assets), cell.Assets...),
		checkIndices("ProxyAssets", "Assets", len(l.Assets), cell.ProxyAssets...),
		checkIndices("Dependencies", "Cells", len(l.Cells), cell.Dependencies...),
	)
}

func (f *Floors) validate(level *Level) error {
	switch {
	case f == nil:
		return nil
	case f.Scene == nil:
		return errors.New("Floors.Scene is nil; make one with geom.NewScene, or leave Floors nil")
	case len(f.Owners) != len(f.Scene.Placements()):
		return fmt.Errorf("Floors.Owners has %d entries; give one for each of the scene's %d placements", len(f.Owners), len(f.Scene.Placements()))
	}
	for i, owner := range f.Owners {
		// This runs for every kernel, and a soak starts thousands.
		hasCell := owner.Cell == Persistent || uint(owner.Cell) < uint(len(level.Cells))
		if uint(owner.Actor) < uint(len(level.Actors)) && hasCell {
			continue
		}
		return fmt.Errorf("Floors.Owners[%d].%w", i, cmp.Or(
			checkIndices("Actor", "Actors", len(level.Actors), owner.Actor),
			checkIndices("Cell", "Cells", len(level.Cells), owner.Cell),
		))
	}
	return nil
}
