package worldfile

import (
	"encoding/json"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
)

// Schema returns the JSON Schema of a world file, for editors. It describes the
// standard spelling; [Read] also takes other letter case and quoted numbers.
func Schema() ([]byte, error) {
	schema := worldKeys.schema(reflect.ValueOf(*Default()))
	schema.Schema, schema.Title = "http://json-schema.org/draft-07/schema#", "Staffa world file"
	schema.Properties[extendsKey] = &jsonschema.Schema{Types: []string{"string", "null"}, Description: extendsDoc}
	schema.Properties[schemaKey] = &jsonschema.Schema{Type: "string", Description: "Where an editor finds this schema."}
	data, err := json.MarshalIndent(schema, "", "  ")
	return append(data, '\n'), err
}

// schema describes a key of a group with these defaults. Any key may be null.
func (k key) schema(defaults reflect.Value) *jsonschema.Schema {
	value, optional := k.field(defaults)
	shown := value
	if value.Kind() == reflect.Pointer {
		shown = initial(k.shape, value.Type().Elem())
	}
	schema := k.shape.schema(shown)
	schema.Description = k.doc
	schema.Types = append(schema.Types, "null")
	if schema.Enum != nil {
		schema.Enum = append(schema.Enum, nil)
	}
	switch s := k.shape.(type) {
	case firstIsZero:
		schema.Default, _ = json.Marshal(s.words[0]) // Text always encodes.
	case negatedFlag:
		schema.Default = json.RawMessage("true")
	case conventions:
		schema.Default, _ = Conventions{}.MarshalJSON() // Names always encode.
	case *number, flag, words:
		if optional {
			break
		}
		schema.Default, _ = json.Marshal(value.Interface()) // Defaults are finite.
		if s, ok := s.(*number); ok && s.auto {
			schema.Default = json.RawMessage(`"auto"`)
		}
	}
	return schema
}
