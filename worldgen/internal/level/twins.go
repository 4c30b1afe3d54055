package level

import (
	"bytes"
	"cmp"

	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
)

// compareTwins orders slots of the same shape and place by whatever else differs.
func compareTwins(a, b *slot) int {
	return cmp.Or(bytes.Compare(a.node.Extras, b.node.Extras), bytes.Compare(a.writtenLight(), b.writtenLight()), cmp.Compare(a.finePrint(), b.finePrint()))
}

func (s *slot) writtenLight() []byte {
	if s.light() == nil {
		return nil
	}
	return s.node.WrittenLight()
}

func (s *slot) finePrint() uint64 {
	var h digest.Hasher
	h.Affine(s.transform)
	h.String(s.node.Name)
	h.Bool(s.node.Animated)
	h.Bool(s.node.Skinned)
	if s.shape != nil {
		h.String(s.shape.mesh.Name)
		for i := range s.shape.mesh.Surfaces {
			if material := s.shape.mesh.Surfaces[i].Material; material != nil {
				h.String(material.Name)
				h.Bytes(material.Definition)
			}
		}
	}
	return h.Sum()
}

// hashFamilies hashes each slot with all that is under and over it, in no order. It tells
// exact copies apart, which matters where they are attached to different things.
func (s *stage) hashFamilies() []uint64 {
	hashes := make([]uint64, len(s.slots))
	var h digest.Hasher
	for i := len(s.slots) - 1; i >= 0; i-- {
		one := &s.slots[i]
		h.Uint(hashes[i], one.finePrint())
		h.String(one.path)
		h.Bytes(one.node.Extras)
		h.Bytes(one.writtenLight())
		h.Bool(one.role.Unseen)
		if one.shape != nil {
			h.Uint(one.shape.hash())
		}
		hashes[i] = h.Sum()
		if one.parent >= 0 {
			hashes[one.parent] += hashes[i]
		}
	}
	for i := range s.slots {
		if parent := s.slots[i].parent; parent >= 0 {
			h.Uint(hashes[i], hashes[parent])
			hashes[i] = h.Sum()
		}
	}
	return hashes
}
