package built

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// Downloads returns the sizes of what a game fetches. Before version 3 it is nil, so that
// what was recorded in such a folder plays as it did.
func (d *Descriptor) Downloads() *components.Downloads {
	if d.Version < 3 {
		return nil
	}
	downloads := &components.Downloads{}
	indices := map[string]int32{}
	for i, file := range slices.Concat(d.Textures, d.Meshes) {
		indices[file.Path] = int32(i)
		downloads.Shared = append(downloads.Shared, file.Fetched().Bytes)
	}
	downloadOf := func(product *Product) (download components.Download) {
		for _, file := range product.Files {
			download.Bytes += file.Fetched().Bytes
		}
		for _, path := range slices.Concat(product.Textures, product.Meshes) {
			if index, listed := indices[path]; listed {
				download.Shared = append(download.Shared, index)
			}
		}
		return download
	}
	downloads.Persistent = downloadOf(&d.Persistent.Package)
	for i := range d.Cells {
		downloads.Cells = append(downloads.Cells, downloadOf(&d.Cells[i].Package))
		downloads.Proxies = append(downloads.Proxies, downloadOf(&d.Cells[i].Proxy))
	}
	return downloads
}
