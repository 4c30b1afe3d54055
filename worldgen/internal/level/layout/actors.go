package layout

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// The actors are binary, as a million of them in JSON would take seconds to open.
// Version 1 has no flags and no attachments.
const (
	// ActorsMark starts the file in any version.
	ActorsMark   = "staffa actors "
	actorsMagic1 = ActorsMark + "1\n"
	actorsMagic  = ActorsMark + "2\n"
)

// An actor's flags.
const (
	noLook = 1 << iota
	noCollision
	flagLimit
)

func flagsOf(a *components.ActorInfo) (flags byte) {
	if a.NoLook {
		flags |= noLook
	}
	if a.NoCollision {
		flags |= noCollision
	}
	return flags
}

// EncodeActors returns actors.bin, and the traits that it refers to by index.
func EncodeActors(l *components.Level) (data []byte, traits []components.Traits) {
	data = binary.AppendUvarint(append(make([]byte, 0, 96*len(l.Actors)), actorsMagic...), uint64(len(l.Actors)))
	numbers := map[*components.Traits]uint64{}
	for i := range l.Actors {
		a := &l.Actors[i]
		number, known := numbers[a.Traits]
		if !known {
			number = uint64(len(traits))
			numbers[a.Traits], traits = number, append(traits, *a.Traits)
		}
		data = append(binary.AppendUvarint(data, uint64(len(a.Name))), a.Name...)
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(a.Container)), number)
		q := a.Rotation.Widen()
		data = AppendFloats(data, a.Position.X, a.Position.Y, a.Position.Z, q.X, q.Y, q.Z, q.W)
		data = append(data, flagsOf(a))
	}
	members := func(cell *components.CellInfo) {
		for _, actor := range cell.Actors {
			data = binary.AppendUvarint(data, uint64(actor))
		}
	}
	members(&l.Persistent)
	for i := range l.Cells {
		members(&l.Cells[i])
	}
	data = binary.AppendUvarint(data, uint64(len(l.Attachments)))
	for _, tie := range l.Attachments {
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(tie.Actor)), uint64(tie.Parent))
	}
	return data, traits
}

// Level returns the level as the build saw it.
func (d *Contents) Level(read Reader) (*components.Level, error) {
	data, err := read(d.Actors)
	if err != nil {
		return nil, err
	}
	l := d.DecodeLevel(data)
	if l == nil {
		return nil, misfit(ActorsName)
	}
	return l, nil
}

// DecodeLevel returns nil if the data does not fit.
func (d *Contents) DecodeLevel(data []byte) *components.Level {
	const smallestActor = 7 * 8
	data, first := bytes.CutPrefix(data, []byte(actorsMagic1))
	data, current := bytes.CutPrefix(data, []byte(actorsMagic))
	c := &Cursor{data: data, flawed: first == current}
	l := &components.Level{
		Grid: d.Grid, Bounds: d.Bounds, Containers: d.Containers, Assets: d.Assets, FormerNames: d.FormerNames, Hash: uint64(d.ContentHash),
		Actors: make([]components.ActorInfo, c.below(len(data)/smallestActor+1)), Cells: make([]components.CellInfo, len(d.Cells)),
	}
	for i := range l.Actors {
		a := &l.Actors[i]
		a.Name, a.Container = c.text(), int32(c.below(len(d.Containers)))
		traits := c.below(len(d.Traits))
		if c.flawed || i > 0 && a.Name <= l.Actors[i-1].Name {
			return nil
		}
		a.Traits, a.Position, a.Rotation = &d.Traits[traits], c.Vec(), geom.Quat{X: c.float(), Y: c.float(), Z: c.float(), W: c.float()}.Narrow()
		if current {
			flags := c.below(flagLimit)
			a.NoLook, a.NoCollision = flags&noLook != 0, flags&noCollision != 0
		}
	}
	packNames(l.Actors)
	l.Persistent = c.members(&d.Persistent, len(l.Actors))
	for i := range d.Cells {
		l.Cells[i] = c.members(&d.Cells[i], len(l.Actors))
	}
	if current {
		l.Attachments = c.attachments(len(l.Actors))
	}
	if c.flawed || len(c.data) > 0 {
		return nil
	}
	return l
}

func (c *Cursor) attachments(actors int) (ties []components.Attachment) {
	for i := range c.below(min(actors, len(c.data)) + 1) {
		ties = append(ties, components.Attachment{Actor: int32(c.below(actors)), Parent: int32(c.below(actors))})
		c.flawed = c.flawed || i > 0 && ties[i].Actor <= ties[i-1].Actor
	}
	c.flawed = c.flawed || len(ties) > 0 && loops(ties, actors)
	return ties
}

// loops reports whether some actor hangs from itself.
func loops(ties []components.Attachment, actors int) bool {
	parents, reachedFrom := slices.Repeat([]int32{-1}, actors), make([]int, actors)
	for _, tie := range ties {
		parents[tie.Actor] = tie.Parent
	}
	for start, tie := range ties {
		i := tie.Actor
		for ; i >= 0 && reachedFrom[i] == 0; i = parents[i] {
			reachedFrom[i] = start + 1
		}
		if i >= 0 && reachedFrom[i] == start+1 {
			return true
		}
	}
	return false
}

// packNames puts all names in one allocation, as they stay in memory whatever is loaded.
func packNames(actors []components.ActorInfo) {
	names := make([]string, len(actors))
	for i := range actors {
		names[i] = actors[i].Name
	}
	packed := strings.Join(names, "")
	for i, name := range names {
		actors[i].Name, packed = packed[:len(name)], packed[len(name):]
	}
}

func (c *Cursor) members(cell *Cell, actors int) components.CellInfo {
	info := cell.CellInfo
	c.flawed = c.flawed || cell.Actors > len(c.data)
	if !c.flawed && cell.Actors > 0 {
		info.Actors = make([]int32, cell.Actors)
		for i := range info.Actors {
			info.Actors[i] = int32(c.below(actors))
		}
	}
	return info
}
