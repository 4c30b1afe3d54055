package built

import (
	"bytes"
	"encoding/binary"
	"sync"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// FloorsName is the file of the guard's floor maps. After its first line it has, for each cell, the
// hash of what the map was made from, the length of the map, and the map.
const FloorsName = "floors.bin"

const (
	floorsMagic = "staffa floors 2\n"
	// wallessMagic starts the first version, whose maps have no walls and no bounds. They are not used.
	wallessMagic = "staffa floors 1\n"
)

// StoredMap is a cell's floor map, encoded.
type StoredMap struct {
	Input uint64
	Data  []byte
}

// EncodeMap gives a map's step, its actors' bounds, the count of its bricks, each one's way from the one before, and then their bits.
func EncodeMap(m *components.FloorMap) []byte {
	data := appendBounds(AppendFloats(nil, m.Step), m.Actors)
	data = appendCounts(data, len(m.Bricks))
	var last components.CellID
	for _, b := range m.Bricks {
		for _, step := range [3]int32{b.At.X - last.X, b.At.Y - last.Y, b.At.Z - last.Z} {
			data = binary.AppendVarint(data, int64(step))
		}
		last = b.At
	}
	for _, b := range m.Bricks {
		data = binary.LittleEndian.AppendUint64(data, b.Bits)
	}
	return data
}

// decodeMap reads as many whole bricks as there are. The file's sum has been checked.
func decodeMap(data []byte) *components.FloorMap {
	c := Cursor{data: data}
	m := &components.FloorMap{Step: c.float(), Bounds: geom.EmptyBox()}
	m.Actors = c.bounds()
	for _, box := range m.Actors {
		m.Bounds = m.Bounds.Union(box)
	}
	m.Bricks = make([]components.Brick, c.below(len(c.data)))
	var at components.CellID
	for i := range m.Bricks {
		for _, axis := range [3]*int32{&at.X, &at.Y, &at.Z} {
			*axis += int32(c.signed())
		}
		m.Bricks[i].At = at
	}
	m.Bricks = m.Bricks[:min(len(m.Bricks), len(c.data)/8)]
	for i := range m.Bricks {
		m.Bricks[i].Bits = binary.LittleEndian.Uint64(c.data[8*i:])
	}
	return m
}

// appendBounds gives a count, and for each box 0 if it is empty, or else 1, its low
// corner's way from the one before, and its size. Those are whole steps of their grid.
func appendBounds(data []byte, boxes []geom.Box) []byte {
	data = appendCounts(data, len(boxes))
	var last geom.Vec3
	for _, box := range boxes {
		if box.Empty() {
			data = appendCounts(data, 0)
			continue
		}
		data = appendCounts(data, 1)
		for _, v := range [2]geom.Vec3{box.Min.Sub(last), box.Size()} {
			for _, metres := range [3]float64{v.X, v.Y, v.Z} {
				data = binary.AppendVarint(data, int64(metres*floor.BoundsPerMetre))
			}
		}
		last = box.Min
	}
	return data
}

func (c *Cursor) bounds() []geom.Box {
	way := func() geom.Vec3 {
		steps := geom.Vec3{X: float64(c.signed()), Y: float64(c.signed()), Z: float64(c.signed())}
		return steps.Scale(1.0 / floor.BoundsPerMetre)
	}
	boxes := make([]geom.Box, c.below(len(c.data)))
	var low geom.Vec3
	for i := range boxes {
		if c.below(2) == 0 {
			boxes[i] = geom.EmptyBox()
			continue
		}
		low = low.Add(way())
		boxes[i] = geom.Box{Min: low, Max: low.Add(way())}
	}
	return boxes
}

func (c *Cursor) signed() int64 {
	value, size := binary.Varint(c.data)
	c.data = c.data[max(size, 0):]
	return value
}

// EncodeFloors returns floors.bin.
func EncodeFloors(maps []StoredMap) []byte {
	data := []byte(floorsMagic)
	for _, m := range maps {
		data = binary.LittleEndian.AppendUint64(data, m.Input)
		data = appendCounts(data, len(m.Data))
		data = append(data, m.Data...)
	}
	return data
}

// StoredMaps reads floors.bin, or returns nil if the folder has no maps that are of use.
func (f *Folder) StoredMaps() (maps []StoredMap, err error) {
	if f.Floors.Path == "" {
		return nil, nil
	}
	data, err := f.Read(f.Floors)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(data, []byte(wallessMagic)) {
		return nil, nil
	}
	data, marked := bytes.CutPrefix(data, []byte(floorsMagic))
	c := Cursor{data: data, flawed: !marked}
	for len(c.data) > 8 && !c.flawed {
		input := binary.LittleEndian.Uint64(c.data)
		c.data = c.data[8:]
		size := min(c.below(len(c.data)), len(c.data))
		maps = append(maps, StoredMap{input, c.data[:size]})
		c.data = c.data[size:]
	}
	if c.flawed || len(c.data) > 0 || len(maps) != len(f.Cells) {
		return nil, f.Mismatch(FloorsName)
	}
	return maps, nil
}

// FloorMap returns a [components.World.FloorMap] that decodes each map when it is first asked for.
// An older folder gets none even if its geometry is opened, so that a recording made without that replays alike.
func (f *Folder) FloorMap() (func(cell int) *components.FloorMap, error) {
	stored, err := f.StoredMaps()
	if stored == nil {
		return floor.Unmapped, err
	}
	maps := make([]func() *components.FloorMap, len(stored))
	for i := range stored {
		maps[i] = sync.OnceValue(func() *components.FloorMap { return decodeMap(stored[i].Data) })
	}
	return func(cell int) *components.FloorMap { return maps[cell]() }, nil
}
