package worldgen

import (
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/packages"
)

// Unpack returns the plain GLB or mesh that a built folder's .packed file stands for.
// It is for a game with an importer of its own, since the loader unpacks what it reads.
func Unpack(packed []byte) ([]byte, error) { return packages.Unpack(packed, gltf.MaxFileBytes) }
