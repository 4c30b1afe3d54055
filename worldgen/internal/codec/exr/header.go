package exr

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/staffa-sim/staffa/worldgen/internal/base/samples"
)

const signature = "\x76\x2f\x31\x01"

// The flags beside a file's version.
const (
	tiledFlag = 1 << 9
	deepFlag  = 1 << 11
	partsFlag = 1 << 12
)

// The types of a channel.
const (
	half  = 1
	float = 2
)

const maxChannels = 64

var errDamaged = errors.New("the OpenEXR file is damaged or cut short; export it again")

// Is reports whether data starts as an OpenEXR file does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(signature)) }

type channel struct {
	name string
	kind int32
}

func (c channel) bytes() int {
	if c.kind == half {
		return 2
	}
	return 4
}

// header is how a file lays out its samples: in blocks, which are tiles or runs of lines.
type header struct {
	channels                []channel // In the order in which each line holds them.
	compression             compression
	top                     int // The number of the first line.
	width, height           int
	blockWidth, blockHeight int
	tiled                   bool
	offsets                 []byte // The table of blocks, and the rest of the file.
}

func readHeader(file []byte) (*header, error) {
	if len(file) < 8 {
		return nil, errDamaged
	}
	flags := binary.LittleEndian.Uint32(file[4:])
	if flags&(deepFlag|partsFlag) != 0 {
		return nil, errors.New("the OpenEXR file is deep or has several parts; export the heights alone, as a flat picture")
	}
	h := &header{tiled: flags&tiledFlag != 0}
	attributes, err := h.readAttributes(file[8:])
	if err != nil {
		return nil, err
	}
	var window struct{ Left, Top, Right, Bottom int32 }
	if !decode(attributes["dataWindow"], &window) || !decode(attributes["compression"], &h.compression) {
		return nil, errDamaged
	}
	width, height := int64(window.Right)-int64(window.Left)+1, int64(window.Bottom)-int64(window.Top)+1
	if err := samples.CheckSize(width, height); err != nil {
		return nil, err
	}
	if int(h.compression) >= len(linesPerBlock) {
		return nil, errors.New("the OpenEXR file has a lossy or rare compression, such as B44 or DWA, which is not read; export it with ZIP or PIZ")
	}
	h.top, h.width, h.height = int(window.Top), int(width), int(height)
	h.blockWidth, h.blockHeight = h.width, linesPerBlock[h.compression]
	if h.tiled {
		var tile struct{ Width, Height int32 }
		if !decode(attributes["tiles"], &tile) || tile.Width < 1 || tile.Height < 1 {
			return nil, errDamaged
		}
		h.blockWidth, h.blockHeight = min(int(tile.Width), h.width), min(int(tile.Height), h.height)
	}
	if err := h.readChannels(attributes["channels"]); err != nil {
		return nil, err
	}
	if width*height*int64(pixelBytes(h.channels)) > int64(len(file))*samples.BestPacking {
		return nil, fmt.Errorf("%d bytes cannot hold the %d × %d pixels that the OpenEXR file claims; export it again", len(file), width, height)
	}
	return h, nil
}

// decode reports whether data starts with a whole value.
func decode[T any](data []byte, value *T) bool {
	_, err := binary.Decode(data, binary.LittleEndian, value)
	return err == nil
}

func cutName(data []byte) (name string, rest []byte) {
	before, rest, _ := bytes.Cut(data, []byte{0})
	return string(before), rest
}

func (h *header) readAttributes(data []byte) (map[string][]byte, error) {
	attributes := map[string][]byte{}
	for {
		name, rest := cutName(data)
		if name == "" {
			h.offsets = rest
			return attributes, nil
		}
		_, rest = cutName(rest) // Its type, which its name implies.
		var size int32
		if !decode(rest, &size) || size < 0 || int(size) > len(rest)-4 {
			return nil, errDamaged
		}
		attributes[name], data = rest[4:4+size], rest[4+size:]
	}
}

func (h *header) readChannels(data []byte) error {
	for name, rest := cutName(data); name != ""; name, rest = cutName(rest[16:]) {
		var c struct{ Kind, _, StepX, StepY int32 }
		if !decode(rest, &c) || len(h.channels) == maxChannels {
			return errDamaged
		}
		if c.StepX != 1 || c.StepY != 1 {
			return errors.New("the OpenEXR file has subsampled colour; export it as greyscale or RGB")
		}
		h.channels = append(h.channels, channel{name, c.Kind})
	}
	return nil
}

func pixelBytes(channels []channel) (sum int) {
	for _, c := range channels {
		sum += c.bytes()
	}
	return sum
}
