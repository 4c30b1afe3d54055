package draco

// Edgebreaker (Rossignac, 1999) names each triangle for how it meets those that are left.
// We replay the names backwards, and so grow the surface from its open edges (Isenburg and
// Snoeyink, "Spirale Reversi", 2001). A gate is the corner across from the edge that grows next.
const (
	opClose = iota // C: fills the gap round a vertex.
	opJoin         // S: joins two gates.
	opLeft         // L and R: add a vertex.
	opRight
	opBegin // E: a triangle on its own.
)

// opSource has either plain bits, or a list for each valence from 2 to 7 of the vertex at the gate.
type opSource struct {
	bits     bitReader
	contexts [][]int32 // The next one is last.
}

func (o *opSource) readContexts(s *stream, ops int) {
	o.contexts = make([][]int32, 6)
	for i := range o.contexts {
		count := s.count()
		ops -= count
		if ops < 0 {
			s.fail("there are more symbols than triangles")
		}
		o.contexts[i] = allocate[int32](s, count)
		s.symbols(o.contexts[i], 1)
	}
}

// next returns none if it has run out.
func (o *opSource) next(g *grower) int32 {
	if o.contexts == nil {
		op := o.bits.read(1)
		if op != opClose {
			op += o.bits.read(2)
		}
		if o.bits.bytesRead() > len(o.bits.data) {
			return none
		}
		return int32(op)
	}
	if len(g.gates) == 0 {
		return opBegin
	}
	valence := g.vertices[g.vertex[next(g.gates[len(g.gates)-1])]].valence
	list := &o.contexts[min(max(valence, 2), 7)-2]
	if len(*list) == 0 {
		return none
	}
	return pop(list)
}
