//go:build !noasm

package noise

// cellTable holds, at i<<8|j, the gradients of all eight vertices that can count
// in the cell (i, j), four bits each. AVX2 has no quick way to hash with a
// 256-byte table, so it spends 256 KiB to need one load a sample.
// _generate/avx2.go reads this format.
type cellTable = [period * period]uint32

// cellVertices is the order of the vertices in an entry, from its low bits up.
var cellVertices = [8]struct{ i, j int }{{0, 0}, {1, 1}, {0, 2}, {-1, 1}, {2, 0}, {1, -1}, {1, 0}, {0, 1}}

func newCellTable(l *lattice) *cellTable {
	// The vertices lie in four columns, and within a column hashes are
	// consecutive. So one hash decides all that a column adds to an entry.
	var columns [4][period]uint32
	for place, v := range cellVertices {
		for hash := range period {
			columns[v.i+1][hash] |= gradientCode(l.gradient[uint8(hash+v.j)]) << (4 * place)
		}
	}
	cells := new(cellTable)
	for index := range cells {
		i, j := uint8(index>>8), uint8(index)
		cells[index] = columns[0][l.hash(i-1, j)] | columns[1][l.hash(i, j)] |
			columns[2][l.hash(i+1, j)] | columns[3][l.hash(i+2, j)]
	}
	return cells
}

func gradientCode(g vec) uint32 {
	const alwaysSet = 1 << 1
	return uint32(bit(g.x < 0) | alwaysSet | bit(g.y*g.y > g.x*g.x)<<2 | bit(g.y < 0)<<3)
}
