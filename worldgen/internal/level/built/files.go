package built

import (
	"fmt"
	"path"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/components"
)

// The files that every built folder has, but for the travels.
const (
	DescriptorName = "descriptor.json"
	ActorsName     = "actors.bin"
	ManifestName   = "manifest.json"
	TravelsName    = "travels.json"
	WorldName      = "world.yaml"
	PersistentName = "persistent.glb"
)

// File is a file's path from the folder, with forward slashes, and its content.
type File struct {
	Path  string `json:"path"`
	Bytes int64  `json:"bytes"`
	Sum   string `json:"sum"`
	// From version 3, a GLB or a mesh also has a packed copy, which games fetch in its place.
	PackedBytes int64  `json:"packed_bytes,omitzero"`
	PackedSum   string `json:"packed_sum,omitzero"`
}

// PackedSuffix makes the path of a file's packed copy. Servers that see ".gz" may claim the compression as theirs.
const PackedSuffix = ".packed"

// Plain returns the file without its packed copy.
func (f File) Plain() File { return File{Path: f.Path, Bytes: f.Bytes, Sum: f.Sum} }

// Fetched returns what a game fetches for the file: its packed copy, or itself if it has none.
func (f File) Fetched() File {
	if f.PackedSum == "" {
		return f
	}
	return File{Path: f.Path + PackedSuffix, Bytes: f.PackedBytes, Sum: f.PackedSum}
}

// isTable holds for the files that only Staffa reads. From version 3 they are packed, and have no plain copy.
func isTable(file string) bool {
	return file == ActorsName || file == FloorsName || file == CollisionName || file == HeightsName || file == MasksName ||
		file == ClipsName
}

// meshNameDigits is how much of its sum names a mesh.
const meshNameDigits = 16

// MeshPath names a mesh's vertices and indices by their content, so that they are stored once.
func MeshPath(data []byte) string { return "meshes/" + Sum(data)[:meshNameDigits] + ".bin" }

// FileOf describes a file.
func FileOf(path string, data []byte) File {
	return File{Path: path, Bytes: int64(len(data)), Sum: Sum(data)}
}

// Sum is the XXH3-128 of some data, as xxhsum -H2 prints it.
func Sum(data []byte) string { return fmt.Sprintf("%x", xxh3.Hash128(data).Bytes()) }

// StreamedSum is the [Sum] of all that was written to a hasher.
func StreamedSum(hasher *xxh3.Hasher) string { return fmt.Sprintf("%x", hasher.Sum128().Bytes()) }

// CellPath returns where a cell's package goes.
func CellPath(grid components.Grid, id components.CellID) string {
	return "cells/" + cellName(grid, id)
}

// ProxyPath returns where one level of a cell's proxy goes; 0 is the finest.
func ProxyPath(grid components.Grid, id components.CellID, level int) string {
	if level == 0 {
		return "proxies/" + cellName(grid, id)
	}
	return fmt.Sprintf("proxies/lod%d/%s", level, cellName(grid, id))
}

// FarPath returns where a group of the far view goes.
func FarPath(grid components.Grid, tier int, id components.CellID) string {
	return fmt.Sprintf("far/tier%d/%s", tier, cellName(grid, id))
}

func cellName(grid components.Grid, id components.CellID) string {
	if grid.Width == 0 {
		return fmt.Sprintf("z%d.glb", id.Z)
	}
	return fmt.Sprintf("x%d_y%d_z%d.glb", id.X, id.Y, id.Z)
}

// isBuildPath reports whether a build of any version gives a file this path.
// A descriptor may name no other, so that it cannot make a build remove a user's file, or a game leave the folder.
func isBuildPath(file string) bool {
	const (
		digits  = "0123456789"
		letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	)
	file = strings.TrimSuffix(file, PackedSuffix)
	switch file {
	case WorldName, ManifestName, TravelsName, ActorsName, PersistentName, FloorsName, RuntimeName, CollisionName, HeightsName, MasksName,
		ClipsName:
		return true
	}
	folder, name := path.Split(file)
	folder = strings.TrimSuffix(folder, "/")
	stem, extension, _ := strings.Cut(name, ".")
	level, isCoarser := strings.CutPrefix(folder, "proxies/lod")
	tier, isFar := strings.CutPrefix(folder, "far/tier")
	switch {
	case folder == "cells", folder == "proxies", isCoarser && isMadeOf(level, digits), isFar && isMadeOf(tier, digits):
		return isMadeOf(stem, digits+"xyz_-") && extension == "glb"
	case folder == "props":
		return isMadeOf(stem, digits) && extension == "glb"
	case folder == "meshes":
		return len(stem) == meshNameDigits && isMadeOf(stem, digits+"abcdef") && extension == "bin"
	case folder == "textures":
		return len(stem) == 32 && isMadeOf(stem, digits+"abcdef") && isMadeOf(extension, digits+letters)
	}
	return false
}

func isMadeOf(text, characters string) bool {
	return text != "" && strings.Trim(text, characters) == ""
}
