package wire

import (
	"reflect"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
)

// Commands describes every command.
var Commands = slices.Concat(
	pawnCommands, pinCommands, bandCommands, hexCommands, actorCommands,
	worldCommands, diskCommands, gameCommands, recordedCommands,
)

// Description is all that the console, recordings and the bindings know of a command.
type Description struct {
	Type reflect.Type
	// Number is the command's in C, from 1, and never changes. It is 0 for one that only Go and replays send.
	Number int

	optional []string
	words    []Word
	write    func(*line, components.Command) bool
}

// goOnly is the number of a command that the bindings leave out.
const goOnly = 0

// syntax is one way to spell a command as a line.
type syntax[C components.Command] struct {
	usage string // The word, and its parameters.
	help  string // With none, the word is only written: another syntax lists and reads it.
	// fields visits the command's fields in the line's order. It serves both to read and to write them.
	fields func(*line, *C)
	// fits, if set, says which commands are written this way.
	fits func(C) bool
	// read, if set, reads the word in place of fields. A word with no fields is a shorthand, and is never written.
	read func(*Arguments) components.Command
}

// describe takes a command's number and its syntaxes. The first that fits a command writes it.
func describe[C components.Command](number int, syntaxes ...syntax[C]) Description {
	d := Description{Type: reflect.TypeFor[C](), Number: number}
	for _, s := range syntaxes {
		if s.help != "" {
			name, params, _ := strings.Cut(s.usage, " ")
			d.words = append(d.words, Word{name, params, s.help, s.parse})
		}
	}
	d.write = func(l *line, command components.Command) bool {
		for _, s := range syntaxes {
			if s.write(l, command.(C)) {
				return true
			}
		}
		return false
	}
	return d
}

func (s syntax[C]) parse(a *Arguments) Order {
	if s.read != nil {
		return Order{Command: s.read(a)}
	}
	var command C
	s.fields(&line{in: a}, &command)
	return Order{Command: command}
}

func (s syntax[C]) write(l *line, command C) bool {
	if s.fields == nil || s.fits != nil && !s.fits(command) {
		return false
	}
	name, _, _ := strings.Cut(s.usage, " ")
	l.put(name)
	s.fields(l, &command)
	return true
}

func noFields[C components.Command](*line, *C) {}

// withOptional names the fields that JavaScript may leave out, as their zero means something.
func (d Description) withOptional(fields ...string) Description {
	d.optional = fields
	return d
}

// Optional reports whether JavaScript may leave a field out.
func (d *Description) Optional(field string) bool { return slices.Contains(d.optional, field) }

func wordsOf(commands []Description) (words []Word) {
	for _, d := range commands {
		words = append(words, d.words...)
	}
	return words
}

// byType is filled in init, as sim.At is one of the commands and writes the others.
var byType = map[reflect.Type]*Description{}

func init() {
	for i := range Commands {
		byType[Commands[i].Type] = &Commands[i]
	}
}

// Describe returns a command's description, or nil if it is none of the kernel's.
func Describe(command components.Command) *Description { return byType[reflect.TypeOf(command)] }
