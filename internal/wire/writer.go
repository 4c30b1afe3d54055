package wire

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/staffa-sim/staffa/components"
)

// Writer turns commands and steps into the lines that send exactly them again
// in a new session. The zero Writer is ready.
type Writer struct {
	lines []string
	pawn  string // Of the last pawn.Use.
	steps int64  // Not yet written, so that runs of them make one line.
}

// Step adds some ticks.
func (w *Writer) Step(ticks int64) { w.steps += ticks }

// Settle adds a wait for the world to come to rest.
func (w *Writer) Settle() { w.line("sim.Settle") }

func (w *Writer) line(line string) { w.lines = append(w.Lines(), line) }

// Lines returns the lines so far.
func (w *Writer) Lines() []string {
	for w.steps > 0 {
		ticks := min(w.steps, MaxSteps)
		w.lines = append(w.lines, "sim.Step "+strconv.FormatInt(ticks, 10))
		w.steps -= ticks
	}
	return w.lines
}

// Command adds a command that a kernel accepted. Only ReplaceWorld has no spelling.
func (w *Writer) Command(command components.Command) error {
	l := write(command)
	if l.unwritable {
		return fmt.Errorf("%T cannot be written as a console line", command)
	}
	if pawn := l.pawn; pawn != "" && pawn != cmp.Or(w.pawn, components.Player) {
		w.pawn = pawn
		w.line("pawn.Use " + Quote(pawn))
	}
	if command == (components.RemovePawn{Pawn: w.pawn}) {
		w.pawn = ""
	}
	w.line(string(l.out))
	return nil
}
