package plan

import (
	"context"
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/packages"
	"github.com/staffa-sim/staffa/worldgen/internal/level/partition"
)

// These bound the JSON of a proxy's file, but for the materials that it has from its cell.
const (
	proxyFileBytes = 1 << 10
	proxyDrawBytes = 2 << 10
)

// MostFetched bounds what a game would fetch for each package, if the level were built. It composes
// the cells' plain files, which takes a small share of a build's time, as it packs and stores nothing.
func MostFetched(ctx context.Context, cut *partition.Result, copyright string, workers int) (*components.Downloads, error) {
	originals, err := Reopen(ctx, cut.Source(), workers)
	if err != nil {
		return nil, err
	}
	p, level := New(cut, originals), cut.Level
	held := level.InMemory()
	most := &components.Downloads{
		Cells:   make([]components.Download, len(level.Cells)),
		Proxies: make([]components.Download, len(level.Cells)),
	}
	var materials gltf.Materials
	err = parallel.For(ctx, workers, len(level.Cells), func(_, i int) error {
		content, _ := p.Content(int32(i))
		content.Copyright = copyright
		shared := scales{materials: &materials}
		glb, _, err := content.Encode(built.CellPath(level.Grid, level.Cells[i].ID), &shared)
		// The simulated disk charges a source level its bytes in memory, so the bound covers those too.
		most.Cells[i].Bytes = max(int64(len(glb.Data))+shared.bytes, held.Alone(held.Cells[i]))
		most.Proxies[i].Bytes = held.Alone(held.Proxies[i])
		for _, draws := range cut.ProxyDraws(i) {
			most.Proxies[i].Bytes += int64(proxyFileBytes + proxyDrawBytes*draws + len(copyright))
			most.Proxies[i].Bytes += materialBytes(content)
		}
		return err
	})
	return most, err
}

func materialBytes(content *packages.Content) (bytes int64) {
	seen := map[*geom.Material]bool{nil: true}
	for i := range content.Parts {
		mesh := content.Parts[i].Mesh
		for k := 0; mesh != nil && k < len(mesh.Surfaces); k++ {
			if material := mesh.Surfaces[k].Material; !seen[material] {
				seen[material] = true
				bytes += int64(len(material.Definition))
			}
		}
	}
	return bytes
}

// scales is a store that only adds up what it is given. Its paths are as long as any real one.
type scales struct {
	bytes     int64
	images    int
	materials *gltf.Materials
}

func (s *scales) Texture(image *geom.Image) string {
	s.bytes += int64(len(image.Data))
	s.images++
	return fmt.Sprintf("textures/%032d.ktx2", s.images)
}

func (s *scales) Materials() *gltf.Materials { return s.materials }

func (s *scales) Mesh(mesh gltf.Binary) string {
	s.bytes += int64(len(mesh.Data))
	return built.MeshPath(nil)
}
