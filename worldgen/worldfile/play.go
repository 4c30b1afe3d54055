package worldfile

import (
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
)

// The values of an actor's play.
const (
	PlayAuto  = "auto"  // A clip loops if it ends where it began.
	PlayLoop  = "loop"  // It loops anyway.
	PlayNever = "false" // It waits to be played.
)

// playMode is words, one of which a file spells as a boolean.
type playMode struct{ words }

var playModes = playMode{words{PlayAuto, PlayLoop, PlayNever}}

func (m playMode) schema(value reflect.Value) *jsonschema.Schema {
	schema := m.words.schema(value)
	schema.Types = append(schema.Types, "boolean")
	schema.Enum = append(schema.Enum, false)
	return schema
}
