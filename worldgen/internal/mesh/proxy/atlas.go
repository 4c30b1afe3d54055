package proxy

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/simplify"
)

// gutter is the texels round a patch, in which its texture goes on. Patches also start and
// end on multiples of it, so that the first three mipmaps mix none with another.
const gutter = 8

// atlas holds the stretch of each texture that a cell's triangles cover. A triangle is
// moved back by whole repeats, so those that show the same texels share them.
type atlas struct {
	patches []*patch
	byKey   map[patchKey]*patch
	palette bool // It holds colours too, where a vertex would cost more with one.
	size    image.Point
	atlasImages
}

type atlasImages struct{ base, glow *geom.Image }

func (a atlasImages) bytes() (sum int64) {
	for _, image := range []*geom.Image{a.base, a.glow} {
		if image != nil {
			sum += int64(len(image.Data))
		}
	}
	return sum
}

type patchKey struct {
	texture
	// reach keeps triangles of many repeats apart, as their patch will be coarse.
	reach int
	tint  simplify.Color
}

var untinted = simplify.NewColor(white)

// swatch rounds a colour to 64 steps, so that near ones share a patch.
func swatch(c simplify.Color) simplify.Color {
	for i, channel := range c {
		c[i] = uint16((uint32(channel)*63 + math.MaxUint16/2) / math.MaxUint16 * math.MaxUint16 / 63)
	}
	return c
}

type patch struct {
	patchKey
	low, high [2]float32 // The UVs that it holds.
	mip       int
	at        image.Point // In the atlas.
	window    image.Rectangle
}

// placing is where a triangle's UVs go.
type placing struct {
	patch *patch
	shift [2]float32
}

