package bake_test

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/gltfcheck"
	"github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/internal/testkit/render"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/disk"
	"github.com/staffa-sim/staffa/worldgen/internal/level/partition"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

var picturedCells = flag.Int("cells", 2, "how many of each level's heaviest cells TestProxiesLookLikeTheirCells draws")

// likeness sums pairs of pictures.
type likeness struct{ both, either, difference float64 }

func (l likeness) overlap() float64 { return l.both / l.either }

// colorError is the mean over the channels, out of 255, where both pictures show something.
func (l likeness) colorError() float64 { return l.difference / l.both }

func (l *likeness) add(a, b image.Image) {
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			p, q := color.RGBAModel.Convert(a.At(x, y)).(color.RGBA), color.RGBAModel.Convert(b.At(x, y)).(color.RGBA)
			if p.A > 0 || q.A > 0 {
				l.either++
			}
			if p.A > 0 && q.A > 0 {
				apart := func(a, b uint8) float64 { return float64(max(a, b) - min(a, b)) }
				l.both, l.difference = l.both+1, l.difference+(apart(p.R, q.R)+apart(p.G, q.G)+apart(p.B, q.B))/3
			}
		}
	}
}

// eightViews look at a box from a distance beyond it, from above and from below in turn.
func eightViews(box geom.Box, distance float64) (views []render.View) {
	reach := box.Size().Scale(0.5).Add(geom.Vec3{X: distance, Y: distance, Z: distance})
	for i := range 8 {
		sin, cos := geom.SinCos(geom.Radians(float64(20 + 45*i)))
		way := geom.Vec3{X: cos, Y: sin, Z: []float64{0.5, -0.3}[i%2]}
		eye := box.Center().Add(way.Scale(min(reach.X/math.Abs(way.X), reach.Y/math.Abs(way.Y), reach.Z/math.Abs(way.Z))))
		views = append(views, render.View{Eye: eye, Target: box.Center(), FieldOfView: 60, Near: distance / 2, Far: 4 * reach.Length(), Width: 320, Height: 180})
	}
	return views
}

func sideBySide(a, b image.Image) image.Image {
	size := a.Bounds().Size()
	pair := image.NewRGBA(image.Rect(0, 0, 2*size.X, size.Y))
	draw.Draw(pair, a.Bounds(), a, image.Point{}, draw.Src)
	draw.Draw(pair, a.Bounds().Add(image.Pt(size.X, 0)), b, image.Point{}, draw.Src)
	return pair
}

// A merged proxy, which has the cell's own triangles and materials, stands for the source.
func TestProxiesLookLikeTheirCells(t *testing.T) {
	levels := []string{"blocks-climb.glb", "truck-town/town_model.gltf"}
	if os.Getenv("STAFFA_LONG") == "1" {
		levels = append(levels, "dungeon-warkarma.draco.glb", "ecctrl-testmap.draco.glb", "gdquest-terrain.glb", "navcat-proto-level.glb",
			"pathfinding-tower.meshopt.glb", "racing-track.draco.glb", "tetra3d-sectors.glb", "trolltower.glb", "webxr-cave/cave.gltf", "zdm2.glb")
	}
	studio := render.Open(t)
	for _, name := range levels {
		t.Run(filepath.Base(name), func(t *testing.T) {
			level, source, proxies := testenv.Corpus(t, "levels/"+name), t.TempDir(), t.TempDir()
			must(bake.Build(t.Context(), must(worldfile.Read(level, "partition.proxy.method=merged")), source, bake.Options{}))
			must(bake.Build(t.Context(), must(worldfile.Read(level)), proxies, bake.Options{}))
			d := must(disk.Open(text.Disk, proxies))
			cells := slices.SortedStableFunc(slices.Values(d.Cells), func(a, b built.Cell) int { return b.Triangles - a.Triangles })
			for lod := range 2 {
				var all, worst likeness
				var worstPair image.Image
				for _, cell := range cells[:min(*picturedCells, len(cells))] {
					if lod >= len(cell.Proxy.Files) {
						continue
					}
					views := eightViews(cell.Bounds, float64(lod+1)*partition.ProxyDistance(d.Grid))
					want := studio.Draw(source, []string{built.ProxyPath(d.Grid, cell.ID, 0)}, views...)
					for i, got := range studio.Draw(proxies, []string{cell.Proxy.Files[lod].Path}, views...) {
						var one likeness
						one.add(want[i], got)
						all = likeness{all.both + one.both, all.either + one.either, all.difference + one.difference}
						if worstPair == nil || one.difference+64*(one.either-one.both) > worst.difference+64*(worst.either-worst.both) {
							worst, worstPair = one, sideBySide(want[i], got)
						}
					}
				}
				if lod > 0 && worstPair == nil {
					continue
				}
				t.Logf("level %d: outlines overlap by %.2f%%, colour error %.2f", lod, 100*all.overlap(), all.colorError())
				render.Keep(t, fmt.Sprint("worst-", lod), worstPair)
				if !(all.overlap() >= 0.97 && all.colorError() <= 8) {
					t.Errorf("level %d: want an overlap of 97%% and an error of at most 8", lod)
				}
			}
		})
	}
}

func TestACrowdStaysInstancedInItsFile(t *testing.T) {
	crowd := make([]leveltest.Node, 1400)
	for i := range crowd {
		crowd[i] = leveltest.Node{Name: fmt.Sprint("Crate", i), Mesh: leveltest.Cube, At: leveltest.V(float64(i%40*2), float64(i/40*2), 1), Size: leveltest.V(1, 1, 1)}
	}
	world, out := leveltest.Level("", crowd...).Write(t), t.TempDir()
	if r := must(bake.Build(t.Context(), must(worldfile.Read(world)), out, bake.Options{})); r.ProxyDraws != 1 || r.ProxyTriangles != 12*len(crowd) {
		t.Errorf("got %d triangles in %d draws", r.ProxyTriangles, r.ProxyDraws)
	}
	g := must(worldgen.Open(t.Context(), out, worldgen.Options{})).Geometry
	if parts := g.ProxyParts[0][0]; len(parts) != len(crowd) || parts[0].Mesh != parts[1399].Mesh || parts[0].Mesh.Triangles() != 12 {
		t.Errorf("got %d parts, and %d triangles in the first", len(parts), parts[0].Mesh.Triangles())
	}
	var crowded likeness
	studio, view := render.Open(t), eightViews(geom.Box{Max: leveltest.V(80, 70, 2)}, 4)[0]
	crowded.add(studio.Draw(out, []string{"cells/z0.glb"}, view)[0], studio.Draw(out, []string{"proxies/z0.glb"}, view)[0])
	if !(crowded.overlap() > 0.99 && crowded.colorError() < 1) {
		t.Errorf("outlines overlap by %v, with a colour error of %v", crowded.overlap(), crowded.colorError())
	}
	gltfcheck.Validate(t, filepath.Join(out, "proxies", "z0.glb"))
}
