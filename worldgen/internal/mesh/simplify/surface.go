package simplify

// Surface is what remains of a mesh. It has a look for each position.
type Surface struct {
	Positions [][3]float32
	Looks     []Look
	Indices   []uint32
}

// Surface returns the triangles that remain. Corners at one position share a vertex where they look alike.
func (s *Simplifier) Surface() Surface {
	out := Surface{Indices: make([]uint32, 0, 3*s.live)}
	var previous []uint32 // For each vertex, the one before it at the same position.
	s.lookup = filled(s.lookup, len(s.vertices), none)
	for i := range s.triangles {
		if s.triangles[i].dead() {
			continue
		}
		for slot, v := range s.triangles[i].vertices {
			look, index := &s.faces[i].looks[slot], s.lookup[v]
			for tries := 0; index != none && !out.Looks[index].joins(look); tries++ {
				index = previous[index]
				if tries == crowded {
					index = none
				}
			}
			if index == none {
				index = uint32(len(previous))
				out.Positions, out.Looks = append(out.Positions, s.sources[v]), append(out.Looks, *look)
				previous, s.lookup[v] = append(previous, s.lookup[v]), index
			}
			out.Indices = append(out.Indices, index)
		}
	}
	return out
}
