// Package built is the format of a built folder, which docs/baking.md describes.
package built

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/internal/base/journal"
	"github.com/staffa-sim/staffa/worldgen/internal/level/layout"
	"github.com/staffa-sim/staffa/worldgen/internal/level/manifest"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

const maxDescriptorBytes = 2 << 30

// Descriptor is the content of descriptor.json: what a game needs, and what only tools do.
type Descriptor struct {
	layout.Contents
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

	from text.Files // Where it was read, and so where the files that it lists are.
}

// Settings are those that the folder was built with; world.yaml has them all.
type Settings struct {
	Hash      Hash                 `json:"hash"` // See SettingsHash.
	Partition worldfile.Partition  `json:"partition"`
	Streaming components.Streaming `json:"streaming"`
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

// Source is a file that the build read.
type Source struct {
	File
	WorldFile bool `json:"world_file,omitempty"`
}

// SettingsHash covers the settings that decide what the cells hold, wherever their files are.
func SettingsHash(c *worldfile.Config) Hash {
	level, instances, partition := c.Level, append([]worldfile.Instance(nil), c.Instances...), c.Partition
	level.File, partition.Mode = filepath.Base(level.File), ""
	for i := range instances {
		instances[i].File = filepath.Base(instances[i].File)
		instances[i].DataLayers = append([]string(nil), instances[i].DataLayers...)
	}
	var h digest.Hasher
	// Folders of version 1 have the hash of a proxy with these two keys only.
	type firstProxy struct {
		Method string    `json:"method"`
		Ratios []float64 `json:"ratios"`
	}
	cut := struct {
		worldfile.Partition
		Proxy firstProxy `json:"proxy"`
	}{partition, firstProxy{partition.Proxy.Method, partition.Proxy.Ratios}}
	h.Uint(digest.JSON(level), digest.JSON(instances), digest.JSON(append([]worldfile.ActorRule(nil), c.Actors...)), digest.JSON(cut))
	if p, usual := partition.Proxy, worldfile.Default().Partition.Proxy; p.PixelError != usual.PixelError || p.TextureSize != usual.TextureSize {
		h.Float(p.PixelError, float64(p.TextureSize))
	}
	return Hash(h.Sum())
}

// ReadManifest reads and checks the manifest of the folder dir.
func (d *Descriptor) ReadManifest(dir string) (*manifest.Stored, error) {
	data, err := Read(d.from, dir, d.Manifest)
	if err != nil {
		return nil, err
	}
	return manifest.Decode(filepath.Join(dir, ManifestName), data)
}

// Encode returns descriptor.json.
func (d *Descriptor) Encode() ([]byte, error) {
	d.Format, d.Version, d.Checksum = layout.Format, Version, ""
	data, err := json.MarshalIndent(d, "", " ")
	data = append(data, '\n')
	return bytes.Replace(data, layout.ChecksumField(""), layout.ChecksumField(Sum(data)), 1), err
}

// ErrNotBuilt is the error for a folder without a descriptor.
var ErrNotBuilt = errors.New("it has no " + DescriptorName + "; name a folder that staffa build wrote")

// ReadDescriptor returns a folder's descriptor, with every path and index checked.
func ReadDescriptor(from text.Files, dir string) (*Descriptor, error) {
	data, err := journal.ReadFile(from, dir, DescriptorName, maxDescriptorBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", dir, ErrNotBuilt)
	}
	if err != nil {
		return nil, err
	}
	d, err := decodeDescriptor(dir, data)
	if err == nil {
		d.from = from
	}
	return d, err
}

// generated matches every name that a build gives a file, so that no descriptor can make us remove another.
var generated = regexp.MustCompile(`^(world\.yaml|(manifest|runtime)\.json|(actors|floors|collision|heights|masks)\.bin|props/\d+\.glb|persistent\.glb|(cells|proxies(/lod\d+)?)/[xyz\d_-]+\.glb|textures/[0-9a-f]{32}\.\w+)$`)

func decodeDescriptor(dir string, data []byte) (*Descriptor, error) {
	var d Descriptor
	if err := d.Check(data, json.Unmarshal(data, &d), generated.MatchString); err != nil {
		return nil, layout.In(dir, err)
	}
	return &d, nil
}

func (d *Descriptor) reader(dir string) layout.Reader {
	return func(file File) ([]byte, error) { return Read(d.from, dir, file) }
}

// Level returns the level as the build saw it.
func (d *Descriptor) Level(dir string) (*components.Level, error) {
	l, err := d.Contents.Level(d.reader(dir))
	return l, layout.In(dir, err)
}

// StoredMaps reads floors.bin, which a folder of version 1 lacks.
func (d *Descriptor) StoredMaps(dir string) ([]layout.StoredMap, error) {
	return d.Contents.StoredMaps(d.reader(dir))
}

// FloorMap returns the folder's [components.World.FloorMap].
func (d *Descriptor) FloorMap(dir string) (func(cell int) *components.FloorMap, error) {
	maps, err := d.Contents.FloorMap(d.reader(dir))
	return maps, layout.In(dir, err)
}

// CheckShipped verifies the files that only package shipped reads.
func (d *Descriptor) CheckShipped(dir string) error {
	files := []File{d.Runtime, d.Collision, d.Heights, d.Masks}
	for i := range d.Props {
		files = append(files, d.Props[i].Files...)
	}
	for _, file := range files {
		if file.Path == "" {
			continue
		}
		if _, err := Read(d.from, dir, file); err != nil {
			return err
		}
	}
	return nil
}

// Ours reports whether a build has written in a folder, whatever has become of its descriptor.
func Ours(dir string) bool {
	data, _ := journal.ReadFile(text.Disk, dir, ActorsName, maxDescriptorBytes)
	return bytes.HasPrefix(data, []byte(layout.ActorsMark))
}
