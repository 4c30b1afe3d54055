package worldfile

import (
	"encoding/json"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/setting"
)

// guardMode is auto, true or false. Two fields hold it, so its slot is the whole of the streaming settings.
type guardMode struct{}

func (guardMode) read(_ *reader, n *node, at slot) error {
	if !setting.SetGuard(at.value.Addr().Interface().(*components.Streaming), n.text) {
		return mismatch(n, at, "auto, true or false")
	}
	return nil
}

func (guardMode) reset(at slot) {
	setting.SetGuard(at.value.Addr().Interface().(*components.Streaming), "auto")
}

func (guardMode) check(slot) error { return nil }

func (guardMode) write(value reflect.Value, _ string) item {
	return item{scalar: setting.Guard(value.Interface().(components.Streaming))}
}

func (guardMode) schema(reflect.Value) *jsonschema.Schema {
	return &jsonschema.Schema{
		Types:   []string{"boolean", "string"},
		Enum:    []any{"auto", true, false},
		Default: json.RawMessage(`"auto"`),
	}
}
