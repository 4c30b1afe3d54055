package console

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/wire"
)

var simWords = []word{
	newWord("sim.Save", "FILE", "Saves the whole state.", func(a *wire.Arguments) action {
		path := parsePath(a)
		return silently(func(_ context.Context, s *Session) error { return s.Kernel().SaveFile(path) })
	}).withFiles(),
	newWord("sim.Load", "FILE", "Replaces the state with a save.", func(a *wire.Arguments) action {
		path := parsePath(a)
		return silently(func(_ context.Context, s *Session) error { return s.load(path) })
	}).withFiles(),
}

func parsePath(a *wire.Arguments) string {
	path := a.Text()
	if path == "" {
		a.Refuse("name a file")
	}
	return filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
}

func (s *Session) load(path string) error {
	report, err := s.Kernel().LoadFile(path)
	if err != nil {
		return err
	}
	var warnings []components.Warning
	if report.WorldChanged {
		warnings = append(warnings, components.Warning{
			Kind:    "world-changed",
			Message: path + " is from another version of this world, so streaming starts afresh",
		})
	}
	for _, name := range report.Unmatched {
		warnings = append(warnings, components.Warning{
			Kind:    "unmatched-record",
			Actor:   name,
			Message: "is in the save and not in this world; it is kept for the next save",
		})
	}
	s.warn(warnings)
	s.ForgetLostPawn()
	return nil
}
