package gltf

import (
	"fmt"

	"github.com/staffa-sim/staffa/geom"
)

func (e *encoder) add(o *Object) error {
	if e.err != nil {
		return e.err
	}
	valid := inRange(&o.Transform)
	for i := range o.Instances {
		valid = valid && inRange(&o.Instances[i])
	}
	if !valid {
		e.fail(fmt.Errorf("node %q: %s", o.Name, outOfRange))
		return e.err
	}
	if len(o.Instances) == 0 {
		e.roots.addIndex(e.node(o))
		return e.err
	}
	batched := *o
	var sheared []geom.Affine
	batched.Transform, batched.Batch, sheared = batch(o.Transform, o.Instances)
	if len(batched.Batch) == 0 {
		batched.Mesh = nil
	} else if o.Tolerance > 0 {
		roundInstances(batched.Batch, o.Mesh, o.Tolerance)
	}
	e.roots.addIndex(e.node(&batched))
	for _, transform := range sheared {
		e.roots.addIndex(e.node(&Object{Transform: transform, Mesh: o.Mesh}))
	}
	return e.err
}

// batch restates instances within a frame, which is the node's own if that can be undone.
func batch(frame geom.Affine, instances []geom.Affine) (_ geom.Affine, batched []Instance, sheared []geom.Affine) {
	inverse, ok := frame.Inverse()
	if !ok || !inRange(&inverse) {
		frame, inverse = geom.Translation(frame.Origin), geom.Translation(opposite(frame.Origin))
	}
	batched = make([]Instance, 0, len(instances))
	for _, instance := range instances {
		local := inverse.Mul(instance)
		if p, exact := decompose(&local); exact && inRange(&local) {
			q := p.rotation
			batched = append(batched, Instance{p.position.Narrow(), [4]float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)}, p.scale.Narrow()})
		} else {
			sheared = append(sheared, instance)
		}
	}
	return frame, batched, sheared
}

// node writes an object with its Batch, and returns the index of its outermost node.
func (e *encoder) node(o *Object) int {
	mesh := e.mesh(o.Mesh)
	var extensions []byte
	if len(o.Light) > 0 || o.isBatch() || o.Collider != nil {
		extensions = e.nodeExtensions(o, mesh)
	}
	transform := affineToYUp(&o.Transform)
	inner, exact := decompose(&transform)
	var outer pose
	if !exact {
		outer, inner = unshear(&transform)
	} else if o.Tolerance > 0 && mesh != none {
		inner = inner.rounded(o.Mesh, o.Tolerance)
	}
	index := e.nodes.add(inner.write(e.nodes.open().text("name", o.Name).whole("mesh", mesh)).raw("extensions", extensions).join(e.extras(o.Extras)))
	if exact {
		return index
	}
	return e.nodes.add(outer.write(e.nodes.open()).raw("children", fmt.Appendf(nil, "[%d]", index)))
}

func (e *encoder) nodeExtensions(o *Object, mesh int) []byte {
	extensions := newObject()
	if len(o.Light) > 0 {
		e.use(lightsExtension, false)
		extensions = extensions.raw(lightsExtension, newObject().whole("light", e.light(o.Light)).close())
	}
	if o.isBatch() && mesh != none {
		e.use(instancingExtension, true)
		extensions = extensions.raw(instancingExtension, newObject().raw("attributes", e.instancing(o)).close())
	}
	if o.Collider != nil {
		e.use(omiBody, false)
		extensions = extensions.raw(omiBody, fmt.Appendf(nil, `{"collider":{"shape":%d}}`, e.shape(o.Collider)))
	}
	return extensions.close()
}

// extras returns an open object that has only those. Most of a level's are alike, so it remembers a few.
func (e *encoder) extras(value []byte) jsonObject {
	const remembered = 64
	o, known := e.extrasOf[string(value)]
	if known {
		return o
	}
	o = newObject().extras(value)
	if len(e.extrasOf) < remembered {
		e.extrasOf[string(value)] = o
	}
	return o
}

func (e *encoder) light(definition []byte) int {
	index, known := e.lightIndex[string(definition)]
	if !known {
		index = e.lights.intern(mendLight(parseTree(definition)))
		e.lightIndex[string(definition)] = index
	}
	return index
}

func (e *encoder) shape(collider *geom.Collider) int {
	index, known := e.shapeIndex[collider]
	if !known {
		kind := "trimesh"
		if collider.Shape.Kind == geom.ShapeHull {
			kind = "convex"
		}
		e.use(omiShapes, false)
		index = e.shapes.addTree(tree{"type": kind, kind: tree{"mesh": e.mesh(collider.Mesh)}})
		e.shapeIndex[collider] = index
	}
	return index
}

func (p *pose) write(o jsonObject) jsonObject {
	if v := p.position; v != (geom.Vec3{}) {
		o = o.numbers("translation", v.X, v.Y, v.Z)
	}
	if q := p.rotation; q != (geom.Quat{W: 1}) {
		o = o.numbers("rotation", q.X, q.Y, q.Z, q.W)
	}
	if v := p.scale; v != (geom.Vec3{X: 1, Y: 1, Z: 1}) {
		o = o.numbers("scale", v.X, v.Y, v.Z)
	}
	return o
}
