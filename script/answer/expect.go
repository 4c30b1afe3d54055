package answer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/script"
)

// userValues is the one object whose keys and text are the user's: a key may be absent, and case counts.
const userValues = "values"

type expectation struct{ path, op, want string }

var operators = []string{"==", "!=", "<", "<=", ">", ">="}

// The name and parameters of the word that checks an answer.
const (
	ExpectName   = "expect"
	ExpectParams = "PATH OP VALUE"
)

// ParseExpect returns a check of the last answer.
func ParseExpect(a *wire.Arguments) func(last Answer) error {
	e := expectation{a.Text(), operators[a.Choice(operators...)], a.Text()}
	for strings.HasPrefix(e.want, "[") && !strings.HasSuffix(e.want, "]") && a.More() {
		e.want += " " + a.Text()
	}
	return func(last Answer) error {
		if last == nil {
			return errors.New("nothing has answered yet; put a dump such as vp.DumpState before it")
		}
		return e.check(decode(last))
	}
}

func (e expectation) check(answer value) error {
	got, exact, err := find(answer, e.path)
	if err != nil {
		return err
	}
	holds, err := e.holds(got, exact)
	if err != nil || holds {
		return err
	}
	shown := got.format(func(scalar value) string { return wire.Quote(scalar.text) })
	return script.Failure{Err: fmt.Errorf("%s is %.200s, not %s %s", e.path, shown, e.op, wire.Quote(e.want))}
}

func (e expectation) holds(got value, exact bool) (bool, error) {
	if e.op == "==" || e.op == "!=" {
		return got.equals(e.want, exact) == (e.op == "=="), nil
	}
	want, ok := wire.ParseNumber(e.want)
	if !ok {
		return false, fmt.Errorf("%s compares numbers, and %s is none; use == or !=", e.op, wire.Brief(e.want))
	}
	number, ok := wire.ParseNumber(got.text)
	switch {
	case !ok:
		return false, nil
	case number < want:
		return e.op == "<" || e.op == "<=", nil
	case number > want:
		return e.op == ">" || e.op == ">=", nil
	}
	return e.op == "<=" || e.op == ">=", nil
}

func (v value) equals(want string, exact bool) bool {
	switch v.kind {
	case listValue:
		parts := strings.FieldsFunc(want, func(r rune) bool { return strings.ContainsRune("[], ", r) })
		return slices.EqualFunc(v.items, parts, func(item value, part string) bool {
			return item.equals(strings.Trim(part, `"'`), exact)
		})
	case objectValue:
		return len(v.items) == 0 && want == "{}"
	case stringValue:
		return v.text == want || !exact && strings.EqualFold(v.text, want)
	}
	got, isNumber := wire.ParseNumber(v.text)
	wanted, wantsNumber := wire.ParseNumber(want)
	return isNumber && wantsNumber && got == wanted || strings.EqualFold(v.text, want)
}

var indexBrackets = strings.NewReplacer("[", ".", "]", "")

// find follows a dotted path. A field that the answer never has is a mistake in the
// script; an item that a list lacks is a Failure, since the world decides that.
func find(at value, path string) (found value, exact bool, err error) {
	if first, key, _ := strings.Cut(path, "."); strings.EqualFold(first, userValues) && key != "" {
		at, err = at.field(first)
		if err != nil {
			return at, false, err
		}
		if i := slices.IndexFunc(at.items, func(v value) bool { return v.key == key }); i >= 0 {
			return at.items[i], true, nil
		}
		return null, false, nil
	}
	for step := range strings.SplitSeq(indexBrackets.Replace(path), ".") {
		switch at.kind {
		case objectValue:
			at, err = at.field(step)
		case listValue:
			at, err = at.item(step)
		default:
			err = fmt.Errorf("%s has no part %s; end the path before it", at.show(), wire.Brief(step))
		}
		if err != nil {
			return at, false, fmt.Errorf("%s: %w", path, err)
		}
	}
	return at, false, nil
}

func (v value) field(key string) (value, error) {
	var known []string
	for _, field := range v.items {
		if strings.EqualFold(field.key, key) {
			return field, nil
		}
		known = append(known, field.key)
	}
	return null, fmt.Errorf("the last answer has no field %s%s",
		wire.Brief(key), cmp.Or(text.Suggest(key, known), "; it has "+strings.Join(known, ", ")))
}

// item takes an index (from the end if negative), length, x, y or z, or an item's name or id.
func (v value) item(step string) (value, error) {
	if strings.EqualFold(step, "length") {
		return value{text: strconv.Itoa(len(v.items))}, nil
	}
	i, err := strconv.Atoi(step)
	switch {
	case err == nil && i < 0:
		i += len(v.items)
	case err == nil:
	case len(v.items) > 0 && v.items[0].kind == plainValue:
		i = slices.Index([]string{"x", "y", "z", "w"}, strings.ToLower(step))
	default:
		i = slices.IndexFunc(v.items, func(item value) bool {
			return slices.ContainsFunc(item.items, func(field value) bool {
				return (field.key == "name" || field.key == "id") && field.equals(step, true)
			})
		})
	}
	if i < 0 || i >= len(v.items) {
		return null, script.Failure{Err: fmt.Errorf("the list of %d has no item %s", len(v.items), wire.Brief(step))}
	}
	return v.items[i], nil
}
