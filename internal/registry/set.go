package registry

import (
	"encoding/json"
	"fmt"
	"maps"
)

// Set is stored components, by the names of their types.
type Set map[string]Stored

// Stored is a component that no entity holds. One that JSON refuses waits as it was, and is null to a hash.
type Stored struct {
	json.RawMessage
	refused *refusal
}

type refusal struct {
	value any
	why   error
}

func store[T any](value *T) Stored {
	data, err := json.Marshal(value)
	if err != nil {
		return Stored{refused: &refusal{*value, err}}
	}
	return Stored{RawMessage: data}
}

func load[T any](s Stored) (value T) {
	if s.refused != nil {
		return s.refused.value.(T)
	}
	_ = json.Unmarshal(s.RawMessage, &value) // It has been checked.
	return value
}

// Err names the first component that a save cannot hold, if there is one.
func (set Set) Err(owner string) error {
	if len(set) == 0 {
		return nil // Most have none, and even an empty loop costs.
	}
	first := ""
	for name, stored := range set {
		if stored.refused != nil && (first == "" || name < first) {
			first = name
		}
	}
	if first == "" {
		return nil
	}
	return fmt.Errorf("component %q of %s cannot be stored: %w; keep NaN and infinities out of it", first, owner, set[first].refused.why)
}

// Merge changes neither set. Where both have a component, that of a stays.
func Merge(a, b Set) Set {
	if len(b) == 0 {
		return a
	}
	merged := maps.Clone(b)
	maps.Copy(merged, a)
	return merged
}
