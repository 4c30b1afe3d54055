package proxy

import (
	"image"
	"math"
	"sync"

	"github.com/staffa-sim/staffa/geom"
	codec "github.com/staffa-sim/staffa/worldgen/internal/codec/texture"
)

// keptSide is the most texels kept along a side; larger pictures are averaged down.
const keptSide = 512

// picture is a decoded texture.
type picture struct {
	image *geom.Image
	mips  []raster // Each half the size of the last, down to one texel.
	mean  [4]float32
}

func (p *picture) mip(level int) *raster { return &p.mips[min(level, len(p.mips)-1)] }

type raster struct {
	width, height int
	texels        []texel
}

func (r *raster) at(x, y int, s sampler) texel {
	return r.texels[wrapped(y, r.height, s.WrapT)*r.width+wrapped(x, r.width, s.WrapS)]
}

type texel struct{ red, green, blue, weight uint16 } // Linear; the weight is alpha.

// encoded is in sRGB.
func (t texel) encoded() [4]uint8 {
	table := encodingTable()
	return [4]uint8{table[t.red], table[t.green], table[t.blue], uint8(t.weight >> 8)}
}

type pictureKey struct {
	image *geom.Image
	alpha alphaRule
}

// alphaRule says whether a texture's alpha counts. With a cutoff, it is all or nothing.
type alphaRule struct {
	counts bool
	cutoff uint8
}

func (r alphaRule) weight(alpha uint8) uint16 {
	switch {
	case !r.counts || r.cutoff > 0 && alpha >= r.cutoff:
		return math.MaxUint16
	case r.cutoff > 0:
		return 0
	}
	return uint16(alpha) * 0x101
}

// blend is a weighted sum of texels.
type blend struct{ red, green, blue, weight, count uint64 }

func (b *blend) add(t texel) {
	weight := uint64(t.weight)
	b.red += weight * uint64(t.red)
	b.green += weight * uint64(t.green)
	b.blue += weight * uint64(t.blue)
	b.weight += weight
	b.count++
}

func (b *blend) texel() texel {
	if b.weight == 0 {
		return texel{}
	}
	// The weight rounds up, so that a block that shows anything still counts.
	return texel{uint16(b.red / b.weight), uint16(b.green / b.weight), uint16(b.blue / b.weight), uint16((b.weight + b.count - 1) / b.count)}
}

func (b *blend) color() [4]float32 {
	const full = math.MaxUint16
	t := b.texel()
	return [4]float32{float32(t.red) / full, float32(t.green) / full, float32(t.blue) / full, float32(t.weight) / full}
}

// UnreadImage returns a material's base colour or emissive image if its header shows that a simplified proxy must go without it.
func UnreadImage(m *geom.Material) *geom.Image {
	d := definitionOf(m)
	for _, info := range []*textureInfo{d.PBR.BaseColorTexture, d.EmissiveTexture} {
		if info != nil && !codec.Decodable(m.Textures[info.Index].Image.Data) {
			return m.Textures[info.Index].Image
		}
	}
	return nil
}

// decodePicture returns nil for an image that is broken, too large, or of an unknown format.
func decodePicture(key pictureKey) *picture {
	decoded := codec.Decode(key.image.Data)
	if decoded == nil {
		return nil
	}
	bounds, pixel, linear := decoded.Bounds(), codec.PixelReader(decoded), linearTable()
	last := shrink(bounds.Size(), image.Pt(min(bounds.Dx(), keptSide), min(bounds.Dy(), keptSide)), func(x, y int) texel {
		c := pixel(bounds.Min.X+x, bounds.Min.Y+y)
		return texel{linear[c.R], linear[c.G], linear[c.B], key.alpha.weight(c.A)}
	})
	p := &picture{image: key.image, mips: []raster{last}}
	for len(last.texels) > 1 {
		last = shrink(image.Pt(last.width, last.height), image.Pt((last.width+1)/2, (last.height+1)/2), func(x, y int) texel { return last.texels[y*last.width+x] })
		p.mips = append(p.mips, last)
	}
	var whole blend
	for _, t := range p.mips[0].texels {
		whole.add(t)
	}
	p.mean = whole.color()
	return p
}

// shrink averages blocks of texels in linear light.
func shrink(from, to image.Point, at func(x, y int) texel) raster {
	r := raster{to.X, to.Y, make([]texel, 0, to.X*to.Y)}
	edge := func(i, kept, size int) int { return int(int64(i) * int64(size) / int64(kept)) }
	for row := range to.Y {
		top, bottom := edge(row, to.Y, from.Y), edge(row+1, to.Y, from.Y)
		for column := range to.X {
			left, right := edge(column, to.X, from.X), edge(column+1, to.X, from.X)
			var block blend
			for y := top; y < bottom; y++ {
				for x := left; x < right; x++ {
					block.add(at(x, y))
				}
			}
			r.texels = append(r.texels, block.texel())
		}
	}
	return r
}

// encode converts a linear channel, from 0 to 1, to sRGB.
func encode(linear float32) uint8 { return encodingTable()[uint16(linear*math.MaxUint16)] }

// encodingTable is the inverse of linearTable.
var encodingTable = sync.OnceValue(func() *[1 << 16]uint8 {
	var table [1 << 16]uint8
	linear, code := linearTable(), 0
	for i := range table {
		if code < math.MaxUint8 && 2*i > int(linear[code])+int(linear[code+1]) {
			code++
		}
		table[i] = uint8(code)
	}
	return &table
})

// linearTable decodes sRGB without math.Pow, whose last bits differ by platform.
var linearTable = sync.OnceValue(func() *[256]uint16 {
	var table [256]uint16
	for i := range table {
		encoded := float64(i) / 255
		linear := encoded / 12.92
		if encoded > 0.04045 {
			// The power 2.4 is a square times its fifth root, which Newton's method finds.
			base := (encoded + 0.055) / 1.055
			square, root := base*base, 1.0
			for range 30 {
				root = (float64(4*root) + square/(root*root*root*root)) / 5
			}
			linear = square * root
		}
		table[i] = uint16(math.Round(linear * math.MaxUint16))
	}
	return &table
})
