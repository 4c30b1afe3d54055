// Package console is the text language that drives a kernel: scripts, replays,
// the terminal and the viewer's console line all speak it.
package console

import (
	"context"
	"fmt"
	"strings"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/script"
	"github.com/staffa-sim/staffa/script/answer"
	"github.com/staffa-sim/staffa/worldgen"
)

// Options are how a session runs. Any of the functions may be nil.
type Options struct {
	Workers int
	// NoFiles refuses the words that read or write files.
	NoFiles bool
	// Sets are the overrides with which the world was opened, for reading it again.
	Sets []string
	// Debug is how the debug switches start.
	Debug Debug
	// AfterStep is called after each tick. Its error ends the line.
	AfterStep func() error
	// AfterCommand is called with each command that the kernel accepted.
	AfterCommand func(components.Command)
	// Warn is given what a rebuild or a load has to say.
	Warn func([]components.Warning)
}

// Debug holds the switches of vp.DebugDraw and vp.DebugOverlay. vp.Debug sets both.
type Debug struct {
	Draw    bool `json:"draw"`
	Overlay bool `json:"overlay"`
}

// Session is a kernel and what the console remembers. It is not safe for concurrent use.
type Session struct {
	*script.Driver
	options Options
	source  source
	debug   Debug
	last    Answer
	graph   *walk.Graph // For pawn.Reach, until a line that may change the floors.
	// graphProps is where a route of the graph may start and end, and still mind the solid props.
	graphProps geom.Box
}

// New starts a world at tick 0. Close the session when done.
func New(world *worldgen.World, o Options) (*Session, error) {
	kernel, err := staffa.New(world.World, staffa.Options{Workers: o.Workers, Profile: true})
	if err != nil {
		return nil, err
	}
	driver := script.New(kernel)
	driver.AfterStep = o.AfterStep
	driver.AfterCommand = o.AfterCommand
	return newSession(driver, world, o), nil
}

func newSession(driver *script.Driver, world *worldgen.World, o Options) *Session {
	return &Session{Driver: driver, options: o, source: newSource(world, o.Sets), debug: o.Debug}
}

// Interpreter gives a replay every word of the console, but those that touch files.
func Interpreter(driver *script.Driver, world *worldgen.World) func(ctx context.Context, line string) error {
	s := newSession(driver, world, Options{Workers: 1, NoFiles: true})
	return func(ctx context.Context, line string) error {
		_, err := s.Exec(ctx, line)
		return err
	}
}

// Close closes the kernel.
func (s *Session) Close() { s.Kernel().Close() }

// World returns the world, which each rebuild replaces. The settings in force are the kernel's.
func (s *Session) World() *worldgen.World { return s.source.world }

// Debug returns the debug switches.
func (s *Session) Debug() Debug { return s.debug }

// Exec carries out one line. The answer is nil for a word that has none.
func (s *Session) Exec(ctx context.Context, line string) (Answer, error) {
	w, a, err := s.lookUp(line)
	if w == nil {
		return nil, err
	}
	act := w.parse(a)
	if err := a.Finish(); err != nil {
		return nil, err
	}
	if !strings.HasPrefix(w.name, "pawn.") && w.name != answer.ExpectName {
		s.graph = nil
	}
	answer, err := act(ctx, s)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", w.name, err)
	}
	if answer != nil && w.name != helpWord {
		s.last = answer
	}
	return answer, nil
}

// lookUp returns no word for a line that is blank or wrong.
func (s *Session) lookUp(line string) (*word, *wire.Arguments, error) {
	fields, err := wire.Split(line)
	if len(fields) == 0 {
		return nil, nil, err
	}
	fields = fromSetFlag(fields)
	w, err := findWord(fields[0])
	if err != nil {
		return nil, nil, err
	}
	if w.files && s.options.NoFiles {
		return nil, nil, fmt.Errorf("%s reads or writes files, which this console may not; use staffa run", w.name)
	}
	return w, wire.NewArguments(w.name, w.params, fields[1:], s.State()), nil
}

func (s *Session) warn(warnings []components.Warning) {
	if s.options.Warn != nil {
		s.options.Warn(warnings)
	}
}