// place finds a triangle's patch, and makes that cover it.
func (a *atlas) place(d *draft, corners []uint32, tinted bool) placing {
	first := &d.Looks[corners[0]]
	key, low, high := patchKey{texture: d.textures[first.Texture], tint: untinted}, first.UV, first.UV
	if tinted {
		key.tint = swatch(first.Color)
	}
	for _, v := range corners[1:] {
		for axis, x := range d.Looks[v].UV {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	for span := max(high[0]-low[0], high[1]-low[1]); span > 1.01; span /= 4 {
		key.reach++
	}
	p := a.byKey[key]
	shift := [2]float32{repeats(low[0], key.WrapS), repeats(low[1], key.WrapT)}
	if p == nil {
		p = &patch{patchKey: key, low: [2]float32{maxUV, maxUV}, high: [2]float32{-maxUV, -maxUV}}
		a.byKey[key], a.patches = p, append(a.patches, p)
	}
	for axis := range 2 {
		p.low[axis], p.high[axis] = min(p.low[axis], low[axis]-shift[axis]), max(p.high[axis], high[axis]-shift[axis])
	}
	return placing{p, shift}
}

// repeat is the texels in one repeat of the texture; none once it has shrunk to one colour.
func (p *patch) repeat() image.Point {
	if picture := cmp.Or(p.base, p.glow); picture != nil && p.mip < len(picture.mips)-1 {
		return image.Pt(picture.mips[p.mip].width, picture.mips[p.mip].height)
	}
	return image.Point{}
}

// frame finds the window of texels to copy. It is rounded out to eighths of a repeat, so that cells tend to have equal atlases.
func (p *patch) frame() {
	repeat := p.repeat()
	side := func(axis, texels int) (from, to int) {
		low, high := math.Floor(float64(p.low[axis])*8)/8, math.Ceil(float64(p.high[axis])*8)/8
		from = int(math.Floor(low*float64(texels))) - gutter
		return from, from + (int(math.Ceil(high*float64(texels)))-from+2*gutter-1)/gutter*gutter
	}
	p.window.Min.X, p.window.Max.X = side(0, repeat.X)
	p.window.Min.Y, p.window.Max.Y = side(1, repeat.Y)
}

func (p *patch) texels() int64 { return int64(p.window.Dx()) * int64(p.window.Dy()) }

// uv returns where a point of a triangle's texture is in the atlas.
func (a *atlas) uv(where placing, uv [2]float32) [2]float32 {
	repeat, corner := where.patch.repeat(), where.patch.at.Sub(where.patch.window.Min)
	return [2]float32{
		(float32((uv[0]-where.shift[0])*float32(repeat.X)) + float32(corner.X)) / float32(a.size.X),
		(float32((uv[1]-where.shift[1])*float32(repeat.Y)) + float32(corner.Y)) / float32(a.size.Y),
	}
}

// fit halves the largest patch until all lie within a side, and within so many texels.
func (a *atlas) fit(side int, texels int64) bool {
	for _, p := range a.patches {
		p.frame()
	}
	for {
		var sum int64
		var largest *patch
		for _, p := range a.patches {
			sum += p.texels()
			if p.repeat() != (image.Point{}) && (largest == nil || p.texels() > largest.texels()) {
				largest = p
			}
		}
		switch {
		case sum <= min(texels, int64(side)*int64(side)) && a.pack(side, sum):
			return true
		case largest == nil:
			return false
		}
		largest.mip++
		largest.frame()
	}
}

// pack lays the patches on shelves, tallest first.
func (a *atlas) pack(side int, texels int64) bool {
	patches := slices.SortedStableFunc(slices.Values(a.patches), func(p, q *patch) int { return q.window.Dy() - p.window.Dy() })
	for _, width := range []int{min(int(math.Sqrt(float64(texels)))*5/4, side), side} {
		var at image.Point
		a.size = image.Point{}
		for _, p := range patches {
			if at.X+p.window.Dx() > width {
				at = image.Pt(0, a.size.Y)
			}
			p.at, at.X = at, at.X+p.window.Dx()
			a.size = image.Pt(max(a.size.X, at.X), max(a.size.Y, at.Y+p.window.Dy()))
		}
		if max(a.size.X, a.size.Y) <= side {
			return true
		}
	}
	return false
}

// bake paints the atlas as finely as a side and some bytes allow, and reports whether it could.
func (b *Builder) bake(a *atlas, side int, budget int64) bool {
	const leastTexels = 128 * 128
	for texels := max(budget, leastTexels); a.fit(side, texels); texels = int64(a.size.X) * int64(a.size.Y) / 2 {
		var layout []byte
		for _, p := range a.patches {
			layout = fmt.Appendf(layout, "%p %p %v %v %v %d %v %v;", p.base, p.glow, p.tint, p.emissive, p.sampler, p.mip, p.at, p.window)
		}
		a.atlasImages = b.atlases.get(string(layout), a.paint)
		if a.bytes() <= budget {
			return true
		}
		if texels <= leastTexels {
			break
		}
	}
	return false
}

func (a *atlas) paint() (images atlasImages) {
	images.base = a.draw("proxy", (*patch).baseAt)
	if slices.ContainsFunc(a.patches, func(p *patch) bool { return p.emissive != [3]float32{} }) {
		strength := a.strength()
		images.glow = a.draw("proxy glow", func(p *patch, x, y int) [4]uint8 { return p.glowAt(x, y, strength) })
	}
	return images
}

// strength is that of the brightest glow. The image has every glow divided by it.
func (a *atlas) strength() float32 {
	var most float32 = 1
	for _, p := range a.patches {
		most = max(most, p.strength())
	}
	return most
}

func (p *patch) baseAt(x, y int) [4]uint8 {
	t := texel{math.MaxUint16, math.MaxUint16, math.MaxUint16, math.MaxUint16}
	if p.base != nil {
		// Filtering blends the colour of a hole into its edge.
		t = p.base.mip(p.mip).at(x, y, p.sampler)
		if t.weight == 0 {
			t = p.base.mip(len(p.base.mips)).texels[0]
			t.weight = 0
		}
	}
	if p.tint != untinted {
		times := func(channel, root uint16) uint16 {
			return uint16(uint64(channel) * uint64(root) * uint64(root) / (math.MaxUint16 * math.MaxUint16))
		}
		t = texel{times(t.red, p.tint[0]), times(t.green, p.tint[1]), times(t.blue, p.tint[2]), times(t.weight, p.tint[3])}
	}
	return t.encoded()
}

func (p *patch) glowAt(x, y int, strength float32) [4]uint8 {
	color := white
	if repeat := p.repeat(); p.glow != nil && repeat.X == 0 {
		color = p.glow.mean
	} else if p.glow != nil {
		var one blend
		from := p.glow.mip(p.mip)
		one.add(from.at(x*from.width/repeat.X, y*from.height/repeat.Y, p.sampler))
		color = one.color()
	}
	channel := func(i int) uint8 { return encode(color[i] * (p.emissive[i] / strength)) }
	return [4]uint8{channel(0), channel(1), channel(2), 255}
}

func (a *atlas) draw(name string, color func(p *patch, x, y int) [4]uint8) *geom.Image {
	canvas := image.NewNRGBA(image.Rectangle{Max: a.size})
	for i := 3; i < len(canvas.Pix); i += 4 {
		canvas.Pix[i] = math.MaxUint8 // An opaque picture is stored without alpha.
	}
	for _, p := range a.patches {
		for y := range p.window.Dy() {
			row := canvas.Pix[canvas.PixOffset(p.at.X, p.at.Y+y):]
			for x := range p.window.Dx() {
				*(*[4]uint8)(row[4*x:]) = color(p, p.window.Min.X+x, p.window.Min.Y+y)
			}
		}
	}
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, canvas) // It is not empty, and a buffer takes anything.
	return &geom.Image{Name: name, MediaType: "image/png", Data: file.Bytes()}
}
