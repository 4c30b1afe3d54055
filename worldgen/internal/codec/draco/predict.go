package draco

// The predictions. Numbers 2 and 3 were retired before version 2.2.
const (
	noPrediction     = -2
	fromPrevious     = 0
	byParallelogram  = 1
	byParallelograms = 4
	byTriangleShape  = 5
	byFaceNormals    = 6
)

// The transforms, which say how a correction applies to a prediction.
const (
	wrapTransform       = 1
	octahedronTransform = 3
)

// readIntegers reads an attribute's corrections, and replaces each with its value, entry by entry.
func (d *decoder) readIntegers(a *attribute) {
	width, wanted := a.Width, byte(wrapTransform)
	if a.storage == asOctahedral {
		width, wanted = 2, octahedronTransform
	}
	prediction := int8(d.byte())
	if prediction != noPrediction {
		if transform := d.byte(); transform != wanted {
			d.fail("attribute %d cannot have transform %d", a.ID, transform)
		}
	}
	a.values = allocate[int32](&d.stream, a.entries*width)
	d.readCorrections(a.values, width)
	if prediction == noPrediction || a.storage != asOctahedral {
		for i, v := range a.values {
			a.values[i] = int32(uint32(v)>>1) ^ -(v & 1)
		}
	}
	switch onSurface := a.walk != nil; {
	case d.err != nil, prediction == noPrediction:
	case a.storage == asOctahedral && prediction == fromPrevious:
		d.normalsFromPrevious(a)
	case a.storage == asOctahedral && prediction == byFaceNormals && onSurface:
		d.normalsFromFaces(a)
	case a.storage == asOctahedral:
		d.fail("normals cannot have prediction %d here", prediction)
	case prediction == fromPrevious:
		d.predictFromPrevious(a)
	case prediction == byParallelogram && onSurface:
		d.predictByParallelogram(a)
	case prediction == byParallelograms && onSurface:
		d.predictByParallelograms(a)
	case prediction == byTriangleShape && onSurface && width == 2:
		d.predictUVs(a)
	case prediction == byFaceNormals: // Draco's own decoder turns these into noise.
		d.fail("Draco scrambles integer normals at encoder speeds below 4, so use floats or a higher speed")
	default:
		d.fail("attribute %d cannot have prediction %d here", a.ID, prediction)
	}
}

func (d *decoder) readCorrections(out []int32, width int) {
	if coded := d.byte() != 0; coded {
		d.symbols(out, width)
		return
	}
	size := int(d.byte())
	if size > 4 {
		d.fail("an integer cannot have %d bytes", size)
	}
	for i := range out {
		out[i] = int32(d.little(size))
	}
}

// wrap is the range of an attribute's values. A correction that leaves it comes in at the other end.
type wrap struct{ low, high int32 }

func (d *decoder) wrap() wrap {
	w := wrap{int32(d.little(4)), int32(d.little(4))}
	if w.low > w.high {
		d.fail("an attribute's range ends before it starts")
	}
	return w
}

func (w wrap) correct(corrections, predicted []int32) {
	for c, guess := range predicted {
		value := min(max(guess, w.low), w.high) + corrections[c]
		if value > w.high {
			value -= w.high - w.low + 1
		} else if value < w.low {
			value += w.high - w.low + 1
		}
		corrections[c] = value
	}
}

func (a *attribute) at(entry int32) []int32 { return a.values[int(entry)*a.Width:][:a.Width] }

// before returns the previous entry, or zeros for the first.
func (a *attribute) before(entry int32) []int32 {
	if entry == 0 {
		return make([]int32, a.Width)
	}
	return a.at(entry - 1)
}

func (d *decoder) predictFromPrevious(a *attribute) {
	bounds := d.wrap()
	for entry := range int32(a.entries) {
		bounds.correct(a.at(entry), a.before(entry))
	}
}

// parallelogram completes the triangle across from a corner, if all of it comes before the entry.
func (a *attribute) parallelogram(out []int32, corner, entry int32) bool {
	w := a.walk
	across := w.opposite[corner]
	if across == none {
		return false
	}
	far, left, right := w.entry(across), w.entry(next(across)), w.entry(previous(across))
	if max(far, left, right) >= entry {
		return false
	}
	f, l, r := a.at(far), a.at(left), a.at(right)
	for c := range f {
		out[c] = l[c] + r[c] - f[c]
	}
	return true
}

func (d *decoder) predictByParallelogram(a *attribute) {
	bounds, guess := d.wrap(), make([]int32, a.Width)
	for i, corner := range a.walk.corners {
		if entry := int32(i); a.parallelogram(guess, corner, entry) {
			bounds.correct(a.at(entry), guess)
		} else {
			bounds.correct(a.at(entry), a.before(entry))
		}
	}
}

// predictByParallelograms averages up to four round a vertex, but for those that lie across a crease.
func (d *decoder) predictByParallelograms(a *attribute) {
	const most = 4
	var creases [most]flags // By how many parallelograms the vertex has.
	var unread [most]int
	for i := range creases {
		unread[i] = d.count()
		if unread[i] > 0 {
			creases[i] = d.flags()
		}
	}
	bounds, guesses, mean := d.wrap(), make([]int32, most*a.Width), make([]int32, a.Width)
	var fan []int32
	for i, corner := range a.walk.corners {
		entry, found, used := int32(i), 0, int32(0)
		fan = a.walk.around(fan[:0], corner)
		for _, c := range fan {
			if found < most && a.parallelogram(guesses[found*a.Width:], c, entry) {
				found++
			}
		}
		clear(mean)
		for k := range found {
			unread[found-1]--
			if unread[found-1] < 0 {
				d.fail("attribute %d has too few crease flags", a.ID)
				return
			}
			if !creases[found-1].next() {
				used++
				for c := range mean {
					mean[c] += guesses[k*a.Width+c]
				}
			}
		}
		if used == 0 {
			copy(mean, a.before(entry))
		} else if used > 1 {
			for c := range mean {
				mean[c] /= used
			}
		}
		bounds.correct(a.at(entry), mean)
	}
}
