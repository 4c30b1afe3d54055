package answer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/staffa-sim/staffa/internal/text"
)

type valueKind uint8

const (
	plainValue valueKind = iota // A number, true, false or null.
	stringValue
	listValue
	objectValue
)

// value is a part of an answer, with its fields in their order.
type value struct {
	kind  valueKind
	key   string // Within an object.
	text  string
	items []value
}

var null = value{text: "null"}

func decode(a Answer) value {
	data, _ := a.MarshalJSON() // An answer is made of valid JSON, so neither this nor a token can fail.
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decodeValue(decoder)
}

func decodeValue(decoder *json.Decoder) value {
	token, _ := decoder.Token()
	switch token := token.(type) {
	case nil:
		return null
	case string:
		return value{kind: stringValue, text: token}
	case json.Delim:
		if token == '[' {
			return decodeItems(decoder, listValue)
		}
		return decodeItems(decoder, objectValue)
	default:
		return value{text: fmt.Sprint(token)}
	}
}

func decodeItems(decoder *json.Decoder, kind valueKind) value {
	v := value{kind: kind}
	for decoder.More() {
		key := ""
		if kind == objectValue {
			key = decodeValue(decoder).text
		}
		item := decodeValue(decoder)
		item.key = key
		v.items = append(v.items, item)
	}
	_, _ = decoder.Token()
	return v
}

func (v value) format(scalar func(value) string) string {
	parts := make([]string, len(v.items))
	for i, item := range v.items {
		parts[i] = item.format(scalar)
		if v.kind == objectValue {
			parts[i] = text.Printable(item.key) + ": " + parts[i]
		}
	}
	switch v.kind {
	case listValue:
		return "[" + strings.Join(parts, ", ") + "]"
	case objectValue:
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return scalar(v)
	}
}
