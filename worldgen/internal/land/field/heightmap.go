package field

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/heightmap"
	"github.com/staffa-sim/staffa/worldgen/internal/land/terrain"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func (b *builder) readHeightmap(h *worldfile.Heightmap) (*terrain.Heightmap, error) {
	layout := heightmap.Layout{Size: h.Size, ByteOrder: h.ByteOrder, Format: h.Format, Flip: h.Flip, Mirror: h.Engine == "unity"}
	m, err := heightmap.Read(b.from, h.File, layout)
	if err != nil {
		return nil, err
	}
	m.MarkVoids()
	b.Files = append(b.Files, h.File)
	b.hashMap(m)
	ground, err := b.layHeightmap(h, m)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", h.File, err)
	}
	b.warnOfHeightmap(h, ground)
	return ground, nil
}

func (b *builder) layHeightmap(h *worldfile.Heightmap, m *heightmap.Map) (*terrain.Heightmap, error) {
	if err := checkRawLayout(h, m); err != nil {
		return nil, err
	}
	heights, err := b.heightRange(h, m)
	if err != nil {
		return nil, err
	}
	spacing, err := b.spacing(h, m)
	if err != nil {
		return nil, err
	}
	ground := &terrain.Heightmap{Map: m, Spacing: spacing.Y, Range: heights}
	if spacing.X != spacing.Y {
		ground.EastSpacing = spacing.X
	}
	ground.Origin = southWest(h, ground.Size())
	return ground, nil
}

func (b *builder) hashMap(m *heightmap.Map) {
	hashNumbers(&b.content, []uint32{uint32(m.Width), uint32(m.Top)})
	if m.Floats != nil {
		hashNumbers(&b.content, m.Floats)
	} else {
		hashNumbers(&b.content, m.Samples)
	}
}

// southWest returns that corner of a heightmap. With an engine, the origin is the terrain's position on that engine's two ground axes.
func southWest(h *worldfile.Heightmap, size geom.Vec2) geom.Vec2 {
	switch o := h.Origin; h.Engine {
	case "unity": // A Terrain reaches along +X and +Z, which are our west and south.
		return geom.Vec2{X: -o.X - size.X, Y: -o.Y - size.Y}
	case "unreal": // A Landscape reaches along +X and +Y, which are our east and south.
		return geom.Vec2{X: o.X, Y: -o.Y - size.Y}
	case "godot": // A HeightMapShape3D is centred, and +Z is our south.
		return geom.Vec2{X: o.X, Y: -o.Y}.Sub(size.Scale(0.5))
	}
	return h.Origin
}

// checkRawLayout refuses a file with no header that seems misread, unless a key says how to read it.
func checkRawLayout(h *worldfile.Heightmap, m *heightmap.Map) error {
	switch {
	case !m.Raw:
	case h.ByteOrder == "" && heightmap.LooksSwapped(m):
		other, own := "big", "little"
		if m.SRTM {
			other, own = own, other
		}
		return fmt.Errorf("it would be far smoother in the other byte order; "+
			"set terrain.heightmap.byte_order to %s, or to %s if it is right as it is", other, own)
	case h.Format == "" && heightmap.LooksSigned(m):
		return errors.New("it leaps between its lowest and highest values, as signed heights do when read as unsigned; " +
			"set terrain.heightmap.format to s16, or to u16 if the leaps are meant")
	}
	return nil
}

// heightRange returns the heights of a file's lowest and highest values, or of the floats 0 and 1.
func (b *builder) heightRange(h *worldfile.Heightmap, m *heightmap.Map) (hexa.Range, error) {
	floats := m.Top == 1
	switch {
	case h.Range != nil:
		return *h.Range, nil
	case m.Signed:
		return hexa.Range{math.MinInt16, math.MaxInt16}, nil
	case !floats && h.Engine == "unity": // A new Terrain is 600 m high, in 65536 steps.
		return hexa.Range{0, 600 * math.MaxUint16 / 65536.0}, nil
	case !floats && h.Engine == "unreal": // At a new Landscape's scale, a step is 1/128 m.
		return hexa.Range{math.MinInt16 / 128.0, math.MaxInt16 / 128.0}, nil
	case m.Georeference != nil:
		return b.statedRange(m)
	case heightmap.LooksNormalized(m):
		low, high := heightmap.Span(m)
		return hexa.Range{}, fmt.Errorf("its values run only from %.4g to %.4g, so they are probably not metres; "+
			"set terrain.heightmap.range to the heights of 0 and 1, which is [0, 1] if they are", low, high)
	case floats:
		return hexa.Range{0, 1}, nil
	case heightmap.LooksLikeMetres(m):
		return b.lowRange(h, m)
	}
	return hexa.Range{0, 100}, nil
}

