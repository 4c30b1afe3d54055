package boundary

import (
	"errors"
	"testing"

	"github.com/staffa-sim/staffa/internal/testkit/fixture"
)

func FuzzSendJSON(f *testing.F) {
	for _, command := range []string{
		`{"kind": "teleport", "to": [0, 0, 25]}`, `{"kind": "run", "velocity": [3, 0]}`,
		`{"kind": "set_streaming", "streaming": {"hold_for_floor": true}}`,
		`{"kind": "add_ban", "ban": {"name": "camp", "center": [0, 0], "radius": 4}}`,
		`{"kind": "force_cells", "cells": {"id": [0, 0, 2]}, "to": "full"}`,
	} {
		f.Add([]byte(command))
	}
	world := fixture.Tower(4)
	world.Field = fixture.Meadow()
	f.Fuzz(func(t *testing.T, command []byte) {
		handle, err := Open(world, nil, Options{Workers: 1})
		err = errors.Join(err, Use(handle, func(s *Session) error {
			before := s.Kernel().Hash()
			if s.SendJSON(command) != nil && s.Kernel().Hash() != before {
				t.Error("a refused command changed the world")
			}
			return errors.Join(s.Step(), s.Step())
		}), Close(handle))
		if err != nil {
			t.Fatal(err)
		}
	})
}
