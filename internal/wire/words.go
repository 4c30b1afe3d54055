// Package wire describes each command once, and from that reads and writes it as a line of text.
// Replays and recordings are made of these lines, the console adds words of its own to them,
// and the bindings take their commands from [Commands].
//
// To add a command, declare its type in package components, add its [Description] to one of the
// commands_*.go files here, handle it in the kernel, and run go generate ./bindings/...
package wire

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/setting"
	"github.com/staffa-sim/staffa/internal/text"
)

// Order is what one line asks for. At most one field is set.
type Order struct {
	Command components.Command
	Steps   int64
	Settle  bool
	// Use names the pawn that later lines address.
	Use *string
}

// Settings are those that a line can change.
type Settings struct {
	Streaming components.Streaming
	Disk      components.Disk
}

// Sets returns the settings as KEY=VALUE, for a world file.
func (s Settings) Sets() (sets []string) {
	for _, pair := range setting.Pairs(s.Streaming) {
		sets = append(sets, "streaming."+pair.Key+"="+pair.Value)
	}
	for _, pair := range setting.Pairs(s.Disk) {
		sets = append(sets, "disk."+pair.Key+"="+pair.Value)
	}
	return sets
}

// State is what a line is read against.
type State struct {
	Pawn     string // The one in use.
	TickRate int
	Settings
}

// Word is what a line starts with.
type Word struct {
	Name, Params, Doc string
	// Parse changes nothing. Its order is sound only if the arguments then finish well.
	Parse func(*Arguments) Order
}

// Usage is a word as help shows it.
func Usage(name, params string) string { return strings.TrimSpace(name + " " + params) }

// The words, in the families that help lists.
var (
	TimeWords = []Word{
		{"sim.Step", "[N]", "Advances N ticks, or a time such as 2s; one tick if left out.", parseStep},
		{"sim.Settle", "", "Steps until nothing is wanted, moving or in flight.", parseSettle},
	}
	PawnWords     = withUse(wordsOf(pawnCommands))
	PinWords      = wordsOf(pinCommands)
	BandWords     = wordsOf(bandCommands)
	HexWords      = wordsOf(hexCommands)
	ActorWords    = wordsOf(actorCommands)
	WorldWords    = wordsOf(worldCommands)
	DiskWords     = wordsOf(diskCommands)
	GameWords     = wordsOf(gameCommands)
	RecordedWords = wordsOf(recordedCommands)
)

// words is set in init, as sim.At is one of them and reads the others.
var words []Word

func init() {
	words = slices.Concat(TimeWords, withUse(wordsOf(Commands)))
}

func findWord(name string) *Word {
	if i := slices.IndexFunc(words, func(w Word) bool { return strings.EqualFold(w.Name, name) }); i >= 0 {
		return &words[i]
	}
	return nil
}

// Read parses a line, and names its word. A blank line has no word, and orders nothing.
func Read(line string, state State) (word string, order Order, err error) {
	fields, err := Split(line)
	if len(fields) == 0 {
		return "", Order{}, err
	}
	w := findWord(fields[0])
	if w == nil {
		return "", Order{}, fmt.Errorf("%s is neither a command to the kernel nor a step; correct it, or remove the line",
			Brief(fields[0]))
	}
	a := NewArguments(w.Name, w.Params, fields[1:], state)
	order = w.Parse(a)
	return w.Name, order, a.Finish()
}

// MaxSteps is the most ticks that one sim.Step takes: 19 days at 60 a second.
const MaxSteps = 100_000_000

// withUse puts pawn.Use before pawn.Remove, which is where help lists it.
func withUse(words []Word) []Word {
	use := Word{"pawn.Use", "NAME", "Picks the pawn that the other words address.", parseUse}
	at := slices.IndexFunc(words, func(w Word) bool { return w.Name == "pawn.Remove" })
	return slices.Insert(words, at, use)
}

func parseUse(a *Arguments) Order { return Order{Use: new(a.Text())} }

func parseSettle(*Arguments) Order { return Order{Settle: true} }

func parseStep(a *Arguments) Order {
	if !a.More() {
		return Order{Steps: 1}
	}
	field := a.Text()
	if span, err := text.ParseDuration(field); err == nil {
		field = text.Number(math.Round(span.Seconds() * float64(a.state.TickRate)))
	}
	ticks, ok := parseWhole(field, 0, MaxSteps)
	if !ok {
		a.Refuse(fmt.Sprintf("give a whole number of ticks from 0 to %d, or a time such as 2s", MaxSteps))
	}
	return Order{Steps: ticks}
}
