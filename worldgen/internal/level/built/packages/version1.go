package packages

import (
	"encoding/json"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
)

// decodeVersion1 reads a package that has a node for each part, in order, and the rest in its scene's extras.
func decodeVersion1(name string, data []byte, open func(uri string) ([]byte, error)) ([]components.Part, error) {
	scene, err := gltf.Decode(name, data, open, gltf.Options{})
	if err != nil {
		return nil, err
	}
	var extras struct {
		Staffa struct {
			NotSolid   []int  `json:"not_solid"`
			Transforms []byte `json:"transforms"`
		} `json:"staffa"`
	}
	if json.Unmarshal(scene.Extras, &extras) != nil {
		return nil, errMismatch
	}
	transforms := built.NewCursor(extras.Staffa.Transforms)
	r := tableReader{parts: make([]components.Part, 0, len(scene.Nodes))}
	for i := range scene.Nodes {
		if i+1 < len(scene.Nodes) && scene.Nodes[i+1].Parent == i {
			continue // It only shears its child.
		}
		n := &scene.Nodes[i]
		transform := geom.Affine{X: transforms.Vec(), Y: transforms.Vec(), Z: transforms.Vec(), Origin: transforms.Vec()}
		r.parts = append(r.parts, components.Part{
			Solid: true, Placement: geom.Placement{Mesh: n.Mesh, Transform: transform},
			Name: n.Name, Light: n.Light, Extras: n.Extras,
		})
	}
	for _, i := range extras.Staffa.NotSolid {
		r.part(i).Solid = false
	}
	if transforms.Flawed() {
		return nil, errMismatch
	}
	return r.parts, r.err
}

// FlagActors finds in the parts what version 1 did not store: which actors have no look, and which no collision.
func FlagActors(l *components.Level, g *components.Geometry) {
	for _, parts := range append(slices.Clip(g.Cells), g.Persistent) {
		for i := range parts {
			p := &parts[i]
			actor := &l.Actors[p.Actor]
			actor.NoLook = p.Mesh == nil
			actor.NoCollision = p.Mesh == nil || !p.Solid
		}
	}
}
