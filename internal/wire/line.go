package wire

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/text"
)

// line is a command's line, as it is either read or written. Each method
// takes a field, and fills it from the line or adds it to the line.
type line struct {
	in *Arguments // Nil when writing.

	out        []byte
	pawn       string // The one that must be in use for out to mean what it should, if any.
	unwritable bool
}

func (l *line) reading() bool { return l.in != nil }

func (l *line) put(field string) {
	if len(l.out) > 0 {
		l.out = append(l.out, ' ')
	}
	l.out = append(l.out, field...)
}

// optional reports whether the fields that may end a line are there. Wanted says whether to write them.
func (l *line) optional(wanted bool) bool {
	if l.reading() {
		return l.in.More()
	}
	return wanted
}

// keyword is optional for fields that a word announces.
func (l *line) keyword(word string, wanted bool) bool {
	if l.reading() {
		return l.in.Takes(word)
	}
	if wanted {
		l.put(word)
	}
	return wanted
}

// pawnInUse is no field: pawn.Use names it for the lines that follow.
func (l *line) pawnInUse(name *string) {
	if l.reading() {
		*name = l.in.state.Pawn
	} else {
		l.pawn = cmp.Or(*name, components.Player)
	}
}

func (l *line) pawnName(name *string) {
	*name = cmp.Or(*name, components.Player)
	l.text(name)
}

func (l *line) text(s *string) {
	if l.reading() {
		*s = l.in.Text()
	} else {
		l.put(Quote(*s))
	}
}

func (l *line) optionalText(s *string) {
	if l.optional(*s != "") {
		l.text(s)
	}
}

func (l *line) number(n *float64) {
	if l.reading() {
		*n = l.in.Number()
	} else {
		l.put(text.Number(*n))
	}
}

func whole[N int | int32 | int64](l *line, n *N, low, high int64) {
	if l.reading() {
		*n = N(l.in.whole(low, high))
	} else {
		l.put(strconv.FormatInt(int64(*n), 10))
	}
}

func (l *line) count(n *int) { whole(l, n, 0, math.MaxInt32) }

func (l *line) index(n *int32) { whole(l, n, math.MinInt32, math.MaxInt32) }

func (l *line) vec2(v *geom.Vec2) {
	l.number(&v.X)
	l.number(&v.Y)
}

func (l *line) vec3(v *geom.Vec3) {
	l.number(&v.X)
	l.number(&v.Y)
	l.number(&v.Z)
}

func (l *line) quat(q *geom.Quat) {
	l.number(&q.X)
	l.number(&q.Y)
	l.number(&q.Z)
	l.number(&q.W)
}

func (l *line) tile(t *hexa.Tile) {
	l.index(&t.Q)
	l.index(&t.R)
}

func (l *line) cells(c *components.Cells) {
	switch {
	case l.reading():
		*c = l.in.Cells()
	case c.Slice:
		l.index(&c.ID.Z)
	default:
		l.put(c.ID.String())
	}
}

func (l *line) cellPackage(p *components.Package) {
	cell := components.Cells{ID: p.Cell}
	l.cells(&cell)
	p.Cell = cell.ID
	choice(l, &p.Proxy, []string{"full", "proxy"}, []bool{false, true})
}

func (l *line) onOff(on *bool) {
	switch {
	case l.reading():
		*on = l.in.On()
	case *on:
		l.put("on")
	default:
		l.put("off")
	}
}

// choice spells each of some values by the word in its place.
func choice[T comparable](l *line, value *T, words []string, values []T) {
	if l.reading() {
		*value = values[l.in.Choice(words...)]
	} else if i := slices.Index(values, *value); i >= 0 {
		l.put(words[i])
	} else {
		l.unwritable = true
	}
}

// list is one item or more, up to the end of the line or any of some keywords.
func list[T any](l *line, items *[]T, visit func(*T), until ...string) {
	if !l.reading() {
		for _, item := range *items {
			visit(&item)
		}
		return
	}
	for len(*items) == 0 || l.in.More() && !slices.ContainsFunc(until, l.in.nextIs) {
		var item T
		visit(&item)
		*items = append(*items, item)
	}
}

// command is a whole command, with its word. Only sim.At reads one this way.
func (l *line) command(command *components.Command) {
	if !l.reading() {
		if d := Describe(*command); d == nil || !d.write(l, *command) {
			l.unwritable = true
		}
		return
	}
	if w := findWord(l.in.Text()); w != nil {
		*command = w.Parse(l.in).Command
	}
	if *command == nil {
		l.in.Refuse("follow the stage by a command to the kernel")
	}
}

// write spells a command.
func write(command components.Command) *line {
	l := new(line)
	l.command(&command)
	return l
}
