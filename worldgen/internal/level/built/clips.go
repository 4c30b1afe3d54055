package built

import (
	"bytes"
	"encoding/binary"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/geom/clip"
)

// ClipsName is the table of what moves. Only a level with an animated actor has it.
//
// It lists the animated actors. A joint or a curve is given by its number, and if that
// is the next free one, its content follows. Joints count from 1, since 0 is for no parent.
const ClipsName = "clips.bin"

const clipsMagic = "staffa clips 1\n"

// maxJointDepth is beyond any that a glTF file can have.
const maxJointDepth = 1 << 16

// EncodeClips returns clips.bin, or nil if nothing is animated.
func EncodeClips(animated []components.Animated) []byte {
	if len(animated) == 0 {
		return nil
	}
	w := clipsWriter{data: []byte(clipsMagic), joints: map[*clip.Joint]int{nil: 0}, curves: map[*clip.Curve]int{}}
	w.count(len(animated))
	for i := range animated {
		a := &animated[i]
		w.count(int(a.Actor))
		w.vectors(a.Bounds.Min, a.Bounds.Max)
		w.floats(a.Speeds.Around, a.Speeds.Up, a.Speeds.Down)
		w.affine(&a.Offset)
		w.joint(a.Joint)
	}
	return w.data
}

type clipsWriter struct {
	data   []byte
	joints map[*clip.Joint]int
	curves map[*clip.Curve]int
}

func (w *clipsWriter) count(n int) { w.data = binary.AppendUvarint(w.data, uint64(n)) }

func (w *clipsWriter) floats(values ...float64) { w.data = AppendFloats(w.data, values...) }

func (w *clipsWriter) vectors(vectors ...geom.Vec3) {
	for _, v := range vectors {
		w.floats(v.X, v.Y, v.Z)
	}
}

func (w *clipsWriter) affine(a *geom.Affine) { w.vectors(a.X, a.Y, a.Z, a.Origin) }

// writeNumber reports whether an item is new, so that its content must follow.
func writeNumber[T comparable](w *clipsWriter, numbers map[T]int, item T) (isNew bool) {
	number, known := numbers[item]
	if !known {
		number = len(numbers)
		numbers[item] = number
	}
	w.count(number)
	return !known
}

func (w *clipsWriter) joint(j *clip.Joint) {
	if !writeNumber(w, w.joints, j) {
		return
	}
	w.joint(j.Parent)
	w.affine(&j.Frame)
	for _, value := range j.Rest {
		w.floats(value[:]...)
	}
	w.count(len(j.Tracks))
	for _, track := range j.Tracks {
		w.count(len(track.Name))
		w.data = append(w.data, track.Name...)
		w.floats(track.Seconds)
		if track.Loops {
			w.count(1)
		} else {
			w.count(0)
		}
		w.curve(track.Curve)
	}
}

func (w *clipsWriter) curve(c *clip.Curve) {
	if !writeNumber(w, w.curves, c) {
		return
	}
	w.count(int(c.Property))
	w.count(int(c.Interpolation))
	w.count(len(c.Keys))
	for i := range c.Keys {
		key := &c.Keys[i]
		w.floats(key.Time)
		w.floats(key.Value[:]...)
		if c.Interpolation == clip.Cubic {
			w.floats(key.In[:]...)
			w.floats(key.Out[:]...)
		}
	}
}

// readClips gives a level its animated actors.
func (f *Folder) readClips(l *components.Level) error {
	if f.Clips.Path == "" {
		return nil
	}
	data, err := f.Read(f.Clips)
	if err != nil {
		return err
	}
	data, isMarked := bytes.CutPrefix(data, []byte(clipsMagic))
	r := clipsReader{Cursor: &Cursor{data: data, flawed: !isMarked}, joints: []*clip.Joint{nil}}
	for left := r.below(len(l.Actors) + 1); left > 0 && !r.flawed; left-- {
		var a components.Animated
		a.Actor = int32(r.below(len(l.Actors)))
		a.Bounds = geom.Box{Min: r.Vec(), Max: r.Vec()}
		a.Speeds = components.Speeds{Around: r.float(), Up: r.float(), Down: r.float()}
		a.Offset = r.affine()
		a.Joint = r.joint(0)
		l.Animated = append(l.Animated, a)
	}
	if r.flawed || len(r.data) > 0 {
		return f.Mismatch(ClipsName)
	}
	return nil
}

type clipsReader struct {
	*Cursor
	joints []*clip.Joint // One is nil until it has been read, so that none can be its own ancestor.
	curves []*clip.Curve
}

func (r *clipsReader) affine() geom.Affine {
	return geom.Affine{X: r.Vec(), Y: r.Vec(), Z: r.Vec(), Origin: r.Vec()}
}

func (r *clipsReader) value() clip.Value {
	return clip.Value{r.float(), r.float(), r.float(), r.float()}
}

func (r *clipsReader) joint(depth int) *clip.Joint {
	number := r.below(len(r.joints) + 1)
	r.flawed = r.flawed || depth > maxJointDepth
	if r.flawed {
		return nil
	}
	if number < len(r.joints) {
		return r.joints[number]
	}
	r.joints = append(r.joints, nil)
	j := &clip.Joint{Parent: r.joint(depth + 1), Frame: r.affine(), Rest: [3]clip.Value{r.value(), r.value(), r.value()}}
	for left := r.below(len(r.data)); left > 0 && !r.flawed; left-- {
		var track clip.Track
		track.Name = r.text()
		track.Seconds = r.float()
		track.Loops = r.below(2) == 1
		track.Curve = r.curve()
		j.Tracks = append(j.Tracks, track)
	}
	r.joints[number] = j
	return j
}

func (r *clipsReader) curve() *clip.Curve {
	number := r.below(len(r.curves) + 1)
	if number < len(r.curves) {
		return r.curves[number]
	}
	const smallestKey = 5 * 8
	c := &clip.Curve{}
	c.Property = clip.Property(r.below(int(clip.Translation) + 1))
	c.Interpolation = clip.Interpolation(r.below(int(clip.Cubic) + 1))
	c.Keys = make([]clip.Key, r.below(len(r.data)/smallestKey+1))
	for i := range c.Keys {
		key := &c.Keys[i]
		key.Time = r.float()
		key.Value = r.value()
		if c.Interpolation == clip.Cubic {
			key.In = r.value()
			key.Out = r.value()
		}
	}
	r.curves = append(r.curves, c)
	return c
}
