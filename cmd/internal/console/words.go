package console

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/script/answer"
)

// word is one of the console's commands.
type word struct {
	name, params string
	doc          string
	// parse takes the arguments and changes nothing; what it returns runs only if they were right.
	parse func(*wire.Arguments) action
	files bool
}

// Answer is what a word says.
type Answer = answer.Answer

type action func(context.Context, *Session) (Answer, error)

func (w *word) usage() string { return wire.Usage(w.name, w.params) }

// commandWords makes words of those that a replay has too. Only a reset answers.
func commandWords(shared []wire.Word) (words []word) {
	for _, w := range shared {
		words = append(words, newWord(w.Name, w.Params, w.Doc, func(a *wire.Arguments) action {
			order := w.Parse(a)
			return func(ctx context.Context, s *Session) (Answer, error) {
				err := s.CarryOut(ctx, order)
				if _, resets := order.Command.(components.ResetRegion); resets {
					return answer.With(s.Kernel().LastReset(), err)
				}
				return nil, err
			}
		}))
	}
	return words
}

// questionWords makes words of those that only ask the kernel.
func questionWords(shared []answer.Word) (words []word) {
	for _, w := range shared {
		words = append(words, newWord(w.Name, w.Params, w.Doc, func(a *wire.Arguments) action {
			ask := w.Parse(a)
			return func(_ context.Context, s *Session) (Answer, error) { return ask(s.Driver) }
		}))
	}
	return words
}

func parseExpect(a *wire.Arguments) action {
	check := answer.ParseExpect(a)
	return silently(func(_ context.Context, s *Session) error { return check(s.last) })
}

// dumpWord makes a word that has no arguments and only answers.
func dumpWord[T any](name, doc string, dump func(*Session) T) word {
	return newWord(name, "", doc, func(*wire.Arguments) action {
		return func(_ context.Context, s *Session) (Answer, error) { return answer.With(dump(s), nil) }
	})
}

func newWord(name, params, doc string, parse func(*wire.Arguments) action) word {
	return word{name: name, params: params, doc: doc, parse: parse}
}

func (w word) withFiles() word {
	w.files = true
	return w
}

func silently(do func(context.Context, *Session) error) action {
	return func(ctx context.Context, s *Session) (Answer, error) { return nil, do(ctx, s) }
}

var (
	// words is set in init, as help is one of them and lists them.
	words  []word
	byName = map[string]*word{}
)

func init() {
	words = slices.Concat(
		commandWords(wire.TimeWords), questionWords(answer.SimWords), simWords,
		commandWords(wire.PawnWords), questionWords(answer.PawnWords), []word{reachWord},
		commandWords(wire.PinWords), []word{teleportWord}, commandWords(wire.BandWords),
		questionWords(answer.StreamingWords), streamingWords, rebuildWords, []word{setWord},
		commandWords(wire.HexWords), questionWords(answer.HexWords),
		commandWords(wire.ActorWords), questionWords(answer.ActorWords),
		commandWords(wire.WorldWords), worldWords,
		commandWords(wire.DiskWords), commandWords(wire.GameWords), commandWords(wire.RecordedWords),
		[]word{
			newWord(answer.ExpectName, answer.ExpectParams,
				"Checks the last answer with ==, !=, <, <=, > or >=.", parseExpect),
			newWord(helpWord, "[WORD]", "Lists the commands, a family of them, or one.", parseHelp),
		},
	)
	for i := range words {
		byName[strings.ToLower(words[i].name)] = &words[i]
	}
}

func findWord(name string) (*word, error) {
	if w := byName[strings.ToLower(name)]; w != nil {
		return w, nil
	}
	var known []string
	hint := ""
	for _, w := range words {
		known = append(known, w.name)
		if _, verb, ok := strings.Cut(w.name, "."); ok && hint == "" && strings.EqualFold(verb, name) {
			hint = fmt.Sprintf("; did you mean %q?", w.name)
		}
	}
	return nil, fmt.Errorf("unknown command %s%s",
		wire.Brief(name), cmp.Or(hint, text.Suggest(name, known), "; help lists them"))
}
