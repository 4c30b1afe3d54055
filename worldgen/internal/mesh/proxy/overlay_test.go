package proxy

import (
	"testing"

	"github.com/staffa-sim/staffa/geom"
)

// bumps is a square of quads of half a metre, on ground that rolls by 20 cm.
func bumps(first, last uint32, color [4]float32, doubleSided bool) *geom.Mesh {
	s := geom.Surface{Material: &geom.Material{BaseColor: color, DoubleSided: doubleSided}}
	row := last - first + 1
	for i := range row * row {
		x, y := float64(first+i%row)/2, float64(first+i/row)/2
		east, _ := geom.SinCos(1.3 * x)
		_, north := geom.SinCos(1.1 * y)
		s.Positions = append(s.Positions, geom.Vec3{X: x, Y: y, Z: 0.2 * east * north}.Narrow())
		if i%row < row-1 && i/row < row-1 {
			s.Indices = append(s.Indices, i, i+1, i+row+1, i, i+row+1, i+row)
		}
	}
	return &geom.Mesh{Surfaces: []geom.Surface{s}}
}

func TestARoadStaysOnTopOfItsGrass(t *testing.T) {
	// Large grass is simplified apart from its cell, and a road with two sides is another draw.
	for _, grassSide := range []uint32{12, 48} {
		for _, doubleSided := range []bool{false, true} {
			parts := []geom.Placement{
				{Mesh: bumps(0, grassSide, [4]float32{0, 1, 0, 1}, false), Transform: identity},
				{Mesh: bumps(1, 11, [4]float32{1, 0, 0, 1}, doubleSided), Transform: geom.Translation(geom.Vec3{Z: 0.02})},
			}
			chain, err := NewBuilder().Build(parts, Options{
				Simplify: true, Ratios: []float64{0.25, 0.05}, PixelError: 16, Distance: 10, Cell: everywhere,
			})
			if err != nil {
				t.Fatal(err)
			}
			for i, level := range chain.Levels {
				if hidden := hiddenRoad(level.Parts); hidden > 0 {
					t.Errorf("grass of %d, level %d: it hides the road at %d of 400 points", grassSide, i, hidden)
				}
			}
			if kept := Triangles(chain.Levels[0].Parts); grassSide == 48 && 2*kept > Triangles(parts) {
				t.Errorf("%d triangles are kept, though most of the grass is clear of the road", kept)
			}
		}
	}
}

// hiddenRoad counts the points of the road at which the highest triangle is not red.
func hiddenRoad(parts []geom.Placement) (hidden int) {
	var red, green []geom.Placement
	for _, part := range parts {
		for _, s := range part.Mesh.Surfaces {
			for i := 0; i < len(s.Indices); i += 3 {
				color := s.Material.BaseColor
				if s.Colors != nil {
					color = s.Colors[s.Indices[i]]
				}
				triangle := geom.Surface{Positions: s.Positions, Indices: s.Indices[i : i+3]}
				one := geom.Placement{Mesh: &geom.Mesh{Surfaces: []geom.Surface{triangle}}, Transform: part.Transform}
				if color[0] > color[1] {
					red = append(red, one)
				} else {
					green = append(green, one)
				}
			}
		}
	}
	scene := geom.NewScene(append(red, green...))
	for i := range 400 {
		x, y := 0.71+0.24*float64(i%20), 0.73+0.24*float64(i/20)
		hit, ok := scene.Cast(geom.Vec3{X: x, Y: y, Z: 1}, geom.Vec3{X: x, Y: y, Z: -1}, nil)
		if !ok || hit.Placement >= len(red) {
			hidden++
		}
	}
	return hidden
}
