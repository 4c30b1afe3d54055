// Package tiff reads one channel of a TIFF or BigTIFF as heights. It follows TIFF 6.0 and, for
// floats, Adobe's Technical Note 3. The image library's reader takes neither floats nor signed samples.
package tiff

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/x448/float16"

	"github.com/staffa-sim/staffa/worldgen/internal/base/samples"
)

// The values of SampleFormat.
const (
	unsigned = 1
	signed   = 2
	float    = 3
)

// The values of PhotometricInterpretation that are heights.
const (
	blackIsZero = 1
	rgb         = 2
)

const maxChannels = 16

// picture is how a file lays out its samples: in blocks, which are tiles or strips.
type picture struct {
	*directory
	width, height           int
	blockWidth, blockHeight int
	offsets, lengths        uint64 // The tags that place the blocks.
	format, sampleBytes     int
	channels                int // Of a block, so 1 if each channel has blocks of its own.
	channel                 int // The one of those to read.
}

// Decode reads a file of which [Is] holds. Signed samples become floats, so that they can be voids.
func Decode(file []byte, channel int) (*samples.Map, error) {
	d, err := readDirectory(file)
	if err != nil {
		return nil, err
	}
	p, err := describe(d)
	if err != nil {
		return nil, err
	}
	m := &samples.Map{Width: p.width, Height: p.height, Bits: 8 * p.sampleBytes, TIFF: true, Georeference: p.georeference()}
	if p.format == unsigned {
		m.Samples, m.Top = make([]uint16, p.width*p.height), uint16(uint32(1)<<m.Bits-1)
	} else {
		m.Floats, m.Top = make([]float32, p.width*p.height), 1
	}
	if p.format == signed {
		m.Bits = 32 // As floats they are exact, unlike halves.
	}
	block, err := p.pick(channel)
	if err != nil {
		return nil, err
	}
	for top := 0; top < p.height; top += p.blockHeight {
		for left := 0; left < p.width; left += p.blockWidth {
			if err := p.readBlock(m, block, left, top); err != nil {
				return nil, err
			}
			block++
		}
	}
	p.markVoids(m)
	return m, nil
}

func (p *picture) readBlock(m *samples.Map, block, left, top int) error {
	height := min(p.blockHeight, p.height-top)
	if p.isLeftOut(block) {
		p.fillWithNoData(m, left, top, height)
		return nil
	}
	rows, err := p.rows(block, height)
	if err == nil {
		p.store(m, rows, left, top)
	}
	return err
}

// isLeftOut reports whether a block is absent on purpose, as an empty one is from GDAL's sparse files.
func (p *picture) isLeftOut(block int) bool {
	listed := block < p.count(p.offsets) && block < p.count(p.lengths)
	return listed && p.at(p.offsets, block) == 0 && p.at(p.lengths, block) == 0
}

// fillWithNoData leaves a block at 0, as GDAL does, if the file has no such value.
func (p *picture) fillWithNoData(m *samples.Map, left, top, height int) {
	none, found := p.noData()
	if !found {
		return
	}
	for y := top; y < top+height; y++ {
		for x := left; x < min(left+p.blockWidth, p.width); x++ {
			if m.Floats != nil {
				m.Floats[y*p.width+x] = float32(none)
			} else {
				m.Samples[y*p.width+x] = uint16(none)
			}
		}
	}
}

// pick chooses red, green, blue or alpha, and returns its first block.
func (p *picture) pick(channel int) (block int, err error) {
	if p.small(tagPhotometric, blackIsZero) != rgb {
		channel /= samples.Alpha // Grey, then alpha.
	}
	switch {
	case channel >= p.small(tagSamplesPerPixel, 1):
		return 0, samples.ErrNoAlpha
	case p.channels == 1:
		return channel * ((p.width-1)/p.blockWidth + 1) * ((p.height-1)/p.blockHeight + 1), nil
	}
	p.channel = channel
	return 0, nil
}

