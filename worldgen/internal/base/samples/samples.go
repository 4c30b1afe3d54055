// Package samples is a grid of heights, apart from the codecs that read one.
package samples

import (
	"errors"
	"math"
	"slices"
)

// Alpha is the channel after red, green and blue.
const Alpha = 3

// ErrNoAlpha is for a picture of which that channel was asked.
var ErrNoAlpha = errors.New("the picture has no alpha; save it with one, or set channel to r, g or b")

// Map is a grid of samples, row by row from the north-west corner.
type Map struct {
	Width, Height int
	// Samples run from 0, the format's lowest value, to Top, its highest.
	Samples []uint16
	Top     uint16
	// Floats takes the place of Samples in a file of floats, whose Top is 1, and after [Map.MarkVoids].
	Floats []float32
	// Bits is how many the file gives each sample.
	Bits int
	// TIFF says that the file is one, which is what surveys come in.
	TIFF bool
	// Raw says that the file has no header, so its layout may have been mistaken.
	Raw bool
	// Signed says that a sample is 32768 plus the file's value.
	Signed bool
	// SRTM says that the file is a signed SRTM tile, in which a sample of 0 is a void.
	SRTM bool
	// Coloured says that the picture is not grey, and that Samples are its red.
	Coloured bool
	// NoData is the unsigned sample that the file gives for a void, if it has one.
	NoData *uint16
	// Georeference is nil unless the file says what its samples measure.
	Georeference *Georeference
}

// MaxFloat is the largest float that is a height. Tools mark missing data with far larger ones.
const MaxFloat = 1e7

// IsVoid reports whether a float sample has no height.
func IsVoid(z float32) bool { return !(z >= -MaxFloat && z <= MaxFloat) }

// MarkVoids turns Samples into Floats of the same values if any of them is NoData, as only a float can be a void.
func (m *Map) MarkVoids() {
	if m.NoData == nil || !slices.Contains(m.Samples, *m.NoData) {
		return
	}
	m.Floats = make([]float32, len(m.Samples))
	for i, sample := range m.Samples {
		m.Floats[i] = float32(sample)
		if sample == *m.NoData {
			m.Floats[i] = float32(math.NaN())
		}
	}
	m.Samples = nil
}
