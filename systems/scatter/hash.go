package scatter

import (
	"math"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/draw"
)

// Hash covers the logical state, every bit of every transform included. It
// reads only the instances that have changed since it was last called.
func (s *Layers) Hash() uint64 {
	hash := s.hashTiles()
	for i := range s.bans.all {
		hash = draw.Key(hash, s.bans.all[i].hash)
	}
	for _, l := range s.layers {
		hash = draw.Key(hash, l.key, l.removed.hash)
	}
	for _, orphan := range s.orphans {
		hash = draw.Key(hash, draw.Name(orphan.Layer))
		for _, tile := range orphan.Tiles {
			hash = draw.Key(hash, hashTile(tile))
		}
		for _, tile := range orphan.OnFloors {
			hash = draw.Key(hash, hashTile(tile.Tile), uint64(tile.Floor))
		}
	}
	hash = hashCells(hash, s.shownCells[1:])
	for _, g := range s.groups {
		hash = draw.Key(hash, g.hashPass())
	}
	return hash
}

func (s *Layers) hashTiles() (hash uint64) {
	for _, l := range s.layers {
		for c, p := range l.patches {
			if !p.hashed {
				p.hash = s.placer.hashBatches(p)
				p.hashed = true
			}
			hash = draw.Key(hash, l.key, hashTile(c.at), p.hash, uint64(math.Float32bits(p.opacity)))
		}
	}
	return hash
}

func (s *placer) hashBatches(p *patch) uint64 {
	pair := func(a, b float32) uint64 { return uint64(math.Float32bits(a))<<32 | uint64(math.Float32bits(b)) }
	hash := draw.Key(math.Float64bits(s.batch(p.batches[0]).Origin.Z))
	for b := range s.batchesOf(p) {
		hash = draw.Key(hash, uint64(b.kind()))
		for slot, in := range b.Instances {
			place := draw.Mix(pair(in.Offset[0], in.Offset[1])) + pair(in.Offset[2], in.Scale)
			turn := draw.Mix(pair(in.Rotation[0], in.Rotation[1])) + pair(in.Rotation[2], in.Rotation[3])
			hash = draw.Mix(hash + draw.Mix(draw.Mix(place)+turn) + uint64(b.Spots[slot]))
		}
		for _, v := range b.Variations {
			hash = draw.Key(hash, pair(v.Stretch, v.Tint[0]), pair(v.Tint[1], v.Tint[2]))
		}
	}
	return hash
}

func (g *group) hashPass() uint64 {
	hash := draw.Key(uint64(g.passes), bit(g.forced), bit(g.inFlight))
	hash = hashCells(hash, g.cells)
	for _, center := range g.centers {
		hash = draw.Key(hash, hashTile(center))
	}
	for c := range g.all {
		if c.queued || !c.stale.Empty() {
			hash = draw.Key(hash, hashTile(c.at), bit(c.queued), draw.Key(c.todo[:]...), draw.Key(c.stale[:]...))
		}
	}
	return hash
}

func hashTile(t hexa.Tile) uint64 { return draw.Key(uint64(t.Q), uint64(t.R)) }

func hashCells(hash uint64, cells []int32) uint64 {
	for _, cell := range cells {
		hash = draw.Key(hash, uint64(cell))
	}
	return hash
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}
