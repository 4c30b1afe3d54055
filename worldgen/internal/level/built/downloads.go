package built

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// Downloads returns the sizes of what Go's loader and JavaScript fetch. Before version 3 it is nil, so that
// what was recorded in such a folder plays as it did.
func (d *Descriptor) Downloads() *components.Downloads {
	if d.Version < 3 {
		return nil
	}
	return d.downloads(func(file File) int64 { return file.Fetched().Bytes })
}

// MostFetched returns the sizes that hold for any game, be it one whose engine reads the plain files.
func (d *Descriptor) MostFetched() *components.Downloads {
	if d.PackedOnly {
		return d.Downloads()
	}
	return d.downloads(func(file File) int64 { return max(file.Bytes, file.PackedBytes) })
}

func (d *Descriptor) downloads(sizeOf func(File) int64) *components.Downloads {
	downloads := &components.Downloads{}
	for _, file := range slices.Concat(d.Textures, d.Meshes) {
		downloads.Shared = append(downloads.Shared, sizeOf(file))
	}
	indices := d.sharedIndices()
	downloadOf := func(product *Product) (download components.Download) {
		for _, file := range product.Files {
			download.Bytes += sizeOf(file)
		}
		for _, path := range slices.Concat(product.Textures, product.Meshes) {
			if index, listed := indices[path]; listed {
				download.Shared = append(download.Shared, int32(index))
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
