package preview

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/export"
)

// ridge runs north along x = 600, and has no ground north of y = 280.
type ridge struct{}

func (ridge) Heights(xs, ys, out []float64) {
	for i := range out {
		out[i] = -math.Abs(xs[i] - 600)
		if ys[i] > 280 {
			out[i] = math.NaN()
		}
	}
}

func at(x, y float32) hexa.Instance {
	return hexa.Instance{Offset: [3]float32{x, y}, Rotation: [4]float32{3: 1}, Scale: 1}
}

func render(t *testing.T, f *hexa.Field, size geom.Vec2, batches ...export.Batch) image.Image {
	t.Helper()
	canvas := NewView(f, hexa.Rect{Max: size}).NewCanvas()
	for i := range batches {
		if err := canvas.Paint(canvas.AppendMarks(nil, &batches[i])); err != nil {
			t.Fatal(err)
		}
	}
	var file bytes.Buffer
	if err := canvas.Encode(t.Context(), &file, make([]Count, len(f.Layers)), 2); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func colourAt(picture image.Image, p image.Point) rgb {
	r, g, b, _ := picture.At(p.X, p.Y).RGBA()
	return rgb{float32(r >> 8), float32(g >> 8), float32(b >> 8)}
}

func gap(a, b rgb) float64 {
	return geom.Widen([3]float32{a.r - b.r, a.g - b.g, a.b - b.b}).Length()
}

func TestEverythingIsDrawnInItsPlaceWithNorthUp(t *testing.T) {
	f := &hexa.Field{
		Ground: ridge{},
		Layers: []hexa.Layer{hexa.NewLayer("trees"), hexa.NewLayer("houses")},
		Meshes: []hexa.Mesh{
			{Bounds: geom.Box{Min: geom.Vec3{X: -5, Y: -5}, Max: geom.Vec3{X: 5, Y: 5, Z: 9}}, Ground: hexa.SinglePoint},
			{Bounds: geom.Box{Min: geom.Vec3{X: -20, Y: -5}, Max: geom.Vec3{X: 20, Y: 5, Z: 9}}, Ground: hexa.FourPoint},
		},
		Rooms: []hexa.Room{{Type: hexa.TypeRoom, Rect: [4]float64{200, 20, 260, 60}, WallThickness: 4}},
		Bans:  []hexa.Ban{{Center: geom.Vec2{X: 400, Y: 50}, Radius: 20}, {Polygon: []geom.Vec2{{X: 800, Y: 20}, {X: 900, Y: 20}, {X: 900, Y: 120}, {X: 850, Y: 60}, {X: 800, Y: 120}}}},
	}
	house := at(100, 60)
	house.Rotation = [4]float32{2: 0.38268, 3: 0.92388} // To the north-east.
	picture := render(t, f, geom.Vec2{X: 1200, Y: 300},
		export.Batch{Instances: []hexa.Instance{at(30, 250)}},
		export.Batch{Ghost: true, Instances: []hexa.Instance{at(30, 200)}},
		export.Batch{Layer: 1, Mesh: 1, Instances: []hexa.Instance{house}})
	under := func(x, y int) rgb { return colourAt(picture, mapCorner.Add(image.Pt(x, 299-y))) }
	colours := layerColours(f.Layers)
	for name, c := range map[string]struct {
		got, want rgb
	}{
		"tree":         {under(30, 250), colours[0]},
		"ghost":        {under(30, 200), under(30, 150).mix(colours[0], ghostCover)},
		"house's end":  {under(110, 70), colours[1]},
		"beside house": {under(110, 50), under(110, 150)},
		"floor":        {under(230, 40), floor},
		"wall":         {under(230, 62), wall},
		"ban's edge":   {under(400, 69), banned},
		"polygon":      {under(899, 80), banned},
		"its notch":    {under(850, 100), under(850, 150)},
		"no ground":    {under(500, 290), noGround},
		"legend":       {colourAt(picture, mapCorner.Add(image.Pt(1200+margin+9, titleHeight+9))), colours[0]},
	} {
		if gap(c.got, c.want) > 50 {
			t.Errorf("%s is %v, want about %v", name, c.got, c.want)
		}
	}
	if west, east := under(570, 150), under(630, 150); west.g < east.g+20 {
		t.Errorf("the west of a ridge is %v, and its east, in shade, %v", west, east)
	}
}

func TestTilesSmallerThanAPixelShareAMarkAndStillShow(t *testing.T) {
	f := &hexa.Field{Layers: []hexa.Layer{hexa.NewLayer("trees")}, Meshes: []hexa.Mesh{{}}}
	size := geom.Vec2{X: 120_000, Y: 1000}
	stand := export.Batch{Instances: slices.Repeat([]hexa.Instance{at(550, 550)}, 2000)}
	if marks := NewView(f, hexa.Rect{Max: size}).AppendMarks(nil, &stand); len(marks) != markBytes {
		t.Errorf("got %d bytes of marks", len(marks))
	}
	if got := colourAt(render(t, f, size, stand), mapCorner.Add(image.Pt(5, 4))); gap(got, layerColours(f.Layers)[0]) > 5 {
		t.Errorf("the stand is %v", got)
	}
}

func TestLayersOfOneKindGetDifferentColours(t *testing.T) {
	colours := layerColours([]hexa.Layer{{Name: "trees"}, {Name: "more trees"}, {Name: "a"}, {Name: "b"}})
	for i, a := range colours {
		if slices.ContainsFunc(colours[:i], func(b rgb) bool { return gap(a, b) < 30 }) {
			t.Errorf("layer %d looks like an earlier one", i)
		}
	}
}
