package noise

// period is the number of lattice points after which the gradients repeat.
const period = 256

type vec struct{ x, y float64 }

// directions are the gradients that a lattice point can have.
var directions = [8]vec{{5, 2}, {2, 5}, {-5, 2}, {-2, 5}, {5, -2}, {2, -5}, {-5, -2}, {-2, -5}}

// lattice gives each integer point (x, y) its gradient, through the hash perm[x]+y.
type lattice struct {
	perm      [period]uint8
	direction [period]uint8 // By hash: an index into directions.
	gradient  [period]vec   // By hash: that direction itself, which saves At a load.
}

func newLattice(seed int64) lattice {
	l := lattice{perm: permutation(seed)}
	for hash, p := range l.perm {
		l.direction[hash] = p >> 1 & 7
		l.gradient[hash] = directions[l.direction[hash]]
	}
	return l
}

func (l *lattice) hash(x, y uint8) uint8 { return l.perm[x] + y }

// permutation shuffles 0..255 with Knuth's MMIX generator.
func permutation(seed int64) (perm [period]uint8) {
	step := func() { seed = seed*6364136223846793005 + 1442695040888963407 }
	for range 3 {
		step()
	}
	var unused [period]uint8
	for i := range unused {
		unused[i] = uint8(i)
	}
	for i := int64(period - 1); i >= 0; i-- {
		step()
		slot := (seed + 31) % (i + 1)
		if slot < 0 {
			slot += i + 1
		}
		perm[i], unused[slot] = unused[slot], unused[i]
	}
	return perm
}
