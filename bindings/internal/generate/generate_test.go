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

func TestNoEventIsLeftBehind(t *testing.T) {
	s, err := readSource(root)
	if err != nil || len(s.constants["components.EventKind"]) == 0 {
		t.Fatal(s, err)
	}
	for _, kind := range s.constants["components.EventKind"] {
		if !slices.Contains(boundary.EventKinds, components.EventKind(kind.value)) {
			t.Errorf("add %s to the end of boundary.EventKinds, and run go generate ./bindings/...", kind.name)
		}
	}
	for field := range reflect.TypeFor[components.Event]().Fields() {
		if _, crosses := reflect.TypeFor[boundary.Event]().FieldByName(field.Name); !crosses &&
			field.Name != "Entity" && field.Name != "Err" {
			t.Errorf("add %s to boundary.Event, and read it in bindings/js/src/events.js", field.Name)
		}
	}
}
