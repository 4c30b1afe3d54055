// Package override changes settings by the world file's own reader, which a driver in a game does without.
package override

import (
	"errors"

	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Settings lays KEY=VALUE over settings, by the rules of the world file.
func Settings(settings wire.Settings, sets []string) (wire.Settings, error) {
	inForce := worldfile.Default()
	inForce.Streaming, inForce.Disk = settings.Streaming, settings.Disk
	changed, err := Config(inForce, sets...)
	if err != nil {
		return settings, err
	}
	return wire.Settings{Streaming: changed.Streaming, Disk: changed.Disk}, nil
}

// Config is Config.With, less the mention of --set in its errors.
func Config(c *worldfile.Config, sets ...string) (*worldfile.Config, error) {
	changed, err := c.With(sets...)
	if cause := errors.Unwrap(err); cause != nil {
		return nil, cause
	}
	return changed, err
}
