package console

import (
	"context"
	"fmt"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/setting"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/script/answer"
)

const helpWord = "help"

type helpEntry struct {
	Usage string `json:"usage"`
	Does  string `json:"does"`
}

type helpPage struct {
	Commands []helpEntry `json:"commands"`
}

func (p helpPage) String() string {
	const column = 36
	var page strings.Builder
	for _, entry := range p.Commands {
		if len(entry.Usage) > column {
			page.WriteString(entry.Usage + "\n")
			entry.Usage = ""
		}
		fmt.Fprintf(&page, "%-*s  %s\n", column, entry.Usage, entry.Does)
	}
	return page.String()
}

func parseHelp(a *wire.Arguments) action {
	topic := a.OptionalText()
	return func(context.Context, *Session) (Answer, error) {
		var page helpPage
		for _, w := range words {
			if strings.Contains(strings.ToLower(w.name), strings.ToLower(topic)) {
				page.Commands = append(page.Commands, helpEntry{w.usage(), w.doc})
			}
		}
		if len(page.Commands) == 0 {
			_, err := findWord(topic)
			return nil, err
		}
		return answer.With(page, nil)
	}
}

// Complete returns the lines that a partly typed one may become.
func Complete(line string) []string {
	cut := strings.LastIndexByte(line, ' ') + 1
	var lines []string
	for _, candidate := range candidates(strings.Fields(strings.ToLower(line[:cut]))) {
		if strings.HasPrefix(strings.ToLower(candidate), strings.ToLower(line[cut:])) {
			lines = append(lines, line[:cut]+candidate)
		}
	}
	return lines
}

// candidates returns what may follow some fields.
func candidates(fields []string) (next []string) {
	if len(fields) == 0 || len(fields) == 1 && fields[0] == helpWord {
		for _, w := range words {
			next = append(next, w.name)
		}
		return next
	}
	w := byName[fields[0]]
	if w == nil {
		return nil
	}
	params := strings.Fields(strings.NewReplacer("[", "", "]", "").Replace(w.params))
	switch {
	case w.name == "vp.Set" && len(fields)%2 == 1:
		return keysOf(components.Streaming{})
	case w.name == "disk.Set" && len(fields)%2 == 1:
		return keysOf(components.Disk{})
	case len(fields) <= len(params) && strings.Contains(params[len(fields)-1], "|"):
		return strings.Split(params[len(fields)-1], "|")
	}
	return nil
}

func keysOf[T setting.Section](section T) (keys []string) {
	for _, pair := range setting.Pairs(section) {
		keys = append(keys, pair.Key)
	}
	return keys
}
