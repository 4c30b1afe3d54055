// Package answer is what the console says of a kernel, and how a script checks that. Other languages share it.
package answer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/staffa-sim/staffa/internal/output"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/wire"
)

// Answer is what a word says: one JSON object, and lines of text for people.
type Answer interface {
	json.Marshaler
	fmt.Stringer
}

type answer struct {
	data []byte
	own  fmt.Stringer // Nil unless the value has a text form of its own.
}

// With makes an answer of a value, unless there is an error.
func With[T any](value T, err error) (Answer, error) {
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	if err := output.WriteJSON(&data, value); err != nil {
		return nil, err
	}
	own, _ := any(value).(fmt.Stringer)
	return answer{bytes.TrimSpace(data.Bytes()), own}, nil
}

func (a answer) MarshalJSON() ([]byte, error) { return a.data, nil }

// String shows fields by their JSON names, so that what people read is what expect takes.
func (a answer) String() string {
	if a.own != nil {
		return strings.TrimRight(a.own.String(), "\n")
	}
	var plain, tables []string
	for _, field := range decode(a).items {
		if field.kind == listValue && len(field.items) > 0 && field.items[0].kind == objectValue {
			tables = append(tables, field.key+":\n"+align(tableRows(field.items)))
		} else {
			plain = append(plain, field.key+"\t"+field.show())
		}
	}
	if len(plain) > 0 {
		tables = slices.Insert(tables, 0, align(plain))
	}
	return strings.Join(tables, "\n")
}

func tableRows(objects []value) []string {
	var columns []string
	for _, object := range objects {
		for _, field := range object.items {
			if !slices.Contains(columns, field.key) {
				columns = append(columns, field.key)
			}
		}
	}
	rows := []string{"  " + strings.Join(columns, "\t")}
	for _, object := range objects {
		cells := slices.Repeat([]string{"-"}, len(columns))
		for _, field := range object.items {
			cells[slices.Index(columns, field.key)] = field.show()
		}
		rows = append(rows, "  "+strings.Join(cells, "\t"))
	}
	return rows
}

func align(rows []string) string {
	var aligned strings.Builder
	table := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, strings.Join(rows, "\n"))
	_ = table.Flush() // A strings.Builder takes all.
	return aligned.String()
}

// show writes a value on one line, with numbers to three decimals.
func (v value) show() string {
	return v.format(func(scalar value) string {
		number, ok := wire.ParseNumber(scalar.text)
		if ok && scalar.kind == plainValue && strings.ContainsAny(scalar.text, ".e") {
			return text.Number(math.Round(number*1000)/1000 + 0) // Adding 0 turns -0 into 0.
		}
		if scalar.text == "" {
			return "-"
		}
		return text.Printable(scalar.text)
	})
}
