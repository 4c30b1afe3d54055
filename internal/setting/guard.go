package setting

import (
	"strings"

	"github.com/staffa-sim/staffa/components"
)

// guardKey is the one key of streaming that two fields hold. noAutoHoldField is the second's name in JSON, and is no key.
const (
	guardKey        = "hold_for_floor"
	noAutoHoldField = "no_auto_hold"
)

// Guard spells hold_for_floor: auto, true or false.
func Guard(s components.Streaming) string {
	switch {
	case s.HoldForFloor:
		return "true"
	case s.NoAutoHold:
		return "false"
	}
	return "auto"
}

// SetGuard reads hold_for_floor, and reports whether it is auto or a way to write true or false.
func SetGuard(s *components.Streaming, written string) bool {
	word := strings.ToLower(strings.TrimSpace(written))
	on, explicit := flags[word]
	if !explicit && word != "auto" {
		return false
	}
	s.HoldForFloor = on
	s.NoAutoHold = explicit && !on
	return true
}

// InRealTime returns the settings by which a real-time kernel runs: auto is on. They are no
// longer auto, so a game that reads them, clears HoldForFloor and sends them back turns the guard off.
func InRealTime(s components.Streaming) components.Streaming {
	if !s.NoAutoHold {
		s.HoldForFloor = true
		s.NoAutoHold = true
	}
	return s
}
