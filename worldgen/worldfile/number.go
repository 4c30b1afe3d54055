package worldfile

import (
	"errors"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/staffa-sim/staffa/internal/base/text"
)

// number is whole or not as its field is.
type number struct {
	*measure
	low, high float64 // Both 0 where another package's Validate sets the bounds.
	auto      bool    // The word auto stands for 0.
}

func of(m *measure) *number { return &number{measure: m} }

func between(low, high float64, m *measure) *number { return &number{measure: m, low: low, high: high} }

func (s *number) read(_ *reader, n *node, at slot) error {
	if n.kind != scalarNode {
		return mismatch(n, at, s.wanted)
	}
	if s.auto && fold(n.text) == "auto" {
		at.value.SetZero()
		return nil
	}
	if err := s.store(n.text, at.value); err != nil {
		return n.errorf("%s is %s%w", at.key, n.describe(), err)
	}
	return nil
}

func (s *number) store(written string, into reflect.Value) error {
	value, err := s.parse(written)
	rounded := 0.0
	if err == nil {
		rounded, _ = value.Float64()
	}
	switch {
	case err != nil:
		return err
	case s.auto && rounded == 0:
		return errors.New("; give a number above 0, or auto")
	case into.CanFloat():
		into.SetFloat(rounded)
	case !value.IsInt() && s.measure != byteSize:
		return errors.New("; give a whole number")
	default:
		whole := value.Num().Quo(value.Num(), value.Denom())
		if !whole.IsInt64() || into.OverflowInt(whole.Int64()) {
			return errTooLarge
		}
		into.SetInt(whole.Int64())
	}
	return nil
}

func asFloat(value reflect.Value) float64 {
	if value.CanInt() {
		return float64(value.Int())
	}
	return value.Float()
}

func (s *number) check(at slot) error {
	switch value := asFloat(at.value); {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return problem(at.key, "is %v; give a finite number", value)
	case s.low == s.high || s.auto && value == 0:
	case value < s.low || value > s.high:
		return problem(at.key, "is %s; set it between %s and %s", text.Number(value), text.Number(s.low), text.Number(s.high))
	}
	return nil
}

func (s *number) write(value reflect.Value, _ string) item {
	switch {
	case s.auto && value.IsZero():
		return item{scalar: "auto"}
	case value.CanInt() && s.measure != byteSize:
		return item{scalar: strconv.FormatInt(value.Int(), 10)}
	}
	return item{scalar: s.format(asFloat(value))}
}

func (s *number) schema(value reflect.Value) *jsonschema.Schema {
	schema := &jsonschema.Schema{Types: []string{"number"}}
	if value.CanInt() {
		schema.Types[0] = "integer"
	}
	if s.low != s.high {
		schema.Minimum, schema.Maximum = &s.low, &s.high
	}
	if len(s.units) == 0 {
		return schema
	}
	suffixes := make([]string, len(s.units))
	for i, u := range s.units {
		suffixes[i] = regexp.QuoteMeta(u.suffix)
	}
	schema.Types = append(schema.Types, "string")
	schema.Pattern = "^" + numeralPattern + " *(" + strings.Join(suffixes, "|") + ")?$"
	if s.auto {
		schema.Pattern += "|^auto$"
	}
	return schema
}
