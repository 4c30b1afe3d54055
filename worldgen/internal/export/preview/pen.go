package preview

import (
	"errors"
	"image"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/staffa-sim/staffa/internal/text"
)

// pen draws boxes and words on a sheet of paper.
type pen struct {
	*image.RGBA
	small, plain, large lettering
}

type lettering struct {
	sheet *image.RGBA
	face  font.Face
}

// alignment is how many halves of its width a text stands left of its point.
type alignment int

const (
	flushLeft alignment = iota
	centred
	flushRight
)

func newPen(width, height int) (*pen, error) {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	p := &pen{RGBA: image.NewRGBA(image.Rect(0, 0, width, height))}
	sized := func(size float64) lettering {
		face, failure := opentype.NewFace(typeface, &opentype.FaceOptions{Size: size, DPI: 72, Hinting: font.HintingFull})
		err = errors.Join(err, failure)
		return lettering{p.RGBA, face}
	}
	p.small, p.plain, p.large = sized(14), sized(17), sized(24)
	p.box(p.Rect, paper)
	return p, err
}

func (p *pen) box(r image.Rectangle, colour rgb) {
	draw.Draw(p.RGBA, r, image.NewUniform(colour.opaque()), image.Point{}, draw.Src)
}

// swatch fills a box with a pattern, which counts pixels from its corner.
func (p *pen) swatch(r image.Rectangle, pattern func(x, y int) rgb) {
	for y := range r.Dy() {
		for x := range r.Dx() {
			p.SetRGBA(r.Min.X+x, r.Min.Y+y, pattern(x, y).opaque())
		}
	}
}

func (l lettering) width(s string) int { return font.MeasureString(l.face, s).Round() }

// write takes a point on the baseline.
func (l lettering) write(s string, at image.Point, align alignment, colour rgb) {
	dot := fixed.P(at.X-l.width(s)*int(align)/2, at.Y)
	(&font.Drawer{Dst: l.sheet, Src: image.NewUniform(colour.opaque()), Face: l.face, Dot: dot}).DrawString(s)
}

// fit cuts a name short at a width.
func (l lettering) fit(name string, width int) string {
	name = text.Printable(name)
	for end := range name {
		if l.width(name[:end]+"…W") > width {
			return name[:end] + "…"
		}
	}
	return name
}
