// Package output writes results as JSON, the same way for every command, the console and the viewer.
package output

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
)

// ErrNotJSON is a result that JSON cannot hold, such as NaN. It is always a bug.
var ErrNotJSON = errors.New("cannot write the result as JSON")

// WriteJSON writes a value as one line. Nil lists are [], nil maps are {}, and < > & stay as they are.
func WriteJSON(w io.Writer, value any) error {
	fillEmpties(reflect.ValueOf(&value).Elem())
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Errorf("%w: %w", ErrNotJSON, err)
	}
	_, err := io.WriteString(w, line.String())
	return err
}

// fillEmpties replaces nil lists and maps within v. It copies whatever v shares, so the caller's value stays as it was.
func fillEmpties(v reflect.Value) {
	if v.Type().Implements(reflect.TypeFor[json.Marshaler]()) {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			tag := field.Tag.Get("json")
			omitted := tag == "-" || strings.Contains(tag, ",omitzero") && value.IsZero()
			if !omitted && (field.IsExported() || field.Anonymous && value.Kind() == reflect.Struct) {
				fillEmpties(value)
			}
		}
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(filledCopy(v.Elem()))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			v.Set(filledCopy(v.Elem()).Addr())
		}
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			fillEmpties(v.Index(i))
		}
	case reflect.Map:
		filled := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			filled.SetMapIndex(key, filledCopy(value))
		}
		v.Set(filled)
	}
}

func filledCopy(v reflect.Value) reflect.Value {
	filled := reflect.New(v.Type()).Elem()
	filled.Set(v)
	fillEmpties(filled)
	return filled
}
