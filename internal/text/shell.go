package text

import (
	"path/filepath"
	"strings"
	"unicode"
)

// Command spells a command line that a user can paste into a shell. It quotes each word that needs it.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = shellWord(word)
	}
	return strings.Join(quoted, " ")
}

// shellWord prefers double quotes, which the shells of Windows read too.
func shellWord(word string) string {
	switch {
	case word != "" && !strings.ContainsFunc(word, needsQuotes):
		return word
	case !strings.ContainsFunc(word, actsInDoubleQuotes):
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func needsQuotes(r rune) bool {
	plain := unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_./:=,+", r)
	return !plain && r != filepath.Separator
}

func actsInDoubleQuotes(r rune) bool {
	return strings.ContainsRune("\"$`!\\", r) && r != filepath.Separator
}
