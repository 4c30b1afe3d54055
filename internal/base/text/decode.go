// Package text reads text as people save it, and writes their words back so
// that they stay words.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// Decode turns UTF-8, UTF-16 or Windows-1252, with or without a byte-order
// mark, into composed UTF-8 with \n line ends.
func Decode(data []byte) (string, error) {
	if source := guessEncoding(data); source != nil {
		decoded, err := source.NewDecoder().Bytes(data)
		if err != nil {
			return "", fmt.Errorf("the text cannot be decoded (%w); save it as UTF-8", err)
		}
		data = decoded
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("this is binary data, not text; check that it is the right file")
	}
	decoded := strings.TrimPrefix(string(data), "\ufeff")
	return Compose(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(decoded)), nil
}

// Compose gives each accented letter one spelling (NFC), so that equal-looking names are equal.
func Compose(s string) string { return norm.NFC.String(s) }

// guessEncoding returns nil for UTF-8.
func guessEncoding(data []byte) encoding.Encoding {
	switch {
	case len(data) < 2:
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	if utf8.Valid(data) {
		return nil
	}
	return legacy
}

// CheckValid refuses a name in which decoding met bytes that are not text, since it would match nothing.
func CheckValid(name string) error {
	if strings.ContainsRune(name, utf8.RuneError) {
		return fmt.Errorf("%q is not valid text; save the file as UTF-8", name)
	}
	return nil
}
