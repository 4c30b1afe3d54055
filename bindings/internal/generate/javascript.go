package main

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/staffa-sim/staffa/bindings/internal/boundary"
)

// javaScript gives the numbers by which the package reads the module's memory.
func (s *source) javaScript() string {
	var out strings.Builder
	out.WriteString("// " + notice + "\n\n/** By number, from 1. */\nexport const eventKinds = /** @type {const} */ ([\n")
	for _, kind := range boundary.EventKinds {
		fmt.Fprintf(&out, "  %q,\n", kind)
	}
	out.WriteString("]);\n\n/** By status, from -1 down. */\nexport const errorCodes = /** @type {const} */ ([\n")
	for _, status := range s.constants["boundary.Status"] {
		if status.value[0] == '-' {
			fmt.Fprintf(&out, "  %q,\n", boundary.Snake(status.name))
		}
	}
	out.WriteString("]);\n")
	for _, t := range flatRecords {
		fmt.Fprintf(&out, "\n/** Offsets in bytes. */\nexport const %sAt = {\n", strings.ToLower(t.Name()[:1])+t.Name()[1:])
		var offset uintptr
		for field := range t.Fields() {
			if name := boundary.FieldName(field); name != "-" {
				fmt.Fprintf(&out, "  %s: %d,\n", name, offset)
			}
			// These records have no padding, and a pointer in wasm has 8 bytes.
			offset += field.Type.Size()
			if field.Type.Kind() == reflect.Pointer {
				offset += 8 - field.Type.Size()
			}
		}
		fmt.Fprintf(&out, "  size: %d,\n};\n", offset)
	}
	return out.String()
}

// flatRecords are read where they lie.
var flatRecords = []reflect.Type{
	reflect.TypeFor[boundary.Event](), reflect.TypeFor[boundary.Request](), reflect.TypeFor[boundary.ActorPose](),
}
