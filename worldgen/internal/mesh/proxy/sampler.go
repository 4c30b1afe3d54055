package proxy

import (
	"cmp"
	"fmt"
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// The modes of a glTF sampler.
const (
	clampToEdge    = 33071
	mirroredRepeat = 33648
	repeating      = 10497
	nearestTexel   = 9728
	linearTexel    = 9729
	trilinear      = 9987
)

const (
	maxSamples = 24
	// maxUV keeps texel numbers in range. Float32 is too coarse to place a texture beyond it.
	maxUV = 1 << 18
)

type sampler struct{ WrapS, WrapT, MagFilter int }

func (s sampler) json() []byte {
	return fmt.Appendf(nil, `{"magFilter":%d,"minFilter":%d,"wrapS":%d,"wrapT":%d}`,
		cmp.Or(s.MagFilter, linearTexel), trilinear, cmp.Or(s.WrapS, repeating), cmp.Or(s.WrapT, repeating))
}

// mapping is a UV set and its KHR_texture_transform.
type mapping struct {
	set          int
	u, v, offset geom.Vec2 // Where it takes the axes and the origin.
}

func newMapping(info *textureInfo) mapping {
	t, set, scale := info.Extensions.Transform, info.TexCoord, geom.Vec2{X: 1, Y: 1}
	if t.Scale != nil {
		scale = *t.Scale
	}
	if t.TexCoord != nil {
		set = *t.TexCoord
	}
	// V points down, so the anticlockwise turn takes U towards -V.
	sin, cos := geom.SinCos(t.Rotation)
	return mapping{set, geom.Vec2{X: cos, Y: -sin}.Scale(scale.X), geom.Vec2{X: sin, Y: cos}.Scale(scale.Y), t.Offset}
}

// uvs returns where each vertex lies in the texture. Without the set, that is at the corner.
func (m *mapping) uvs(s *geom.Surface) []geom.Vec2 {
	uvs := make([]geom.Vec2, len(s.Positions))
	if m.set < 0 || m.set >= len(s.UVs) {
		return uvs
	}
	for i, uv := range s.UVs[m.set] {
		if at := m.offset.Add(m.u.Scale(float64(uv[0]))).Add(m.v.Scale(float64(uv[1]))); math.Abs(at.X)+math.Abs(at.Y) < maxUV {
			uvs[i] = at
		}
	}
	return uvs
}

// mean returns the mean colour under a triangle, from more samples the more texels it covers,
// and how far they lie from it on average, as a share of white.
func (s sampler) mean(p *picture, a, b, c geom.Vec2) (color [4]float32, spread float64) {
	ab, ac, texels := b.Sub(a), c.Sub(a), p.mip(0)
	across := max(ab.Length(), ac.Length()) * float64(max(texels.width, texels.height))
	var sum blend
	var room [maxSamples]texel
	samples := room[:1+int(min(across, maxSamples-1))]
	// Steps by the plastic number's inverse powers cover a square evenly, and never fall in with a tiling.
	x, y := 1.0/3, 1.0/3
	for i := range samples {
		along, across := x, y
		if x+y > 1 {
			along, across = 1-x, 1-y
		}
		uv := a.Add(ab.Scale(along)).Add(ac.Scale(across))
		samples[i] = texels.at(int(geom.FloorToInt(uv.X*float64(texels.width))), int(geom.FloorToInt(uv.Y*float64(texels.height))), s)
		sum.add(samples[i])
		x, y = fraction(x+0.7548776662466927), fraction(y+0.5698402909980532)
	}
	middle, apart := sum.texel().encoded(), 0
	for _, sample := range samples {
		most := 0
		for i, channel := range sample.encoded() {
			most = max(most, int(channel)-int(middle[i]), int(middle[i])-int(channel))
		}
		apart += most
	}
	color = sum.color()
	if covered := math.Abs(float64(ab.X*ac.Y)-float64(ab.Y*ac.X)) / 2; covered >= 2 && s.WrapS != clampToEdge && s.WrapT != clampToEdge {
		color = p.mean
	}
	return color, float64(apart) / float64(math.MaxUint8*len(samples))
}

func fraction(x float64) float64 { return x - math.Floor(x) }

// wrapped brings a texel's number within a side.
func wrapped(i, size, mode int) int {
	switch mode {
	case clampToEdge:
		return min(max(i, 0), size-1)
	case mirroredRepeat:
		i = wrapped(i, 2*size, 0)
		return min(i, 2*size-1-i)
	}
	return (i%size + size) % size
}

// repeats returns the whole repeats of a texture that lie before a coordinate.
func repeats(coordinate float32, mode int) float32 {
	switch mode {
	case clampToEdge:
		return 0
	case mirroredRepeat:
		return float32(2 * math.Floor(float64(coordinate)/2))
	}
	return float32(math.Floor(float64(coordinate)))
}
