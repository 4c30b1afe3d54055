package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// shadeWithGradients is the third pass of a kernel that also adds up the derivatives, as ../gradient.go does.
// It keeps its sums in the scratch, because AVX2 has no registers to spare.
func (k *kernel) shadeWithGradients(weightAt operand.Mem) {
	build.Comment("Add up the vertices, and their derivatives.")
	zero, two, eight := k.float("zero", 0), k.float("two", 2), k.float("eight", 8)
	divisor := k.float("divisor", divisor)
	vertices := k.vertices()

	k.eachRecord("shade", func(r record) {
		sum := zero
		for _, vertex := range vertices(r) {
			d := vertex.offset()
			falloff := k.max(k.sub(k.sub(two, k.mul(d.x, d.x)), k.mul(d.y, d.y)), zero)
			g := vertex.gradient()
			slope := k.add(k.mul(d.x, g.x), k.mul(d.y, g.y))
			squared := k.mul(falloff, falloff)
			inwards := k.mul(k.mul(k.mul(falloff, eight), squared), slope)
			fourth := k.mul(squared, squared)
			store(k.add(k.mul(slope, fourth), sum), r.slot(slotOctave))
			sum = r.slot(slotOctave)
			k.addTo(r.slot(slotAlongX), k.sub(k.mul(g.x, fourth), k.mul(d.x, inwards)))
			k.addTo(r.slot(slotAlongY), k.sub(k.mul(g.y, fourth), k.mul(d.y, inwards)))
		}
		k.addTo(r.slot(slotSum), k.mul(k.div(sum, divisor), k.broadcast(weightAt)))
	})
}

func (k *kernel) addTo(total, v value) { store(k.add(v, total), total) }

func (k *kernel) writeGradients() {
	alongX := build.Load(build.Param("alongX").Base(), build.GP64())
	alongY := build.Load(build.Param("alongY").Base(), build.GP64())
	factor := k.broadcast(parameter("factor"))
	k.eachSample("writeGradients", func(r record, s span) {
		s.store(k.mul(factor, r.slot(slotAlongX)), alongX)
		s.store(k.mul(factor, r.slot(slotAlongY)), alongY)
	})
}
