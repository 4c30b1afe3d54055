package worldfile

import (
	"errors"
	"math"
	"reflect"
	"strconv"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/units"
)

var (
	unitless, fraction, percent, degrees = units.None, units.Fraction, units.Percent, units.Degrees
	metres, seconds, metresPerSecond     = units.Metres, units.Seconds, units.MetresPerSecond
	byteSize, byteRate                   = units.ByteSize, units.ByteRate
)

// number is whole or not as its field is.
type number struct {
	*units.Measure
	low, high float64 // Both 0 where another package's Validate sets the bounds.
	auto      bool    // The word auto stands for 0.
}

func of(m *units.Measure) *number { return &number{Measure: m} }

func between(low, high float64, m *units.Measure) *number {
	return &number{Measure: m, low: low, high: high}
}

func (s *number) read(_ *reader, n *node, at slot) error {
	if n.kind != scalarNode {
		return mismatch(n, at, s.Wanted)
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
	err := s.Store(written, into)
	if err == nil && s.auto && asFloat(into) == 0 {
		return errors.New("; give a number above 0, or auto")
	}
	return err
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
	case value.CanInt() && s.Measure != byteSize:
		return item{scalar: strconv.FormatInt(value.Int(), 10)}
	}
	return item{scalar: s.Format(asFloat(value))}
}

func (s *number) schema(value reflect.Value) *jsonschema.Schema {
	schema := &jsonschema.Schema{Types: []string{"number"}}
	if value.CanInt() {
		schema.Types[0] = "integer"
	}
	if s.low != s.high {
		schema.Minimum, schema.Maximum = &s.low, &s.high
	}
	schema.Pattern = s.Pattern()
	if schema.Pattern == "" {
		return schema
	}
	schema.Types = append(schema.Types, "string")
	if s.auto {
		schema.Pattern += "|^auto$"
	}
	return schema
}
