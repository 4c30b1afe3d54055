package built

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/packing"
)

// The actors are binary, as a million of them in JSON would take seconds to open.
// Version 1 has no flags and no attachments. Before version 3 each actor's place follows its name, and packs worse.
const (
	// ActorsMark starts the file in any version.
	ActorsMark   = "staffa actors "
	actorsMagic1 = ActorsMark + "1\n"
	actorsMagic2 = ActorsMark + "2\n"
	actorsMagic  = ActorsMark + "3\n"
)

// The bytes of a position and of a rotation.
const positionBytes, rotationBytes = 3 * 8, 4 * 4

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

// EncodeActors returns actors.bin, where it has numbers, and the traits that it refers to by index.
func EncodeActors(l *components.Level) (data []byte, arrays []packing.Array, traits []components.Traits) {
	data = append(make([]byte, 0, 64*len(l.Actors)), actorsMagic...)
	data = appendCounts(data, len(l.Actors))
	arrays = append(arrays, packing.Array{Offset: len(data), Length: positionBytes * len(l.Actors), Columns: 6, Size: 4, Unordered: true})
	for i := range l.Actors {
		at := &l.Actors[i].Position
		data = AppendFloats(data, at.X, at.Y, at.Z)
	}
	arrays = append(arrays, packing.Array{Offset: len(data), Length: rotationBytes * len(l.Actors), Columns: 4, Size: 4, Unordered: true})
	for i := range l.Actors {
		q := l.Actors[i].Rotation.Widen()
		for _, number := range [4]float64{q.X, q.Y, q.Z, q.W} {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(number)))
		}
	}
	numbers := map[*components.Traits]int{}
	for i := range l.Actors {
		a := &l.Actors[i]
		number, known := numbers[a.Traits]
		if !known {
			number = len(traits)
			numbers[a.Traits] = number
			traits = append(traits, *a.Traits)
		}
		data = appendCounts(data, len(a.Name))
		data = append(data, a.Name...)
		data = appendCounts(data, int(a.Container), number)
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
	for _, attachment := range l.Attachments {
		data = appendCounts(data, int(attachment.Actor), int(attachment.Parent))
	}
	return data, arrays, traits
}

// Level returns the level as the build saw it.
func (f *Folder) Level() (*components.Level, error) {
	data, err := f.Read(f.Actors)
	if err != nil {
		return nil, err
	}
	l := f.decodeLevel(data)
	if l == nil {
		return nil, f.Mismatch(ActorsName)
	}
	return l, f.readClips(l)
}

// decodeLevel returns nil if the data does not fit.
func (f *Folder) decodeLevel(data []byte) *components.Level {
	const smallestActor = positionBytes + rotationBytes
	version := 1 + slices.IndexFunc([]string{actorsMagic1, actorsMagic2, actorsMagic}, func(magic string) bool {
		return bytes.HasPrefix(data, []byte(magic))
	})
	if version == 0 {
		return nil
	}
	c := &Cursor{data: data[len(actorsMagic):]}
	l := &components.Level{
		Grid:        f.Grid,
		Bounds:      f.Bounds,
		Containers:  f.Containers,
		Assets:      f.Assets,
		FormerNames: f.FormerNames,
		Hash:        uint64(f.ContentHash),
		Actors:      make([]components.ActorInfo, c.below(len(data)/smallestActor+1)),
		Cells:       make([]components.CellInfo, len(f.Cells)),
	}
	if version >= 3 {
		c.places(l.Actors)
	}
	for i := range l.Actors {
		a := &l.Actors[i]
		a.Name = c.text()
		a.Container = int32(c.below(len(f.Containers)))
		traits := c.below(len(f.Traits))
		if c.flawed || i > 0 && a.Name <= l.Actors[i-1].Name {
			return nil
		}
		a.Traits = &f.Traits[traits]
		if version < 3 {
			a.Position = c.Vec()
			a.Rotation = geom.Quat{X: c.float(), Y: c.float(), Z: c.float(), W: c.float()}.Narrow()
		}
		if version >= 2 {
			flags := c.below(flagLimit)
			a.NoLook, a.NoCollision = flags&noLook != 0, flags&noCollision != 0
		}
	}
	packNames(l.Actors)
	l.Persistent = c.members(&f.Persistent, len(l.Actors))
	for i := range f.Cells {
		l.Cells[i] = c.members(&f.Cells[i], len(l.Actors))
	}
	if version >= 2 {
		l.Attachments = c.attachments(len(l.Actors))
	}
	if c.flawed || len(c.data) > 0 {
		return nil
	}
	return l
}

func (c *Cursor) places(actors []components.ActorInfo) {
	for i := range actors {
		actors[i].Position = c.Vec()
	}
	for i := range actors {
		actors[i].Rotation = geom.Quat{X: c.single(), Y: c.single(), Z: c.single(), W: c.single()}.Narrow()
	}
}

func (c *Cursor) attachments(actors int) (attachments []components.Attachment) {
	for i := range c.below(min(actors, len(c.data)) + 1) {
		actor := int32(c.below(actors))
		parent := int32(c.below(actors))
		attachments = append(attachments, components.Attachment{Actor: actor, Parent: parent})
		c.flawed = c.flawed || i > 0 && attachments[i].Actor <= attachments[i-1].Actor
	}
	c.flawed = c.flawed || len(attachments) > 0 && loops(attachments, actors)
	return attachments
}

// loops reports whether some actor hangs from itself.
func loops(attachments []components.Attachment, actors int) bool {
	parents := slices.Repeat([]int32{-1}, actors)
	reachedFrom := make([]int, actors)
	for _, attachment := range attachments {
		parents[attachment.Actor] = attachment.Parent
	}
	for start, attachment := range attachments {
		i := attachment.Actor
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
		actors[i].Name = packed[:len(name)]
		packed = packed[len(name):]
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
