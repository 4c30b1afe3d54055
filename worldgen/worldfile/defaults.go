package worldfile

import (
	"cmp"
	"reflect"
)

// These shapes hold their default as the zero value, which keeps a new key out of every stored hash.

// firstIsZero is words whose first is the default, and is held as "".
type firstIsZero struct{ words }

func (s firstIsZero) read(r *reader, n *node, at slot) error {
	err := s.words.read(r, n, at)
	if at.value.String() == s.words[0] {
		at.value.SetZero()
	}
	return err
}

func (s firstIsZero) write(value reflect.Value, _ string) item {
	return item{scalar: cmp.Or(value.String(), s.words[0])}
}

func (s firstIsZero) check(at slot) error {
	if at.value.IsZero() {
		return nil
	}
	return s.words.check(at)
}

// negatedFlag is a flag that is true by default. Its field has the opposite, so that the zero value is the default.
type negatedFlag struct {
	flag
	field string // By its name in JSON.
}

func (s negatedFlag) read(r *reader, n *node, at slot) error {
	if err := s.flag.read(r, n, at); err != nil {
		return err
	}
	at.value.SetBool(!at.value.Bool())
	return nil
}

func (s negatedFlag) write(value reflect.Value, dir string) item {
	return s.flag.write(reflect.ValueOf(!value.Bool()), dir)
}