func describe(d *directory) (*picture, error) {
	p := &picture{directory: d, width: d.small(tagWidth, 0), height: d.small(tagHeight, 0), format: d.small(tagSampleFormat, unsigned)}
	if err := samples.CheckSize(int64(p.width), int64(p.height)); err != nil {
		return nil, err
	}
	bits := d.small(tagBits, 1)
	if !slices.Contains(map[int][]int{unsigned: {8, 16}, signed: {16, 32}, float: {16, 32, 64}}[p.format], bits) {
		return nil, fmt.Errorf("the TIFF's %d-bit samples are of a kind that is not read; export it with 16-bit integers or 32-bit floats", bits)
	}
	if kind := d.small(tagPhotometric, blackIsZero); kind != blackIsZero && kind != rgb {
		return nil, errors.New("the TIFF is inverted, indexed or for print; export it as greyscale, with black lowest")
	}
	p.sampleBytes, p.channels = bits/8, d.small(tagSamplesPerPixel, 1)
	if d.small(tagPlanar, 1) == 2 {
		p.channels = 1
	}
	p.blockWidth, p.blockHeight, p.offsets, p.lengths = p.width, d.small(tagRowsPerStrip, p.height), tagStripOffsets, tagStripBytes
	if _, tiled := d.fields[tagTileOffsets]; tiled {
		p.blockWidth, p.blockHeight, p.offsets, p.lengths = d.small(tagTileWidth, 0), d.small(tagTileHeight, 0), tagTileOffsets, tagTileBytes
	}
	if p.blockWidth < 1 || p.blockHeight < 1 || p.channels < 1 || p.channels > maxChannels {
		return nil, errDamaged
	}
	if size := int64(max(p.width, p.blockWidth)) * int64(p.height); size > int64(len(d.file))*samples.BestPacking/int64(p.channels*p.sampleBytes) {
		return nil, fmt.Errorf("%d bytes cannot hold the %d × %d pixels that the TIFF claims; export it again", len(d.file), p.width, p.height)
	}
	return p, nil
}

func (p *picture) rowBytes() int { return p.blockWidth * p.channels * p.sampleBytes }

// store copies a block's chosen channel to its place in the map.
func (p *picture) store(m *samples.Map, rows []byte, left, top int) {
	size := p.sampleBytes
	for row := range slices.Chunk(rows, p.rowBytes()) {
		for x := range min(p.blockWidth, p.width-left) {
			pixel, at := row[x*p.channels*size:], top*p.width+left+x
			bits := p.number(pixel[p.channel*size:][:size])
			if p.format == unsigned {
				m.Samples[at] = uint16(bits)
			} else {
				m.Floats[at] = p.value(bits)
			}
			if p.channels >= 3 && (bits != p.number(pixel[size:2*size]) || bits != p.number(pixel[2*size:3*size])) {
				m.Coloured = true
			}
		}
		top++
	}
}

func (p *picture) value(bits uint64) float32 {
	switch {
	case p.format == signed && p.sampleBytes == 2:
		return float32(int16(bits))
	case p.format == signed:
		return float32(int32(bits))
	case p.sampleBytes == 2:
		return float16.Frombits(uint16(bits)).Float32()
	case p.sampleBytes == 4:
		return math.Float32frombits(uint32(bits))
	}
	return float32(math.Float64frombits(bits))
}

// noData returns the value that stands for a void, if the file has one that its samples can hold.
func (p *picture) noData() (value float64, found bool) {
	value, err := strconv.ParseFloat(p.text(tagNoData), 64)
	if p.format == unsigned && (value < 0 || value > math.MaxUint16 || value != math.Floor(value)) {
		return 0, false
	}
	return value, err == nil
}

func (p *picture) markVoids(m *samples.Map) {
	none, found := p.noData()
	if !found {
		return
	}
	if p.format == unsigned {
		m.NoData = new(uint16(none))
	}
	for i, z := range m.Floats {
		if z == float32(none) {
			m.Floats[i] = float32(math.NaN())
		}
	}
}
