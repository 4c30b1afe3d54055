// Package biome turns noise into the value in [0, 1] that zones the layers.
package biome

import (
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/worldgen/noise"
)

const (
	bins = 1024
	// With this many samples a band's share is within about half a percent of its width.
	samples = 1 << 17
)

// Biome is a hexa.Biome.
type Biome struct {
	seed    int64
	source  *noise.Noise
	octaves noise.Octaves
	// below counts the samples under each bin's low edge. It is nil unless equalized.
	below *[bins + 2]float64
}

// New returns the normalised sum of octaves. That is bell-shaped; equalize
// flattens it, so that a band covers a share of the ground equal to its width.
func New(seed int64, octaves noise.Octaves, equalize bool) *Biome {
	b := &Biome{seed: seed, source: noise.New(seed), octaves: octaves}
	if equalize {
		b.below = b.distribution()
	}
	return b
}

// Recipe makes a biome again without measuring the noise, which is slow in a browser.
type Recipe struct {
	Seed      int64              `json:"seed"`
	Frequency float64            `json:"frequency"`
	Octaves   int                `json:"octaves"`
	Below     *[bins + 2]float64 `json:"below,omitzero"`
}

// Recipe returns the biome's.
func (b *Biome) Recipe() Recipe { return Recipe{b.seed, b.octaves.Frequency, b.octaves.Count, b.below} }

// Biome follows a recipe.
func (r Recipe) Biome() *Biome {
	b := New(r.Seed, noise.Octaves{Frequency: r.Frequency, Count: r.Octaves}, false)
	b.below = r.Below
	return b
}

// distribution measures the noise itself, as no formula fits every count of octaves.
func (b *Biome) distribution() *[bins + 2]float64 {
	const batch, reach = 1024, 1e5
	unit := Biome{source: b.source, octaves: noise.Octaves{Frequency: 1, Count: b.octaves.Count}}
	var below [bins + 2]float64
	var xs, ys [batch]float64
	var places draw.Stream
	for range samples / batch {
		for i := range xs {
			xs[i], ys[i] = places.Between(-reach, reach), places.Between(-reach, reach)
		}
		unit.Values(xs[:], ys[:], xs[:])
		for _, value := range &xs {
			below[min(int(value*bins), bins-1)+1]++
		}
	}
	for i := range bins + 1 {
		below[i+1] += below[i]
	}
	return &below
}

// Values implements hexa.Biome.
func (b *Biome) Values(xs, ys, out []float64) {
	b.Raw(xs, ys, out)
	b.fromRaw(out)
}

// Raw fills out with the noise that the values rise with.
func (b *Biome) Raw(xs, ys, out []float64) { b.source.SumBatch(b.octaves, xs, ys, out) }

// MaxCurvature bounds the second derivative of the raw value along any line.
func (b *Biome) MaxCurvature() float64 { return b.octaves.MaxCurvature() }

// MaxRounding bounds the error of a raw value, where neither coordinate is farther from zero than reach.
func (b *Biome) MaxRounding(reach float64) float64 { return b.octaves.MaxRounding(reach) }

// Threshold returns the least raw value at which the value is at least a bound. It is exact, as it halves
// the interval until its ends are neighbouring floats. Raw values are well within ±2.
func (b *Biome) Threshold(bound float64) float64 {
	low, high := -2.0, 2.0
	for {
		middle := float64((low + high) / 2)
		if middle == low || middle == high {
			return high
		}
		value := [1]float64{middle}
		b.fromRaw(value[:])
		if value[0] >= bound {
			high = middle
		} else {
			low = middle
		}
	}
}

// fromRaw turns raw values into the biome's, in place. A greater one never gives a lesser.
func (b *Biome) fromRaw(out []float64) {
	for i, raw := range out {
		value := noise.Normalize(raw)
		if !(value > 0) {
			value = 0
		} else if value > 1 {
			value = 1
		}
		out[i] = value
	}
	if b.below != nil {
		for i, value := range out {
			out[i] = b.rank(value)
		}
	}
}

// rank is the share of the ground below a value. The counts are whole numbers, so it never steps back at a bin's edge.
func (b *Biome) rank(value float64) float64 {
	place := float64(value * bins)
	bin := int(place)
	low, high := b.below[bin], b.below[bin+1]
	return (low + float64((high-low)*(place-float64(bin)))) / samples
}
