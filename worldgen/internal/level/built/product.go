package built

import "slices"

// Product is what a build made of some input, and can keep while that input stays.
type Product struct {
	Input    Hash     `json:"input"`
	Files    []File   `json:"files"`              // A package has one; a proxy has one for each level.
	Textures []string `json:"textures,omitempty"` // The paths of those that the files name.
	Meshes   []string `json:"-"`                  // The same.
	// From version 3 the JSON has those two as indices into the descriptor's textures and then its meshes.
	Shared  []int    `json:"shared,omitempty"`
	Failure string   `json:"failure,omitempty"`
	NotKept []string `json:"not_kept,omitempty"` // What the source has there, and the package lacks.
	// Only a proxy has these. Draws and Errors, in pixels, are parallel to Files.
	Draws        []int     `json:"draws,omitempty"`
	Errors       []float64 `json:"errors,omitempty"`
	SharesImages bool      `json:"shares_images,omitempty"` // With its cell.
}

// Products yields the props, the persistent rest, each cell's package and proxy, and the far view's groups.
func (d *Descriptor) Products(yield func(*Product) bool) {
	var products []*Product
	for i := range d.Props {
		products = append(products, &d.Props[i])
	}
	products = append(products, &d.Persistent.Package)
	for i := range d.Cells {
		products = append(products, &d.Cells[i].Package, &d.Cells[i].Proxy)
	}
	for i := range d.Far {
		products = append(products, &d.Far[i])
	}
	slices.Values(products)(yield)
}

// sharedIndices numbers the textures and then the meshes, by path.
func (d *Descriptor) sharedIndices() map[string]int {
	indices := map[string]int{}
	for i, file := range slices.Concat(d.Textures, d.Meshes) {
		indices[file.Path] = i
	}
	return indices
}

// numberShared turns the products' paths into indices, as paths would be most of a large level's descriptor.
func (d *Descriptor) numberShared() {
	indices := d.sharedIndices()
	for product := range d.Products {
		for _, path := range slices.Concat(product.Textures, product.Meshes) {
			product.Shared = append(product.Shared, indices[path])
		}
		product.Textures, product.Meshes = nil, nil
	}
}

// nameShared undoes that, and reports whether every index is in range.
func (d *Descriptor) nameShared() bool {
	for product := range d.Products {
		for _, i := range product.Shared {
			switch {
			case i < 0 || i >= len(d.Textures)+len(d.Meshes):
				return false
			case i < len(d.Textures):
				product.Textures = append(product.Textures, d.Textures[i].Path)
			default:
				product.Meshes = append(product.Meshes, d.Meshes[i-len(d.Textures)].Path)
			}
		}
		product.Shared = nil
	}
	return true
}
