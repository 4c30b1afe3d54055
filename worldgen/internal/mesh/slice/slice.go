// Package slice clips a placed mesh at the planes between cells.
package slice

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/flatten"
)

const maxPieces = 1 << 16

// MaxNewFragments is the most that [Split] adds to one mesh.
const MaxNewFragments = 1 << 22

// Piece is the part of a mesh that lies in one cell.
type Piece struct {
	Cell      [3]int32
	Placement geom.Placement
}

// Split clips a mesh into cells of a height and a width; with width 0 it cuts
// along Z only. Pieces are sorted by Z, Y and X. A mesh that lies in one cell
// comes back as it is; otherwise each piece's transform is only a translation.
func Split(p geom.Placement, height, width float64) ([]Piece, error) {
	if !(height > 0 && width >= 0) || math.IsInf(height+width, 0) {
		return nil, fmt.Errorf("cells of height %g and width %g cannot be cut; give a height above 0 and a width of 0 or more", height, width)
	}
	if err := flatten.Check(p.Mesh); err != nil || p.Mesh.Triangles() == 0 {
		return nil, err
	}
	g, bounds := grid{width, width, height}, p.Mesh.Bounds(p.Transform)
	if !g.reaches(bounds) {
		return nil, fmt.Errorf("mesh %q lies too far from the origin to be cut into cells; check its transform", p.Mesh.Name)
	}
	if g.cellOf(bounds.Min) == g.cellOf(bounds.Max) {
		return []Piece{{g.cellOf(bounds.Min), p}}, nil
	}
	pieces, ok := cut(p, g, bounds)
	if !ok {
		return nil, fmt.Errorf("its mesh would be split into more than %d cells or %d extra fragments; use larger cells, or another large_actors policy",
			maxPieces, MaxNewFragments)
	}
	if len(pieces) == 1 {
		pieces[0].Placement = p
	}
	return pieces, nil
}

// cut reports false if there would be too many pieces.
func cut(p geom.Placement, g grid, bounds geom.Box) ([]Piece, bool) {
	if NewFragments(p, g[2], g[0]) > MaxNewFragments {
		return nil, false
	}
	placed := map[cell]geom.Placement{}
	for i := range p.Mesh.Surfaces {
		c := newClipper(g, &p.Mesh.Surfaces[i], &p.Transform)
		if !c.clipAll() {
			return nil, false
		}
		slots := make([]uint32, len(c.vertices.world))
		for at, indices := range c.triangles {
			piece, found := placed[at]
			if !found {
				piece.Mesh = &geom.Mesh{Name: p.Mesh.Name, Extras: p.Mesh.Extras}
				piece.Transform = geom.Translation(flatten.Origin(g.corner(at), bounds))
				placed[at] = piece
			}
			piece.Mesh.Surfaces = append(piece.Mesh.Surfaces, c.vertices.surface(indices, slots, piece.Transform.Origin))
		}
		if len(placed) > maxPieces {
			return nil, false
		}
	}
	pieces := make([]Piece, 0, len(placed))
	for _, at := range slices.SortedFunc(maps.Keys(placed), compareCells) {
		pieces = append(pieces, Piece{at, placed[at]})
	}
	return pieces, true
}

func compareCells(a, b cell) int {
	return cmp.Or(cmp.Compare(a[2], b[2]), cmp.Compare(a[1], b[1]), cmp.Compare(a[0], b[0]))
}
