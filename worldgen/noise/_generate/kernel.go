package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// blockSize is the most samples that a kernel takes; ../batch_amd64.go agrees.
const blockSize = 128

// dialect is what the instruction sets do differently.
type dialect interface {
	// constant makes a word an operand in every lane. Call it outside loops.
	constant(name string, word uint64) value
	floor(v value) value
	// loadFirst and storeFirst touch only the first count lanes of the ways.
	loadFirst(count reg.Register, from value) value
	storeFirst(count reg.Register, v, to value)
	// saveCell records a cell for choose.
	saveCell(r record, cell point)
	// choose emits the second pass.
	choose()
	// vertices loads constants, and returns what reads a record's vertices in
	// the third pass.
	vertices() func(r record) [4]vertexTerms
}

// vertexTerms emits a sample's offset from a vertex, or that vertex's gradient.
// Emitting them only when they are needed keeps few registers live.
type vertexTerms struct{ offset, gradient func() point }

// kernel emits one function.
type kernel struct {
	vectors
	dialect
	withGradients       bool
	scratch, scratchEnd reg.Register
}

// declare starts a function whose leading parameters are its per-seed tables.
func (k *kernel) declare(level, tables, tablesInWords string) {
	job, parameters := "sum", ", xs, ys, out []float64, frequency float64, octaves int, totalWeight float64"
	if k.withGradients {
		job, parameters = "gradient", parameters+", alongX, alongY []float64, factor float64"
	}
	name := job + "Block" + level
	build.TEXT(name, 0, "func("+tables+parameters+")")
	doc := name + " is " + job + "Portable with " + tablesInWords + "."
	build.Doc(doc, "The slices must have one length, from 1 to blockSize.")
	build.Pragma("noescape")
}

func parameter(name string) operand.Mem {
	p, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return p.Addr
}

func (k *kernel) float(name string, f float64) value {
	return k.constant(name, math.Float64bits(f))
}

func (k *kernel) emitBody() {
	k.reserveScratch()
	k.readSamples()

	frequency, weight := build.AllocLocal(8), build.AllocLocal(8)
	build.VMOVSD(scalar(parameter("frequency")), frequency)
	build.VMOVSD(scalar(repeated("one", floatBits(1))), weight)
	octaves := build.Load(build.Param("octaves"), build.GP64())

	build.Label("octave")
	k.locate(frequency)
	k.choose()
	if k.withGradients {
		k.shadeWithGradients(weight)
	} else {
		k.shade(weight)
	}
	scale(frequency, repeated("two", floatBits(2)))
	scale(weight, repeated("half", math.Float64bits(0.5)))
	build.DECQ(octaves)
	build.JG(operand.LabelRef("octave"))

	k.writeSums()
	if k.withGradients {
		k.writeGradients()
	}
	build.VZEROUPPER()
	build.RET()
}

func scalar(from operand.Mem) reg.Register {
	x := build.XMM()
	build.VMOVSD(from, x)
	return x
}

func scale(variable, factor operand.Mem) {
	x := scalar(variable)
	build.VMULSD(factor, x, x)
	build.VMOVSD(x, variable)
}

// readSamples fills the records, with zeros in the lanes past the last sample.
// After it nothing reads xs or ys, so out may be one of them.
func (k *kernel) readSamples() {
	xs := build.Load(build.Param("xs").Base(), build.GP64())
	ys := build.Load(build.Param("ys").Base(), build.GP64())
	// Unlike +0, adding -0 to the first octave never changes its sign.
	emptySum := k.load(k.constant("negativeZero", 1<<63))
	k.scratchEnd = k.eachSample("read", func(r record, s span) {
		store(s.load(xs), r.slot(slotX))
		store(s.load(ys), r.slot(slotY))
		store(emptySum, r.slot(slotSum))
		if k.withGradients {
			store(emptySum, r.slot(slotAlongX))
			store(emptySum, r.slot(slotAlongY))
		}
	})
}

func (k *kernel) writeSums() {
	out := build.Load(build.Param("out").Base(), build.GP64())
	total := k.broadcast(parameter("totalWeight"))

	build.Comment("One octave has a total weight of 1, and division is slow.")
	build.CMPQ(parameter("octaves"), operand.U8(1))
	build.JLE(operand.LabelRef("averaged"))
	k.eachRecord("average", func(r record) {
		store(k.div(r.slot(slotSum), total), r.slot(slotSum))
	})
	build.Label("averaged")

	k.eachSample("write", func(r record, s span) { s.store(k.load(r.slot(slotSum)), out) })
}
