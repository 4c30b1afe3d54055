package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// locate emits the first pass.
func (k *kernel) locate(frequencyAt operand.Mem) {
	build.Comment("Find each sample's cell, and its offsets from the cell's origin.")
	frequency := k.broadcast(frequencyAt)
	stretch, squish := k.load(k.float("stretch", stretch)), k.load(k.float("squish", squish))

	k.eachRecord("locate", func(r record) {
		x, y := k.mul(frequency, r.slot(slotX)), k.mul(frequency, r.slot(slotY))
		stretched := k.mul(k.add(x, y), stretch)
		u, v := k.add(x, stretched), k.add(y, stretched)
		cellU, cellV := k.floor(u), k.floor(v)
		store(k.sub(u, cellU), r.slot(slotU))
		store(k.sub(v, cellV), r.slot(slotV))

		squished := k.mul(k.add(cellU, cellV), squish)
		store(k.sub(x, k.add(cellU, squished)), r.slot(slotDX))
		store(k.sub(y, k.add(cellV, squished)), r.slot(slotDY))
		k.saveCell(r, point{cellU, cellV})
	})
}

// shade emits the third pass.
func (k *kernel) shade(weightAt operand.Mem) {
	build.Comment("Add up the vertices (1, 0), (0, 1), the corner and the outer one.")
	weight := k.broadcast(weightAt)
	zero, two := k.float("zero", 0), k.load(k.float("two", 2))
	divisor := k.float("divisor", divisor)
	vertices := k.vertices()

	k.eachRecord("shade", func(r record) {
		sum := zero
		for _, vertex := range vertices(r) {
			d := vertex.offset()
			falloff := k.max(k.sub(k.sub(two, k.mul(d.x, d.x)), k.mul(d.y, d.y)), zero)
			g := vertex.gradient()
			slope := k.add(k.mul(d.x, g.x), k.mul(d.y, g.y))
			falloff = k.mul(falloff, falloff)
			sum = k.add(k.mul(k.mul(falloff, falloff), slope), sum)
		}
		store(k.add(k.mul(k.div(sum, divisor), weight), r.slot(slotSum)), r.slot(slotSum))
	})
}

// minus returns a point less one value in both coordinates.
func (k *kernel) minus(p point, v value) point {
	return point{k.sub(p.x, v), k.sub(p.y, v)}
}
