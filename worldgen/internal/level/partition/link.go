package partition

import (
	"fmt"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
)

// linker resolves the names in depends_on.
type linker struct {
	*cutter
	needs   map[*level.Profile][]int32 // The cells that actors of a profile need. A profile has one container.
	byLabel map[label][]int32
}

// label is the name of a node within a container.
type label struct {
	container int32
	name      string
}

// link works out which cells need which, and warns of attached actors that can part.
func (c *cutter) link() error {
	l := linker{cutter: c, needs: map[*level.Profile][]int32{}}
	type link struct {
		cell    int32
		profile *level.Profile
	}
	linked := map[link]bool{}
	for i := range int32(len(c.actors)) {
		a := &c.actors[i]
		c.checkAttachment(i)
		if len(a.DependsOn) == 0 {
			continue
		}
		needs := l.cellsNeededBy(a)
		for _, cell := range c.cellsOf(i) {
			if cell == components.Persistent && len(needs) > 0 {
				c.warn(PersistentDependency, a, "is persistent and depends on an actor that streams, which it cannot keep loaded; set exclude: true on that actor")
			} else if cell != components.Persistent && !linked[link{cell, a.Profile}] {
				linked[link{cell, a.Profile}] = true
				c.Level.Cells[cell].Dependencies = append(c.Level.Cells[cell].Dependencies, needs...)
			}
		}
	}
	for i := range c.Level.Cells {
		cell := &c.Level.Cells[i]
		cell.Dependencies = sortedSet(slices.DeleteFunc(cell.Dependencies, func(other int32) bool { return other == int32(i) }))
	}
	return nil
}

// sortedSet sorts in place. It gives nil for none.
func sortedSet(indices []int32) []int32 {
	if len(indices) == 0 {
		return nil
	}
	slices.Sort(indices)
	return slices.Clip(slices.Compact(indices))
}

func (c *cutter) checkAttachment(i int32) {
	a := &c.actors[i]
	if a.Parent < 0 || a.Root >= 0 || a.Tied() || a.Undrawn() != nil && !a.Collides || c.homes[a.Parent] == components.Persistent {
		return
	}
	if c.isAnimated(i) {
		return // It streams by its travel, and its pose needs no parent.
	}
	parents := c.cellsOf(a.Parent)
	if !slices.ContainsFunc(c.cellsOf(i), func(cell int32) bool { return slices.Contains(parents, cell) }) {
		c.warn(AttachedAcrossCells, a, fmt.Sprintf("is attached to %s, in cell %s, and may be there without it; name that in depends_on if it matters",
			c.actors[a.Parent].Name, c.Level.Cells[parents[0]].ID))
	}
}

func (l *linker) cellsNeededBy(a *level.Actor) []int32 {
	cells, known := l.needs[a.Profile]
	if known {
		return cells
	}
	for _, name := range a.DependsOn {
		targets := l.find(a.Container, name)
		if len(targets) == 0 {
			l.warn(UnknownDependency, a, fmt.Sprintf("depends on %q, and no actor has that name; correct depends_on", name))
		}
		for _, target := range targets {
			if l.homes[target] != components.Persistent {
				cells = append(cells, l.cellsOf(target)...)
			}
		}
	}
	l.needs[a.Profile] = sortedSet(cells)
	return l.needs[a.Profile]
}

// find takes a name for an id, or else for a node's name or path: within a
// container first, and then within those that hold it.
func (l *linker) find(container int32, name string) []int32 {
	for ; container >= 0; container = l.Level.Containers[container].Parent {
		id := name
		if outer := l.Level.Containers[container].Name; outer != "" {
			id = outer + "/" + name
		}
		if i, found := l.Level.FindActor(id); found {
			return []int32{int32(i)}
		}
		if namesakes := l.labels()[label{container, name}]; namesakes != nil {
			return namesakes
		}
	}
	return nil
}

func (l *linker) labels() map[label][]int32 {
	if l.byLabel != nil {
		return l.byLabel
	}
	l.byLabel = map[label][]int32{}
	for i := range l.actors {
		a := &l.actors[i]
		path := a.Path()
		for _, name := range slices.Compact([]string{path, path[strings.LastIndexByte(path, '/')+1:]}) {
			key := label{a.Container, name}
			l.byLabel[key] = append(l.byLabel[key], int32(i))
		}
	}
	return l.byLabel
}
