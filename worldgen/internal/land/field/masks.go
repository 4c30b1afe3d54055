package field

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/heightmap"
	"github.com/staffa-sim/staffa/worldgen/internal/land/terrain"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// maskSource is one reading of a file. Layers that have the same share its samples.
type maskSource struct {
	file   string
	layout heightmap.Layout
}

// addMasks comes after the terrain, whose heightmap may be nil.
func (b *builder) addMasks(under *worldfile.Heightmap) error {
	under = cmp.Or(under, &worldfile.Heightmap{})
	read := map[maskSource]*heightmap.Map{}
	for i := range b.Field.Layers {
		layer := &b.Field.Layers[i]
		mask := layer.Mask
		if mask == nil {
			continue
		}
		source := maskSource{mask.File, heightmap.Layout{Flip: *cmp.Or(mask.Flip, &under.Flip), Mirror: under.Engine == "unity", Channel: strings.Index("rgba", mask.Channel)}}
		if read[source] == nil {
			m, err := b.readMask(source)
			if err != nil {
				return fmt.Errorf("layers.%s.mask: %w", layer.Name, err)
			}
			read[source] = m
		}
		if b.Field.Masks == nil {
			b.Field.Masks = map[string]hexa.Painting{}
		}
		b.Field.Masks[layer.Name] = &terrain.Mask{Map: read[source], Area: b.maskArea(mask, read[source], *under), Invert: mask.Invert}
	}
	if ground, ok := b.Terrain.(*terrain.Heightmap); ok {
		b.Warnings = append(b.Warnings, MissedMasks(b.Field, rectOf(ground.Extent()), "the terrain")...)
	}
	return nil
}

func (b *builder) readMask(source maskSource) (*heightmap.Map, error) {
	m, err := heightmap.ReadPicture(b.from, source.file, source.layout)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(b.Files, source.file) {
		b.Files = append(b.Files, source.file)
	}
	b.hashMap(m)
	return m, nil
}

func rectOf(extent [4]float64) hexa.Rect {
	return hexa.Rect{Min: geom.Vec2{X: extent[0], Y: extent[1]}, Max: geom.Vec2{X: extent[2], Y: extent[3]}}
}

// maskArea lays a mask as the terrain's heightmap lies, but for the origin and the spacing that it has of its own.
func (b *builder) maskArea(mask *hexa.Mask, m *heightmap.Map, under worldfile.Heightmap) hexa.Rect {
	size := geom.Vec2{X: float64(m.Width - 1), Y: float64(m.Height - 1)}.Scale(cmp.Or(mask.Spacing, 1))
	if ground, ok := b.Terrain.(*terrain.Heightmap); ok && mask.Spacing == 0 {
		size = ground.Size()
	}
	under.Origin = *cmp.Or(mask.Origin, &under.Origin)
	corner := southWest(&under, size)
	return hexa.Rect{Min: corner, Max: corner.Add(size)}
}

// MissedMasks warns of each layer whose mask lies wholly outside an area, which has a name.
func MissedMasks(f *hexa.Field, area hexa.Rect, name string) (warnings []components.Warning) {
	spell := func(r hexa.Rect) string {
		return fmt.Sprintf("%.10g,%.10g,%.10g,%.10g", r.Min.X, r.Min.Y, r.Max.X, r.Max.Y)
	}
	for i := range f.Layers {
		layer := &f.Layers[i]
		if layer.Mask == nil || !layer.Enabled {
			continue
		}
		if b := f.Masks[layer.Name].Bounds(); b.Min.X >= area.Max.X || b.Max.X <= area.Min.X || b.Min.Y >= area.Max.Y || b.Max.Y <= area.Min.Y {
			warnings = append(warnings, components.Warning{Kind: "mask-misses", Message: fmt.Sprintf(
				"the mask %s of layer %q covers %s and misses %s, %s, so the layer places nothing there; set the mask's origin and spacing",
				filepath.Base(layer.Mask.File), layer.Name, spell(b), name, spell(area))})
		}
	}
	return warnings
}
