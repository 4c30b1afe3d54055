package gltf

import (
	"bytes"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// Outline is a quick reading of a document that a [Composer] wrote.
type Outline struct {
	// Transforms take each node to the world, in the file's own axes. The npm package's nodes.js
	// takes the same steps, to get the same bits.
	Transforms []geom.Affine
	Parts      OutlinedParts
}

// OutlinedParts is some of a document's [PackageExtension].
type OutlinedParts struct {
	Nodes, GPUInstances []int
	Transforms          []byte // In base64, within the document.
}

func (p *OutlinedParts) read(s *scanner) {
	s.object(func(key []byte) {
		switch string(key) {
		case "nodes":
			s.array(func(int) { p.Nodes = append(p.Nodes, s.whole()) })
		case "gpu_instances":
			s.array(func(int) { p.GPUInstances = append(p.GPUInstances, s.whole()) })
		case "transforms":
			p.Transforms = bytes.Trim(s.skim(), `"`)
		default:
			s.skim()
		}
	})
}

// OutlineOf returns what it could read of a damaged document.
func OutlineOf(document []byte) (o Outline) {
	var children [][]int
	s := &scanner{data: document}
	s.object(func(key []byte) {
		switch string(key) {
		case "nodes":
			s.array(func(int) {
				transform, below := outlineNode(s)
				o.Transforms = append(o.Transforms, transform)
				children = append(children, below)
			})
		case "extensions":
			s.field(PackageExtension, func() { o.Parts.read(s) })
		default:
			s.skim()
		}
	})
	placeChildren(o.Transforms, children)
	return o
}

// outlineNode reads a node, which a Composer never gives a matrix.
func outlineNode(s *scanner) (local geom.Affine, children []int) {
	translation, rotation, scale := [4]float64{}, [4]float64{3: 1}, [4]float64{1, 1, 1}
	s.object(func(key []byte) {
		switch string(key) {
		case "translation":
			s.numbers(translation[:3])
		case "rotation":
			s.numbers(rotation[:])
		case "scale":
			s.numbers(scale[:3])
		case "children":
			s.array(func(int) { children = append(children, s.whole()) })
		default:
			s.skim()
		}
	})
	return compose(translation, rotation, scale), children
}

// placeChildren turns local transforms into those to the world.
func placeChildren(transforms []geom.Affine, children [][]int) {
	parents := slices.Repeat([]int{none}, len(transforms))
	for parent := range children {
		for _, child := range children[parent] {
			if child >= 0 && child < len(parents) {
				parents[child] = parent
			}
		}
	}
	var placed []int
	for i, parent := range parents {
		if parent == none {
			placed = append(placed, i)
		}
	}
	for i := 0; i < len(placed); i++ {
		parent := placed[i]
		for _, child := range children[parent] {
			if child >= 0 && child < len(parents) && parents[child] == parent {
				transforms[child] = transforms[parent].Mul(transforms[child])
				parents[child] = none // A damaged list may name it twice.
				placed = append(placed, child)
			}
		}
	}
}
