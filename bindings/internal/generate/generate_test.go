package main

import (
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/bindings/internal/boundary"
	"github.com/staffa-sim/staffa/components"
)

func TestTheGeneratedFilesAreCurrent(t *testing.T) {
	files, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range files {
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s is out of date; run go generate ./bindings/...", path)
		}
	}
}

func TestNoCommandOrEventIsLeftBehind(t *testing.T) {
	s, err := readSource(root)
	if err != nil || len(s.commands) == 0 {
		t.Fatal(s, err)
	}
	// These need a Go world or handler, or serve only replays.
	crossing := []string{"ReplaceWorld", "GameCommand", "TimeLoad", "StallPass", "AtStage", "LoadSave", "IgnoreMoves"}
	for _, command := range boundary.Commands {
		crossing = append(crossing, reflect.TypeOf(command).Name())
	}
	for _, name := range s.commands {
		if !slices.Contains(crossing, name) {
			t.Errorf("add %s to the end of boundary.Commands, and run go generate ./bindings/...", name)
		}
	}
	for _, kind := range s.constants["components.EventKind"] {
		if !slices.Contains(boundary.EventKinds, components.EventKind(kind.value)) {
			t.Errorf("add %s to the end of boundary.EventKinds, and run go generate ./bindings/...", kind.name)
		}
	}
	for field := range reflect.TypeFor[components.Event]().Fields() {
		if _, crosses := reflect.TypeFor[boundary.Event]().FieldByName(field.Name); !crosses && field.Name != "Entity" && field.Name != "Err" {
			t.Errorf("add %s to boundary.Event, and read it in bindings/js/src/events.js", field.Name)
		}
	}
}
