// Package layout is the part of a built folder's format that a game reads. It needs neither
// YAML nor the glTF codec, so that the wasm module is small. Package built has the rest.
package layout

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// Format and Version mark a descriptor. A reader takes this version and those before it.
const (
	Format  = "staffa-build"
	Version = 2
)

// The files that every built folder has.
const (
	DescriptorName = "descriptor.json"
	ActorsName     = "actors.bin"
	ManifestName   = "manifest.json"
	WorldName      = "world.yaml"
	PersistentName = "persistent.glb"
)

// Contents are the level and the files that descriptor.json lists.
type Contents struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Checksum is the Sum of this file with an empty checksum and no carriage returns.
	Checksum    string `json:"checksum"`
	ContentHash Hash   `json:"content_hash"` // That of the components.Level.
	components.Grid
	Bounds geom.Box `json:"bounds"`

	World    File `json:"world"`
	Manifest File `json:"manifest"`
	Actors   File `json:"actors"`
	// These six are from version 2. Only a world with a heightmap has Heights, and one with masks Masks.
	Floors    File      `json:"floors,omitzero"`
	Runtime   File      `json:"runtime,omitzero"`
	Collision File      `json:"collision,omitzero"`
	Heights   File      `json:"heights,omitzero"`
	Masks     File      `json:"masks,omitzero"`
	Props     []Product `json:"props,omitempty"` // Parallel to the runtime's meshes.

	Persistent  Cell                   `json:"persistent"`
	Cells       []Cell                 `json:"cells"`
	Textures    []File                 `json:"textures"`
	Containers  []components.Container `json:"containers"`
	FormerNames map[string]string      `json:"former_names,omitempty"`
	Traits      []components.Traits    `json:"traits"`
	Assets      []int64                `json:"assets"`
}

// Cell is a cell, or the persistent rest, with its files.
type Cell struct {
	components.CellInfo
	Actors  int     `json:"actors"` // Which they are is in actors.bin.
	Package Product `json:"package"`
	Proxy   Product `json:"proxy"`
}

// Product is what a build made of some input, and can keep while that input stays.
type Product struct {
	Input    Hash     `json:"input"`
	Files    []File   `json:"files"`              // A package has one; a proxy has one for each level.
	Textures []string `json:"textures,omitempty"` // The paths of those that the files name.
	Failure  string   `json:"failure,omitempty"`
	NotKept  []string `json:"not_kept,omitempty"` // What the source has there, and the package lacks.
	// Only a proxy has these. Draws and Errors, in pixels, are parallel to Files.
	Draws        []int     `json:"draws,omitempty"`
	Errors       []float64 `json:"errors,omitempty"`
	SharesImages bool      `json:"shares_images,omitempty"` // With its cell.
}

// Hash is written in hexadecimal, as JavaScript would round a number.
type Hash uint64

// MarshalText writes 16 digits.
func (h Hash) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%016x", uint64(h)), nil }

// UnmarshalText reads them.
func (h *Hash) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "%x", (*uint64)(h))
	return err
}

// Files lists all that the build wrote, but for the descriptor.
func (d *Contents) Files() []File {
	optional := slices.DeleteFunc([]File{d.Floors, d.Runtime, d.Collision, d.Heights, d.Masks}, func(file File) bool { return file == File{} })
	files := slices.Concat([]File{d.World, d.Manifest, d.Actors}, d.Persistent.Package.Files, d.Textures, optional)
	for i := range d.Props {
		files = append(files, d.Props[i].Files...)
	}
	for i := range d.Cells {
		files = append(append(files, d.Cells[i].Package.Files...), d.Cells[i].Proxy.Files...)
	}
	return files
}

// ChecksumField is how a descriptor spells its checksum.
func ChecksumField(sum string) []byte { return []byte(`"checksum": "` + sum + `"`) }

// Check judges contents, given the data that they were decoded from and how that ended. It checks every path and index.
func (d *Contents) Check(data []byte, decoding error, allowed func(path string) bool) error {
	plain := bytes.Replace(bytes.ReplaceAll(data, []byte("\r"), nil), ChecksumField(d.Checksum), ChecksumField(""), 1)
	switch {
	case d.Format == Format && d.Version > Version:
		return &Newer{DescriptorName, d.Version}
	case decoding != nil:
		return &Damage{DescriptorName, fmt.Sprintf("is damaged (%v)", decoding)}
	case d.Format != Format || d.Version < 1 || d.Checksum != Sum(plain):
		return &Damage{DescriptorName, "is damaged: it does not match its checksum"}
	}
	if problem := d.flaw(allowed); problem != "" {
		return &Damage{DescriptorName, "is damaged: " + problem}
	}
	return nil
}

func (d *Contents) flaw(allowed func(path string) bool) string {
	for _, file := range d.Files() {
		if !allowed(file.Path) {
			return fmt.Sprintf("a build writes no file %q", file.Path)
		}
	}
	for i, c := range d.Containers {
		if int(c.Parent) >= i || i > 0 && c.Parent < 0 {
			return fmt.Sprintf("containers[%d] has a wrong parent", i)
		}
	}
	if len(d.Containers) == 0 || !d.sound(&d.Persistent) {
		return "it lacks the main world or the persistent rest"
	}
	for i := range d.Cells {
		if !d.sound(&d.Cells[i]) || i > 0 && d.Cells[i-1].ID.Compare(d.Cells[i].ID) >= 0 {
			return fmt.Sprintf("cells[%d] is out of order, or names something that is not there", i)
		}
	}
	return ""
}

func (d *Contents) sound(c *Cell) bool {
	within := func(indices []int32, length int) bool {
		return !slices.ContainsFunc(indices, func(i int32) bool { return i < 0 || int(i) >= length })
	}
	return len(c.Package.Files) == 1 && len(c.Proxy.Files) == len(c.ProxyTriangles) &&
		within(c.Dependencies, len(d.Cells)) && within(c.Assets, len(d.Assets)) && within(c.ProxyAssets, len(d.Assets))
}
