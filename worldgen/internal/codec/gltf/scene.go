// Package gltf reads glTF 2.0 and GLB files into our own meshes and axes, and writes GLB.
//
// The reader is lenient where the geometry is not in doubt, because real levels
// break small rules; the writer is strict, and mends what it is given.
package gltf

import (
	"encoding/json"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/text"
)

// Options say how a file's coordinates become ours: metres, Z up.
type Options struct {
	From  text.Files // Where Read finds the files.
	Scale float64    // Metres for each unit of the file; zero is 1.
	ZUp   bool       // The file is already Z up.

	skipNodes bool
}

// Scene is the default scene of a file.
type Scene struct {
	Nodes     []Node // Depth first, so parents come before their children.
	Warnings  []Warning
	Files     []string // Every file read, the named one first.
	Copyright string
	Extras    json.RawMessage

	trace trace
}

// Warning is a flaw that leaves the geometry alone.
type Warning struct{ Kind, Message string }

// The kinds of Warning.
const (
	MissingTexture = "missing-texture" // An image is absent or damaged, and materials go without it.
	UnusedScene    = "unused-scene"
	UnplayedClip   = "unplayed-clip" // An animation is damaged or has no length, and its node stands still.
	UnreadShape    = "unread-shape"
)

// Node is one node of a scene.
type Node struct {
	Name      string
	Index     int         // In the file; for messages only.
	Parent    int         // Index into the same list, or -1.
	Transform geom.Affine // To world. It includes Options.Scale, which vertices do not.
	// Transform and Mesh are as written; [Node.Look] has them as drawn.
	// Mesh is shared between nodes. It has no surfaces if it is all points or lines.
	Mesh *geom.Mesh
	// Instances, if there are any, each place Mesh in the world, and Transform does not.
	Instances []geom.Affine
	// Light is a KHR_lights_punctual light. It shines along the node's +Y, which is glTF's -Z.
	// Its range includes Options.Scale.
	Light    json.RawMessage
	Animated bool // It or an ancestor is animated, or its mesh morphs.
	Moves    bool // Likewise, but keys that only hold a node where it is do not count.
	Skinned  bool
	Hidden   bool // By KHR_node_visibility, on it or an ancestor.
	Extras   json.RawMessage
	Marks    *Marks // Nil with none.
	Pose     *Pose  // Nil where it is shown as it is written.
	// Animation is nil unless clips move it. Keys that only hold it where it is, and morphs, do not count.
	Animation *Animation
}
