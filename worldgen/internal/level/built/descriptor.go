package built

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/far"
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

	// PackedOnly says that a file with a packed copy is not there in its plain form.
	PackedOnly bool `json:"packed_only,omitempty"`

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
	Far         []Product              `json:"far,omitempty"` // The far view's groups, from version 3.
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
	// Travels is from version 3, and only where an actor is animated. It is a file of its own, as no game needs it.
	Travels File `json:"travels,omitzero"`
}

// Cell is a cell, or the persistent rest, with its files.
type Cell struct {
	components.CellInfo
	Actors  int     `json:"actors"` // Which they are is in actors.bin.
	Package Product `json:"package"`
	Proxy   Product `json:"proxy"`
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
		if file.PackedSum == "" || !d.PackedOnly {
			files = append(files, file.Plain())
		}
		if file.PackedSum != "" {
			files = append(files, file.Fetched())
		}
	}
	return files
}

func (d *Descriptor) listed() []File {
	files := slices.Concat([]File{d.World, d.Manifest, d.Actors}, d.Textures, d.Meshes)
	for _, optional := range []File{d.Floors, d.Runtime, d.Collision, d.Heights, d.Masks, d.Clips, d.Travels} {
		if optional != (File{}) {
			files = append(files, optional)
		}
	}
	for product := range d.Products {
		files = append(files, product.Files...)
	}
	return files
}

// Encode returns descriptor.json, of the current version.
func (d *Descriptor) Encode() ([]byte, error) {
	d.Format, d.Version = Format, Version
	d.Checksum = ""
	d.numberShared()
	defer d.nameShared()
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
	if !d.nameShared() {
		return "a package names a texture or a mesh that is not there"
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
	if d.Version >= 3 && !d.hasFarView() {
		return "its far view does not fit its cells"
	}
	return ""
}

// hasFarView holds if there is a file for each of the groups that the cells make.
func (d *Descriptor) hasFarView() bool {
	level := &components.Level{Grid: d.Grid, Cells: make([]components.CellInfo, len(d.Cells))}
	for i := range d.Cells {
		level.Cells[i] = d.Cells[i].CellInfo
	}
	lacksFile := func(group Product) bool { return len(group.Files) != 1 }
	return len(d.Far) == len(far.NewTree(level).Groups) && !slices.ContainsFunc(d.Far, lacksFile)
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
