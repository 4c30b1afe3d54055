// Package text reads text as people save it, and writes their words back so
// that they stay words.
package text

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// ErrNotText is the error for data with a zero byte.
var ErrNotText = errors.New("this is binary data, or UTF-16 with no byte-order mark; " +
	"check that it is the right file, and save it as UTF-8")

// NotUTF8 follows a name whose bytes are not text, in a message.
const NotUTF8 = "is not valid text; save the file as UTF-8"

// decoder reads UTF-8, or the UTF-16 that a byte-order mark announces. Bytes that are not UTF-8
// pass unchanged: in a comment they do no harm, and whoever reads a name can refuse them.
func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// Decode turns a file into composed UTF-8 with \n line ends.
func Decode(data []byte) (string, error) {
	decoded, _, err := transform.Bytes(decoder(), data)
	if err != nil {
		return "", err
	}
	if bytes.IndexByte(decoded, 0) >= 0 {
		return "", ErrNotText
	}
	return Compose(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))), nil
}

// NewReader decodes a stream as it arrives. Unlike [Decode], it leaves line ends and accents alone.
func NewReader(r io.Reader) io.Reader { return transform.NewReader(r, decoder()) }

// Compose gives each accented letter one spelling (NFC), so that equal-looking names are equal.
func Compose(s string) string { return norm.NFC.String(s) }
