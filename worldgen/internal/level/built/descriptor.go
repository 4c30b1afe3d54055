package built

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// Format and Version mark a descriptor. A reader takes this version and those before it.
const (
	Format  = "staffa-build"
	Version = 3
)

// Descriptor is the content of descriptor.json.
type Descriptor struct {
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

	// Clips is from version 3, and only where an actor is animated.
	Clips File `json:"clips,omitzero"`

	Persistent  Cell                   `json:"persistent"`
	Cells       []Cell                 `json:"cells"`
	Textures    []File                 `json:"textures"`
	Meshes      []File                 `json:"meshes,omitempty"` // Those that packages share, from version 3.
	Containers  []components.Container `json:"containers"`
	FormerNames map[string]string      `json:"former_names,omitempty"`
	Traits      []components.Traits    `json:"traits"`
	Assets      []int64                `json:"assets"`

	// Only tools need the rest.
	Settings      Settings  `json:"settings"`
	Start         geom.Vec3 `json:"start"`
	Sources       []Source  `json:"sources"`
	Report        Report    `json:"report"`
	Copyright     string    `json:"copyright,omitempty"`
	ManifestInput Hash      `json:"manifest_input"`
	// StartMarks let the start be found again, for another pawn or soak.volume.
	StartMarks []geom.Vec3 `json:"start_marks,omitempty"`
	// Travels is empty where nothing moves, and nil in a folder that was built before they were stored.
	Travels []components.Travel `json:"travels"`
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
	Meshes   []string `json:"meshes,omitempty"`   // The same.
	Failure  string   `json:"failure,omitempty"`
	NotKept  []string `json:"not_kept,omitempty"` // What the source has there, and the package lacks.
	// Only a proxy has these. Draws and Errors, in pixels, are parallel to Files.
	Draws        []int     `json:"draws,omitempty"`
	Errors       []float64 `json:"errors,omitempty"`
	SharesImages bool      `json:"shares_images,omitempty"` // With its cell.
}

// Settings are those that the folder was built with; world.yaml has them all.
type Settings struct {
	Hash Hash `json:"hash"` // See level.SettingsHash.
	// These two are the world file's sections, for people and other programs to read.
	Partition json.RawMessage `json:"partition"`
	Streaming json.RawMessage `json:"streaming"`
}

// Source is a file that the build read.
type Source struct {
	File
	WorldFile bool `json:"world_file,omitempty"`
}

// Report is what the build found in the source.
type Report struct {
	Instances int                  `json:"instances"`
	Triangles int                  `json:"triangles"`
	Warnings  []components.Warning `json:"warnings"`
	// Recognised and Bounds are as analyze gives them. Bounds are left out where they are the level's.
	Recognised map[string]int `json:"recognised,omitempty"`
	Bounds     *geom.Box      `json:"bounds,omitempty"`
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

// Files lists all that the build wrote, but for the descriptor. A packed copy is a file of its own.
func (d *Descriptor) Files() (files []File) {
	for _, file := range d.listed() {
		files = append(files, file.Plain())
		if file.PackedSum != "" {
			files = append(files, file.Fetched())
		}
	}
	return files
}

func (d *Descriptor) listed() []File {
	files := slices.Concat([]File{d.World, d.Manifest, d.Actors}, d.Persistent.Package.Files, d.Textures, d.Meshes)
	for _, optional := range []File{d.Floors, d.Runtime, d.Collision, d.Heights, d.Masks, d.Clips} {
		if optional != (File{}) {
			files = append(files, optional)
		}
	}
	for i := range d.Props {
		files = append(files, d.Props[i].Files...)
	}
	for i := range d.Cells {
		files = append(files, d.Cells[i].Package.Files...)
		files = append(files, d.Cells[i].Proxy.Files...)
	}
	return files
}

// Encode returns descriptor.json, of the current version.
func (d *Descriptor) Encode() ([]byte, error) {
	d.Format, d.Version = Format, Version
	d.Checksum = ""
	data, err := json.Marshal(d) // Every game fetches it first, so it has no spaces.
	if err != nil {
		return nil, err
	}
	data = append(data, '\n')
	return bytes.Replace(data, d.checksumField(""), d.checksumField(Sum(data)), 1), nil
}

func (d *Descriptor) checksumField(sum string) []byte {
	if d.Version < 3 {
		return []byte(`"checksum": "` + sum + `"`)
	}
	return []byte(`"checksum":"` + sum + `"`)
}

// decode reads a descriptor, and checks every path and index in it. Path is for errors.
func (d *Descriptor) decode(path string, data []byte) error {
	err := json.Unmarshal(data, d)
	if d.Format == Format && d.Version > Version {
		return &Newer{path, d.Version}
	}
	if err != nil {
		return &Damage{path, fmt.Sprintf("is damaged (%v)", err)}
	}
	summed := bytes.Replace(withoutCarriageReturns(data), d.checksumField(d.Checksum), d.checksumField(""), 1)
	if d.Format != Format || d.Version < 1 || d.Checksum != Sum(summed) {
		return &Damage{path, "is damaged: it does not match its checksum"}
	}
	if problem := d.problem(); problem != "" {
		return &Damage{path, "is damaged: " + problem}
	}
	return nil
}

// problem words the first path or index that is wrong, or returns "".
func (d *Descriptor) problem() string {
	for _, file := range d.Files() {
		if !isBuildPath(file.Path) {
			return fmt.Sprintf("a build writes no file %q", file.Path)
		}
	}
	for i, c := range d.Containers {
		if int(c.Parent) >= i || i > 0 && c.Parent < 0 {
			return fmt.Sprintf("containers[%d] has a wrong parent", i)
		}
	}
	if len(d.Containers) == 0 || !d.isValid(&d.Persistent) {
		return "it lacks the main world or the persistent rest"
	}
	for i := range d.Cells {
		inOrder := i == 0 || d.Cells[i-1].ID.Compare(d.Cells[i].ID) < 0
		if !inOrder || !d.isValid(&d.Cells[i]) {
			return fmt.Sprintf("cells[%d] is out of order, or names something that is not there", i)
		}
	}
	return ""
}

func (d *Descriptor) isValid(c *Cell) bool {
	within := func(indices []int32, length int) bool {
		return !slices.ContainsFunc(indices, func(i int32) bool { return i < 0 || int(i) >= length })
	}
	return len(c.Package.Files) == 1 &&
		len(c.Proxy.Files) == len(c.ProxyTriangles) &&
		within(c.Dependencies, len(d.Cells)) &&
		within(c.Assets, len(d.Assets)) &&
		within(c.ProxyAssets, len(d.Assets))
}
