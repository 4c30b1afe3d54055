package godot

import (
	"image"
	"image/color"
	"strconv"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/texture"
)

// maxSide bounds a texture, as a scene holds its pixels uncompressed.
const maxSide = 1024

// picture is an image, and whether it is mirrored as it repeats across and down.
type picture struct {
	image    *geom.Image
	mirrored [2]bool
}

// texture writes an ImageTexture, once, and returns its id, or "" for a picture that cannot be read.
func (w *writer) texture(source picture) string {
	if id, ok := w.textures[source]; ok || source.image == nil {
		return id
	}
	w.textures[source] = ""
	decoded := texture.Decode(source.image.Data)
	if decoded == nil {
		return ""
	}
	top := straighten(decoded)
	for max(top.Rect.Dx(), top.Rect.Dy()) > maxSide {
		top = halve(top)
	}
	top = mirror(top, source.mirrored)
	number := strconv.Itoa(len(w.textures))
	w.open("Image", "Image_"+number)
	w.printf("data = {\n\"data\": %s,\n\"format\": \"RGBA8\",\n\"height\": %d,\n\"mipmaps\": true,\n\"width\": %d\n}\n", w.bytes(mipmaps(top)), top.Rect.Dy(), top.Rect.Dx())
	id := "ImageTexture_" + number
	w.open("ImageTexture", id)
	w.printf("image = SubResource(\"Image_%s\")\n", number)
	w.textures[source] = id
	return id
}

func straighten(source image.Image) *image.NRGBA {
	bounds, pixel := source.Bounds(), texture.PixelReader(source)
	out := image.NewNRGBA(image.Rectangle{Max: bounds.Size()})
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			out.SetNRGBA(x, y, pixel(bounds.Min.X+x, bounds.Min.Y+y))
		}
	}
	return out
}

// mirror adds a picture's reflections to it, as a Godot material can only repeat or clamp.
func mirror(source *image.NRGBA, along [2]bool) *image.NRGBA {
	size := source.Rect.Size()
	out := image.NewNRGBA(image.Rect(0, 0, size.X*copies(along[0]), size.Y*copies(along[1])))
	for y := range out.Rect.Dy() {
		for x := range out.Rect.Dx() {
			out.SetNRGBA(x, y, source.NRGBAAt(min(x, 2*size.X-1-x), min(y, 2*size.Y-1-y)))
		}
	}
	return out
}

func copies(mirrored bool) int {
	if mirrored {
		return 2
	}
	return 1
}

// mipmaps returns the pixels of each level, down to 1 × 1.
func mipmaps(level *image.NRGBA) []byte {
	data := level.Pix
	for level.Rect.Dx()*level.Rect.Dy() > 1 {
		level = halve(level)
		data = append(data, level.Pix...)
	}
	return data
}

func halve(source *image.NRGBA) *image.NRGBA {
	width, height := source.Rect.Dx(), source.Rect.Dy()
	out := image.NewNRGBA(image.Rect(0, 0, max(width/2, 1), max(height/2, 1)))
	for y := range out.Rect.Dy() {
		for x := range out.Rect.Dx() {
			right, below := min(2*x+1, width-1), min(2*y+1, height-1)
			out.SetNRGBA(x, y, mean(source.NRGBAAt(2*x, 2*y), source.NRGBAAt(right, 2*y), source.NRGBAAt(2*x, below), source.NRGBAAt(right, below)))
		}
	}
	return out
}

func mean(a, b, c, d color.NRGBA) color.NRGBA {
	of := func(a, b, c, d uint8) uint8 { return uint8((int(a) + int(b) + int(c) + int(d) + 2) / 4) }
	return color.NRGBA{R: of(a.R, b.R, c.R, d.R), G: of(a.G, b.G, c.G, d.G), B: of(a.B, b.B, c.B, d.B), A: of(a.A, b.A, c.A, d.A)}
}
