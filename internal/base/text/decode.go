// Package text reads text as people save it, and writes their words back so
// that they stay words.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// ReadFile reads and decodes a text file of at most limit bytes.
func ReadFile(path string, limit int64) (string, error) {
	data, err := ReadBytes(path, limit)
	if err != nil {
		return "", err
	}
	decoded, err := Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return decoded, nil
}

// ReadBytes reads a file of any kind, and refuses one of more than limit bytes unread.
func ReadBytes(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, CannotRead(path, err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, CannotRead(path, err)
	}
	if info.IsDir() {
		return nil, fmt.Errorf("%s is a folder; name a file", path)
	}
	var data bytes.Buffer
	if info.Size() <= limit {
		data.Grow(int(info.Size()) + bytes.MinRead)
		if _, err := data.ReadFrom(io.LimitReader(file, limit+1)); err != nil {
			return nil, CannotRead(path, err)
		}
	}
	if max(info.Size(), int64(data.Len())) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d bytes; check that it is the right file, or split it", path, limit)
	}
	return data.Bytes(), nil
}

// CannotRead words a failure to open or read path. It keeps errors.Is working.
func CannotRead(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot read %s: %w; check the path", path, err)
}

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
	return charmap.Windows1252
}
