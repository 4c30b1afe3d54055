package wire

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/staffa-sim/staffa/internal/text"
)

// MaxLineBytes is the longest line.
const MaxLineBytes = 1 << 20

// ErrLongLine refuses a longer one.
var ErrLongLine = fmt.Errorf("the line is longer than %d bytes; check that this is a script", MaxLineBytes)

// closers pairs quotes, those of word processors too.
var closers = map[rune]string{'"': `"`, '\'': `'`, '“': "”", '‘': "’"}

// escapedQuote starts a field with Go's escapes. Elsewhere a backslash is itself, as paths need.
const escapedQuote = `$"`

// Split cuts a line into fields. A # or a quote means something only at the start of one.
func Split(line string) ([]string, error) {
	line = text.Compose(line)
	if len(line) > MaxLineBytes && !strings.HasPrefix(line, RestoreWord+" ") {
		return nil, ErrLongLine
	}
	var fields []string
	for {
		line = strings.TrimLeftFunc(line, unicode.IsSpace)
		if line == "" || line[0] == '#' {
			return fields, nil
		}
		field, rest, err := cutField(line)
		if err != nil {
			return nil, err
		}
		if written := line[:len(line)-len(rest)]; !utf8.ValidString(written) {
			return nil, fmt.Errorf("%s %s", Brief(written), text.NotUTF8)
		}
		if next, _ := utf8.DecodeRuneInString(rest); rest != "" && !unicode.IsSpace(next) && next != '#' {
			return nil, fmt.Errorf("text follows the closing quote of %s; "+
				"put a space there, or use the other kind of quote", Brief(field))
		}
		fields = append(fields, field)
		line = rest
	}
}

func cutField(line string) (field, rest string, err error) {
	first, size := utf8.DecodeRuneInString(line)
	if closer, quoted := closers[first]; quoted {
		field, rest, closed := strings.Cut(line[size:], closer)
		if !closed {
			return "", "", fmt.Errorf("a quote is not closed; add the %s", closer)
		}
		return field, rest, nil
	}
	if strings.HasPrefix(line, escapedQuote) {
		quoted, err := strconv.QuotedPrefix(line[1:])
		if err != nil {
			return "", "", errors.New(
				`a $"..." is not closed, or has a bad escape; write \\ for a backslash and \" for a quote`,
			)
		}
		field, err = strconv.Unquote(quoted)
		return field, line[1+len(quoted):], err
	}
	if end := strings.IndexFunc(line, unicode.IsSpace); end >= 0 {
		return line[:end], line[end:], nil
	}
	return line, "", nil
}

// Quote writes text as one field of a line, in quotes only if it needs them.
func Quote(field string) string {
	first, _ := utf8.DecodeRuneInString(field)
	_, startsQuote := closers[first]
	switch quoted := strconv.Quote(field); {
	case quoted[1:len(quoted)-1] != field || text.Compose(field) != field:
		return "$" + strconv.QuoteToASCII(field) // Reading composes accents, also with the letter of an escape.
	case field == "" || startsQuote || first == '#' || strings.Contains(field, " "):
		return quoted
	}
	return field
}

// Brief quotes a user's text for a message.
func Brief(s string) string { return fmt.Sprintf("%.60q", s) }
