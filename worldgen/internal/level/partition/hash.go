package partition

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
)

func hashPlacement(h *digest.Hasher, transform *geom.Affine, meshHash uint64) {
	h.Uint(meshHash)
	h.Affine(transform)
}

// hashPart takes the actor's name and not its index, which moves when other cells change.
func hashPart(h *digest.Hasher, a *level.Actor, part *components.Part, meshHash uint64) {
	hashPlacement(h, &part.Transform, meshHash)
	h.String(a.Name)
	h.String(part.Name)
	h.Bool(part.Solid || a.Solid && !a.Substantial()) // As stored hashes have it for an empty.
	h.Bytes(part.Light)
	h.Bytes(part.Extras)
}

func hashCellID(h *digest.Hasher, id components.CellID) {
	h.Uint(uint64(id.X), uint64(id.Y), uint64(id.Z))
}

func (s *scales) finishProxyHash(h *digest.Hasher, cell int32) uint64 {
	for _, standIn := range s.standIns[cell] {
		hashPlacement(h, &standIn.Transform, s.digests.Sum(standIn.Mesh))
	}
	if o := s.proxyOptions(int(cell)); o.Simplify {
		hashCellID(h, s.Level.Cells[cell].ID)
		h.Float(s.grid.Height, s.grid.Width)
		h.Float(o.Ratios...)
		h.Float(o.PixelError, float64(o.TextureSize))
	}
	return h.Sum() | 1
}

// levelHash leaves out the name of the level's own file, which changes nothing in a run.
func (c *cutter) levelHash() uint64 {
	var h digest.Hasher
	h.Float(c.grid.Height, c.grid.Width)
	h.Uint(digest.JSON(c.Level.Containers[1:]), c.PersistentHash)
	for i := range c.Level.Cells {
		cell := &c.Level.Cells[i]
		hashCellID(&h, cell.ID)
		h.Uint(c.Hashes[i].Full, c.Hashes[i].Proxy, uint64(c.Level.CellBytes(cell)), uint64(len(cell.Dependencies)))
		for _, other := range cell.Dependencies {
			h.Int(int(other))
		}
	}
	traits := map[*components.Traits]uint64{}
	for i := range c.Level.Actors {
		a := &c.Level.Actors[i]
		hash, known := traits[a.Traits]
		if !known {
			hash = digest.JSON(a.Traits)
			traits[a.Traits] = hash
		}
		h.Uint(hash, uint64(a.Container))
		if c.homes[i] == severalCells {
			h.Affine(c.actors[i].Transform) // Its pieces have lost it.
		}
	}
	if clips := built.EncodeClips(c.Level.Animated); clips != nil {
		h.Bytes(clips)
	}
	for _, attachment := range c.Level.Attachments {
		h.Uint(uint64(attachment.Actor), uint64(attachment.Parent))
	}
	return h.Sum()
}
