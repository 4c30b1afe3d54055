package built

import (
	"path/filepath"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/base/samples"
	"github.com/staffa-sim/staffa/worldgen/internal/land/terrain"
)

// MasksName is the file of the layers' masks: one grid after another, each as in heights.bin.
const MasksName = "masks.bin"

// Mask places some samples of masks.bin for a layer. Layers may share them.
type Mask struct {
	Layer  string    `json:"layer"`
	Offset int       `json:"offset"` // In bytes.
	Width  int       `json:"width"`
	Height int       `json:"height"`
	Top    uint16    `json:"top"`
	Floats bool      `json:"floats,omitzero"`
	Min    geom.Vec2 `json:"min"`
	Max    geom.Vec2 `json:"max"`
}

// EncodeMasks returns masks.bin, or nil if the layers have none.
// It takes the folders of this machine out of their files' names.
func (r *Runtime) EncodeMasks(paintings map[string]hexa.Painting) (data []byte) {
	offsets := map[*samples.Map]int{}
	r.Layers = slices.Clone(r.Layers)
	for i := range r.Layers {
		layer := &r.Layers[i]
		mask, ok := paintings[layer.Name].(*terrain.Mask)
		if !ok {
			continue
		}
		layer.Mask = new(*layer.Mask)
		layer.Mask.File = filepath.Base(layer.Mask.File)
		m := mask.Map
		if _, known := offsets[m]; !known {
			offsets[m] = len(data)
			data = appendSamples(data, m)
		}
		r.Masks = append(r.Masks, Mask{
			Layer: layer.Name, Offset: offsets[m], Width: m.Width, Height: m.Height, Top: m.Top,
			Floats: m.Floats != nil, Min: mask.Area.Min, Max: mask.Area.Max,
		})
	}
	return data
}

func (f *Folder) masks(r *Runtime) (map[string]hexa.Painting, error) {
	if len(r.Masks) == 0 {
		return nil, nil
	}
	data, err := f.Read(f.Masks)
	if err != nil {
		return nil, err
	}
	paintings := map[string]hexa.Painting{}
	decoded := map[int]*samples.Map{}
	for _, mask := range r.Masks {
		layer := slices.IndexFunc(r.Layers, func(l hexa.Layer) bool { return l.Name == mask.Layer && l.Mask != nil })
		if layer < 0 || mask.Offset < 0 || mask.Offset > len(data) {
			return nil, f.Mismatch(MasksName)
		}
		if decoded[mask.Offset] == nil {
			decoded[mask.Offset] = &samples.Map{Width: mask.Width, Height: mask.Height, Top: mask.Top}
			if !decodeSamples(data[mask.Offset:], decoded[mask.Offset], mask.Floats) {
				return nil, f.Mismatch(MasksName)
			}
		}
		paintings[mask.Layer] = &terrain.Mask{
			Map:    decoded[mask.Offset],
			Area:   hexa.Rect{Min: mask.Min, Max: mask.Max},
			Invert: r.Layers[layer].Mask.Invert,
		}
	}
	return paintings, nil
}
