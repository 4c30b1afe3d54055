package scatter

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/internal/export"
)

// Format is a kind of file to write. The zero Format writes none, for a run that only counts or draws.
type Format string

// The formats.
const (
	CSV    Format = "csv"    // A row for each instance, in metres with Z up.
	GLB    Format = "glb"    // EXT_mesh_gpu_instancing, a node for each chunk and mesh.
	Godot  Format = "godot"  // A Godot 4 .tscn, a MultiMesh for each chunk and mesh.
	Unreal Format = "unreal" // CSV for a DataTable, in Unreal's axes and centimetres.
	Unity  Format = "unity"  // CSV in Unity's axes.

	GLBNodes Format = "glb-nodes" // A plain node for each instance, for importers with no instancing.
)

var formatNames = []string{string(CSV), string(GLB), string(GLBNodes), string(Godot), string(Unreal), string(Unity)}

// ParseFormat reads a format's name, in any letter case.
func ParseFormat(name string) (Format, error) {
	word := strings.ToLower(strings.TrimSpace(name))
	if !slices.Contains(formatNames, word) {
		return "", fmt.Errorf("%q is not one of the formats (%s)%s", name, strings.Join(formatNames, ", "), text.Suggest(word, formatNames))
	}
	return Format(word), nil
}

// FormatOf returns the format that a file's name stands for. One without an extension is CSV.
func FormatOf(path string) (format Format, ok bool) {
	format, ok = map[string]Format{"": CSV, ".csv": CSV, ".txt": CSV, ".glb": GLB, ".tscn": Godot}[strings.ToLower(filepath.Ext(path))]
	return format, ok
}

// The most tiles of one export, counting each layer's apart.
const (
	MaxTiles = 100_000_000_000
	// MaxAssetTiles is for GLB, Godot and Unreal, whose files an engine loads whole.
	MaxAssetTiles = 250_000_000
)

func (f Format) maxTiles() float64 {
	if f == GLB || f == GLBNodes || f == Godot || f == Unreal {
		return MaxAssetTiles
	}
	return MaxTiles
}

func (f Format) encoder(w *worldgen.World) (export.Format, error) {
	switch f {
	case "":
		return export.Nothing{}, nil
	case CSV:
		return export.CSV(w.Field), nil
	case GLB:
		return export.GLB(w.Field, propsOf(w), w.PropsCopyright), nil
	case GLBNodes:
		return export.GLBNodes(w.Field, propsOf(w), w.PropsCopyright), nil
	case Godot:
		return export.Godot(w.Field, propsOf(w)), nil
	case Unreal:
		return export.Unreal(w.Field), nil
	case Unity:
		return export.Unity(w.Field), nil
	}
	return nil, fmt.Errorf("%q is not a format; use one of the constants, or ParseFormat", f)
}

func propsOf(w *worldgen.World) []export.Prop {
	props := make([]export.Prop, len(w.Props))
	for i, mesh := range w.Props {
		props[i].Mesh = mesh
		if w.PropColliders != nil {
			props[i].Colliders = w.PropColliders[i]
		}
		if w.Config != nil {
			props[i].Resource = w.Config.Meshes[w.Field.Meshes[i].Name].Resource
		}
	}
	return props
}
