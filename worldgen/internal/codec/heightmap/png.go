package heightmap

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/staffa-sim/staffa/worldgen/internal/base/samples"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	// bestDeflate is the most that one compressed byte can stand for.
	bestDeflate = 1032
	paletted    = 3
)

// pngHeader is the start of a file, up to the fields of IHDR that matter here.
type pngHeader struct {
	_             [12]byte
	Chunk         [4]byte
	Width, Height uint32
	Depth, Colour uint8
}

func (h *pngHeader) check(fileBytes int) error {
	width, height := int64(h.Width), int64(h.Height)
	if err := samples.CheckSize(width, height); err != nil {
		return err
	}
	channels := map[uint8]int64{0: 1, 2: 3, paletted: 1, 4: 2, 6: 4}[h.Colour]
	if width*height*channels*int64(h.Depth)/8 > bestDeflate*int64(fileBytes) {
		return fmt.Errorf("%d bytes cannot hold the %d × %d pixels that the PNG claims; export it again", fileBytes, width, height)
	}
	return nil
}

func decodePNG(data []byte, channel int) (*Map, error) {
	var header pngHeader
	if _, err := binary.Decode(data, binary.BigEndian, &header); err != nil || string(header.Chunk[:]) != "IHDR" {
		return nil, errors.New("the PNG has no header; export it again")
	}
	if err := header.check(len(data)); err != nil {
		return nil, err
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the PNG is damaged (%w); export it again", err)
	}
	m := &Map{Width: int(header.Width), Height: int(header.Height), Top: math.MaxUint8, Bits: int(header.Depth)}
	if header.Colour == paletted {
		m.Bits = 8
	}
	m.Samples = make([]uint16, m.Width*m.Height)
	return m, readPicture(m, picture, channel)
}

// readPicture takes a stored channel of each pixel, which alpha does not dim.
func readPicture(m *Map, picture image.Image, channel int) error {
	if model := picture.ColorModel(); channel == samples.Alpha && (model == color.GrayModel || model == color.Gray16Model || model == color.RGBAModel || model == color.RGBA64Model) {
		return samples.ErrNoAlpha
	}
	switch p := picture.(type) {
	case *image.Gray:
		readPixels(m, p.Pix, 0, 1, 1)
	case *image.Gray16:
		readPixels(m, p.Pix, 0, 1, 2)
	case *image.RGBA:
		readPixels(m, p.Pix, channel, 4, 1)
	case *image.NRGBA:
		readPixels(m, p.Pix, channel, 4, 1)
	case *image.RGBA64:
		readPixels(m, p.Pix, channel, 4, 2)
	case *image.NRGBA64:
		readPixels(m, p.Pix, channel, 4, 2)
	case *image.Paletted:
		readPalette(m, p, channel)
	default:
		return errors.New("this kind of PNG is not supported; export it as 16-bit greyscale")
	}
	return nil
}

func readPixels(m *Map, pixels []byte, channel, channels, sampleBytes int) {
	if sampleBytes == 2 {
		m.Top = math.MaxUint16
	}
	for i := range m.Samples {
		pixel := pixels[i*channels*sampleBytes:]
		m.Samples[i] = uint16(pixel[channel*sampleBytes])
		if sampleBytes == 2 {
			m.Samples[i] = binary.BigEndian.Uint16(pixel[2*channel:])
		}
		if channels > 1 && (pixel[0] != pixel[sampleBytes] || pixel[0] != pixel[2*sampleBytes]) {
			m.Coloured = true
		}
	}
}

func readPalette(m *Map, p *image.Paletted, channel int) {
	var entries [256]color.NRGBA
	for i, entry := range p.Palette {
		entries[i], _ = color.NRGBAModel.Convert(entry).(color.NRGBA)
	}
	for i, index := range p.Pix {
		entry := entries[index]
		m.Samples[i] = uint16([...]uint8{entry.R, entry.G, entry.B, entry.A}[channel])
		m.Coloured = m.Coloured || entry.R != entry.G || entry.R != entry.B
	}
}