// statedRange is for a file that says what its samples measure.
func (b *builder) statedRange(m *heightmap.Map) (hexa.Range, error) {
	const fix = "set terrain.heightmap.range to the heights of 0 and %d"
	scale, offset := m.Georeference.Scale, m.Georeference.Offset
	if scale == 0 || !(math.Abs(scale)+math.Abs(offset) <= hexa.MaxCoordinate) {
		return hexa.Range{}, fmt.Errorf("its heights have a unit or a scale that Staffa cannot read; "+fix, m.Top)
	}
	// A survey that was stretched over 16 bits, for an engine, keeps its place on the map but not its metres.
	if _, high := heightmap.Span(m); m.Top > 1 && scale == 1 && offset+high > heightmap.HighestGround {
		return hexa.Range{}, fmt.Errorf("its values reach %g, which is too high for metres; "+fix, high, m.Top)
	}
	heights := hexa.Range{offset, offset + float64(scale*float64(m.Top))}
	if heights != (hexa.Range{0, 1}) {
		hashNumbers(&b.content, heights[:])
	}
	return heights, nil
}

// lowRange is for 16-bit samples that could be metres. In a TIFF they are: that is how surveys are stored.
func (b *builder) lowRange(h *worldfile.Heightmap, m *heightmap.Map) (hexa.Range, error) {
	_, high := heightmap.Span(m)
	if !m.TIFF {
		return hexa.Range{}, fmt.Errorf("its values reach only %g of 65535, so they may be metres; "+
			"set terrain.heightmap.range to the heights of 0 and 65535, which is [0, 65535] if they are", high)
	}
	b.warn("heightmap-range", "the values of %s reach only %g of 65535, so they are read as metres; "+
		"if they are not, set terrain.heightmap.range to the heights of 0 and 65535", filepath.Base(h.File), high)
	heights := hexa.Range{0, math.MaxUint16}
	hashNumbers(&b.content, heights[:])
	return heights, nil
}

// spacing returns the metres between columns, and between rows. An engine takes no notice of a file's own.
func (b *builder) spacing(h *worldfile.Heightmap, m *heightmap.Map) (geom.Vec2, error) {
	usual := geom.Vec2{X: 1, Y: 1}
	switch {
	case h.Spacing != 0:
		return usual.Scale(h.Spacing), nil
	case h.Engine != "" || m.Georeference == nil || m.Georeference.Spacing == nil:
		return usual, nil
	}
	own := *m.Georeference.Spacing
	if min(own.X, own.Y) >= worldfile.MinSpacing && max(own.X, own.Y) <= hexa.MaxCoordinate {
		if own != usual {
			hashNumbers(&b.content, []float64{own.X, own.Y})
		}
		return own, nil
	}
	if m.SRTM {
		return own, errors.New("its name does not say where the tile is, and so how wide; " +
			"give it back its name, such as N44E033.hgt, or set terrain.heightmap.spacing")
	}
	return own, errors.New("the size of its pixels is in a unit that Staffa cannot read; set terrain.heightmap.spacing")
}

func (b *builder) warnOfHeightmap(h *worldfile.Heightmap, ground *terrain.Heightmap) {
	name, m := filepath.Base(h.File), ground.Map
	if bits := heightmap.UsedBits(m); bits < 16 {
		step := math.Abs(ground.Range[1]-ground.Range[0]) / float64(int(1)<<bits-1)
		b.warn("heightmap-steps", "%s holds %d-bit heights, so the ground rises in steps of %.3g m and slopes are terraced; "+
			"export it at 16 bits", name, bits, step)
	}
	if m.Top == 1 && m.Bits == 16 {
		b.warn("heightmap-steps", "%s holds half floats, so its highest ground rises in steps of about a thousandth of its height, "+
			"and slopes are terraced; export it with 32-bit floats", name)
	}
	if m.Coloured {
		b.warn("heightmap-colour", "%s is in colour, and only its red is read; export it as greyscale", name)
	}
	// A spacing of 1 is seldom a choice: many world files have it from staffa init.
	if g := m.Georeference; h.Spacing == 1 && g != nil && g.Spacing != nil && g.Spacing.Y > 0 && g.Spacing.Y != 1 {
		b.warn("heightmap-spacing", "the samples of %s are %.3g m apart from north to south, not 1 m; "+
			"set terrain.heightmap.spacing to auto", name, g.Spacing.Y)
	}
}
