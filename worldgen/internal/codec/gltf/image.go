package gltf

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"strings"

	"golang.org/x/image/webp"

	"github.com/staffa-sim/staffa/geom"
)

type texture struct {
	sampler int
	sources []int // The plain one first, then those of extensions.
}

type picture struct {
	name string
	uri  []byte
	view int

	tried   bool
	decoded *geom.Image
}

type imageFormat struct {
	mediaType, suffix string
	extension         string // The glTF extension that allows it.
	magic             string
	magicAt           int
	header            func(io.Reader) (image.Config, error)
}

var imageFormats = []imageFormat{
	{"image/png", ".png", "", "\x89PNG", 0, png.DecodeConfig},
	{"image/jpeg", ".jpg", "", "\xff\xd8", 0, jpeg.DecodeConfig},
	{"image/webp", ".webp", "EXT_texture_webp", "WEBP", 8, webp.DecodeConfig},
	{"image/ktx2", ".ktx2", "KHR_texture_basisu", "\xabKTX 20", 0, nil},
	{"image/avif", ".avif", "EXT_texture_avif", "ftypavi", 4, nil},
	{"image/vnd-ms.dds", ".dds", "MSFT_texture_dds", "DDS ", 0, nil},
}

// formatOf goes by content, as files often state the wrong type.
func formatOf(data []byte) (*imageFormat, error) {
	for i := range imageFormats {
		f := &imageFormats[i]
		if !bytes.HasPrefix(data[min(len(data), f.magicAt):], []byte(f.magic)) {
			continue
		}
		if f.header != nil {
			_, err := f.header(bytes.NewReader(data))
			if _, rare := errors.AsType[jpeg.UnsupportedError](err); err != nil && !rare {
				return nil, flaw{fmt.Sprintf("the image is damaged (%v)", err), "save it again"}
			}
		}
		return f, nil
	}
	return nil, flaw{"it is not an image that glTF allows", "save it as PNG or JPEG"}
}

// Suffix returns the ending, such as ".png", for a file that holds the image.
func Suffix(picture *geom.Image) string {
	for _, f := range imageFormats {
		if f.mediaType == picture.MediaType {
			return f.suffix
		}
	}
	return ".bin"
}

func (t *texture) read(s *scanner) {
	t.sampler = none
	s.object(func(key []byte) {
		switch string(key) {
		case "sampler":
			t.sampler = s.whole()
		case "source":
			t.sources = slices.Insert(t.sources, 0, s.whole())
		case "extensions":
			s.object(func(key []byte) {
				if slices.ContainsFunc(imageFormats, func(f imageFormat) bool { return f.extension == string(key) }) {
					s.field("source", func() { t.sources = append(t.sources, s.whole()) })
				}
			})
		}
	})
}

func (p *picture) read(s *scanner) {
	p.view = none
	s.object(func(key []byte) {
		switch string(key) {
		case "name":
			readString(&p.name, s)
		case "uri":
			p.uri = s.text()
		case "bufferView":
			p.view = s.whole()
		}
	})
}

// texture has no image if none of its sources can be read.
func (r *reader) texture(index int) (out geom.Texture, err error) {
	t, err := at(r.textures, "textures", index)
	if err != nil {
		return out, err
	}
	if t.sampler != none {
		sampler, err := at(r.samplers, "samplers", t.sampler)
		if err != nil {
			return out, inside("textures", index, err)
		}
		out.Sampler = *sampler
	}
	for _, source := range t.sources {
		out.Image, err = r.image(source)
		if err != nil || out.Image != nil {
			break
		}
	}
	return out, inside("textures", index, err)
}

// image warns and returns nil for one that is absent or damaged.
func (r *reader) image(index int) (*geom.Image, error) {
	p, err := at(r.images, "images", index)
	if err != nil {
		return nil, err
	}
	if p.tried {
		return p.decoded, nil
	}
	p.tried = true
	var data []byte
	var absent error
	switch {
	case p.view != none:
		data, err = r.embeddedImage(p.view)
	case len(p.uri) == 0:
		absent = broken("it has no uri and no bufferView")
	default:
		err = checkURI(p.uri)
		if err == nil {
			data, absent = r.load(p.uri)
		}
	}
	r.budget.claimed += int64(len(data))
	if err == nil {
		err = r.budget.check()
	}
	if err != nil {
		return nil, inside("images", index, err)
	}
	if absent == nil {
		p.decoded, absent = r.intern(p.name, data)
	}
	if absent != nil {
		r.warn(MissingTexture, "images[%d] (%s) is left out: %s", index, describe(p.uri), r.withoutFolders(absent, p.uri))
	}
	return p.decoded, nil
}

func (r *reader) embeddedImage(view int) ([]byte, error) {
	if _, err := r.weighView(view); err != nil {
		return nil, err
	}
	if err := r.budget.check(); err != nil {
		return nil, err
	}
	return r.view(view)
}

// intern returns the one Image with this content.
func (r *reader) intern(name string, data []byte) (*geom.Image, error) {
	key := sha256.Sum256(data)
	if known := r.imagesByContent[key]; known != nil {
		return known, nil
	}
	f, err := formatOf(data)
	if err != nil {
		return nil, err
	}
	r.imagesByContent[key] = &geom.Image{Name: name, MediaType: f.mediaType, Data: bytes.Clone(data)}
	return r.imagesByContent[key], nil
}

// withoutFolders words an error about a file by its URI, in place of its whole path.
func (r *reader) withoutFolders(err error, uri []byte) string {
	if len(uri) == 0 || isDataURI(uri) {
		return err.Error()
	}
	name := spellings(uri)[0]
	return strings.ReplaceAll(err.Error(), beside(r.name, name), name)
}
