package wire

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// Arguments hands a word its fields in order. After the first mistake it gives
// zeros, and Finish reports it; so a word parses without checking.
type Arguments struct {
	name, params string
	state        State
	fields       []string
	taken        int
	err          error
}

// NewArguments takes the fields that follow a word, whose name and params are for messages.
func NewArguments(name, params string, fields []string, state State) *Arguments {
	return &Arguments{name: name, params: params, state: state, fields: fields}
}

// More reports whether a field is left, and all has gone well.
func (a *Arguments) More() bool { return a.err == nil && a.taken < len(a.fields) }

// Fail notes a mistake, if it is the first. Nil is none.
func (a *Arguments) Fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

// Refuse blames the field last taken.
func (a *Arguments) Refuse(fix string) {
	if a.err == nil {
		a.Fail(fmt.Errorf("argument %d is %s; %s", a.taken, Brief(a.fields[a.taken-1]), fix))
	}
}

// Finish returns the first mistake. A field that is left over is one.
func (a *Arguments) Finish() error {
	if a.More() {
		a.Text()
		a.Refuse("that is one too many, so remove it, or put quotes round a name with spaces")
	}
	if a.err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w (usage: %s)", a.name, a.err, Usage(a.name, a.params))
}

// Text takes a field as it stands.
func (a *Arguments) Text() string {
	if !a.More() {
		a.Fail(errors.New("an argument is missing"))
		return ""
	}
	a.taken++
	return a.fields[a.taken-1]
}

// OptionalText is Text, or empty if no field is left.
func (a *Arguments) OptionalText() string {
	if !a.More() {
		return ""
	}
	return a.Text()
}

// ParseNumber reads a finite number.
func ParseNumber(field string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(field), "−", "-", 1), 64)
	return value, err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}

func parseWhole(field string, low, high int64) (int64, bool) {
	value, ok := ParseNumber(field)
	if !ok || value != math.Trunc(value) || value < float64(low) || value > float64(high) {
		return 0, false
	}
	return int64(value), true
}

// Number takes a finite number.
func (a *Arguments) Number() float64 {
	field := a.Text()
	value, ok := ParseNumber(field)
	switch {
	case ok:
	case strings.Contains(field, ","):
		a.Refuse("a comma could mark decimals, thousands or a list, so write 1.5 or 1500, with spaces between numbers")
	default:
		a.Refuse("give a finite number")
	}
	return value
}

func (a *Arguments) whole(low, high int64) int64 {
	value, ok := parseWhole(a.Text(), low, high)
	if !ok {
		a.Refuse(fmt.Sprintf("give a whole number from %d to %d", low, high))
	}
	return value
}

// Vec3 takes three numbers.
func (a *Arguments) Vec3() geom.Vec3 { return geom.Vec3{X: a.Number(), Y: a.Number(), Z: a.Number()} }

// Takes skips the next field if it is a given word.
func (a *Arguments) Takes(word string) bool {
	found := a.nextIs(word)
	if found {
		a.taken++
	}
	return found
}

func (a *Arguments) nextIs(word string) bool {
	return a.More() && strings.EqualFold(a.fields[a.taken], word)
}

// Cells takes Z or X,Y,Z.
func (a *Arguments) Cells() components.Cells {
	var xyz []int32
	for field := range strings.SplitSeq(a.Text(), ",") {
		index, ok := parseWhole(field, math.MinInt32, math.MaxInt32)
		if !ok {
			xyz = nil
			break
		}
		xyz = append(xyz, int32(index))
	}
	switch len(xyz) {
	case 1:
		return components.Slice(xyz[0])
	case 3:
		return components.Cells{ID: components.CellID{X: xyz[0], Y: xyz[1], Z: xyz[2]}}
	}
	a.Refuse("give a cell as Z or X,Y,Z, in whole numbers with no spaces")
	return components.Cells{}
}

// Choice returns which of some words the field is.
func (a *Arguments) Choice(words ...string) int {
	i := slices.Index(words, strings.ToLower(a.Text()))
	if i < 0 {
		a.Refuse("give one of " + strings.Join(words, ", "))
	}
	return max(i, 0)
}

// On takes on or off.
func (a *Arguments) On() bool { return a.Choice("on", "off", "1", "0", "true", "false")%2 == 0 }
