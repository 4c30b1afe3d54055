package text

import (
	"errors"
	"testing"
)

func TestDecodeReadsTextAsPeopleSaveIt(t *testing.T) {
	for name, saved := range map[string]string{
		"plain":           "é\nb",
		"byte-order mark": "\xef\xbb\xbfé\nb",
		"CRLF":            "é\r\nb",
		"CR":              "é\rb",
		"decomposed":      "e\u0301\nb",
		"UTF-16LE":        "\xff\xfe\xe9\x00\n\x00b\x00",
		"UTF-16BE":        "\xfe\xff\x00\xe9\x00\n\x00b",
	} {
		if got, err := Decode([]byte(saved)); err != nil || got != "é\nb" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	for _, binary := range []string{"glTF\x02\x00\x00\x00", "a\x00\n\x00b\x00"} {
		if _, err := Decode([]byte(binary)); !errors.Is(err, ErrNotText) {
			t.Errorf("%q: got %v", binary, err)
		}
	}
}

func TestAStrayByteChangesNoOtherLetter(t *testing.T) {
	const saved = "# caf\xe9\nforêt"
	if got, err := Decode([]byte(saved)); err != nil || got != saved {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestSuggest(t *testing.T) {
	known := []string{"latency", "bandwidth"}
	if got := Suggest("Latancy", known); got != `; did you mean "latency"?` {
		t.Errorf("got %q", got)
	}
	if got := Suggest("colour", known); got != "" {
		t.Errorf("got %q for a word near nothing", got)
	}
}

func TestPrintable(t *testing.T) {
	if got := Printable("é\x1b[2J\n\u202e\u2028"); got != `é\x1b[2J\n\u202e\u2028` {
		t.Errorf("got %q", got)
	}
}
