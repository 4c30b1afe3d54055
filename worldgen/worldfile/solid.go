package worldfile

import (
	"encoding/json"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
)

// autoFlag is auto, true or false, in a pointer that is nil for auto.
type autoFlag struct{ flag }

func isAutoFlag(s shape) bool {
	_, is := s.(autoFlag)
	return is
}

func (f autoFlag) read(r *reader, n *node, at slot) error {
	if f.flag.read(r, n, at) != nil {
		return mismatch(n, at, "auto, true or false")
	}
	return nil
}

func (autoFlag) schema(reflect.Value) *jsonschema.Schema {
	return &jsonschema.Schema{
		Types:   []string{"boolean", "string"},
		Enum:    []any{"auto", true, false},
		Default: json.RawMessage(`"auto"`),
	}
}
