package text

import (
	"strconv"
	"strings"
	"unicode"
)

// Suggest returns `; did you mean "x"?` for the known word nearest to a
// misspelt one, or nothing if none is near.
func Suggest(word string, known []string) string {
	typed := []rune(strings.ToLower(word))
	best := ""
	least := max(2, len(typed)/3) + 1
	for _, candidate := range known {
		if len(typed) > len(candidate)+least {
			continue
		}
		if d := editDistance(typed, []rune(strings.ToLower(candidate))); d < least {
			best = candidate
			least = d
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + strconv.Quote(best) + "?"
}

// editDistance is Levenshtein's.
func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			above := row[j+1]
			row[j+1] = min(diagonal, row[j]+1, above+1)
			diagonal = above
		}
	}
	return row[len(b)]
}

// Printable escapes control characters, so that a name cannot steer a terminal,
// start a new line or turn the text round.
func Printable(s string) string { return escape(s, steers) }

// Plain escapes control characters alone. It is for files that a program reads, in which a name must stay the same name.
func Plain(s string) string { return escape(s, unicode.IsControl) }

func escape(s string, unsafe func(rune) bool) string {
	if !strings.ContainsFunc(s, unsafe) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if unsafe(r) {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func steers(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
