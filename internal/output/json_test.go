package output

import (
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"
)

func TestEmptyListsAreLists(t *testing.T) {
	type inner struct{ List []int }
	value := struct {
		inner
		Pointer, Nil *inner
		Items        []inner
		Table, None  map[string]inner
		Boxed        any
		Raw          json.RawMessage
		Left         []int `json:",omitzero"`
		Text         string
	}{Pointer: &inner{}, Items: []inner{{}}, Table: map[string]inner{"a": {}}, Boxed: inner{}, Text: "<&>"}
	var got strings.Builder
	const want = `{"List":[],"Pointer":{"List":[]},"Nil":null,"Items":[{"List":[]}],"Table":{"a":{"List":[]}},"None":{},"Boxed":{"List":[]},"Raw":null,"Text":"<&>"}` + "\n"
	if err := WriteJSON(&got, value); err != nil || got.String() != want {
		t.Errorf("got %s%v", &got, err)
	}
	if value.Pointer.List != nil || value.Items[0].List != nil || value.Table["a"].List != nil {
		t.Error("the caller's value changed")
	}
}

func TestNaNWritesNothing(t *testing.T) {
	var got strings.Builder
	if err := WriteJSON(&got, []float64{1, math.NaN()}); !errors.Is(err, ErrNotJSON) || got.Len() > 0 {
		t.Errorf("got %q, %v", &got, err)
	}
}
