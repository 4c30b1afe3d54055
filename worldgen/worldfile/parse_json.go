package worldfile

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

var (
	// hardSpaces finds no-break spaces, from a web page, where YAML wants plain ones.
	hardSpaces  = regexp.MustCompile(`(?m)(^|[:,-]) *\x{a0}[ \x{a0}]*`)
	jsonComment = regexp.MustCompile(`(?m)^[ \t]*//.*`)
)

// parse reads YAML or JSON. Valid JSON takes a path of its own, which keeps to JSON's
// rules for tabs and escapes. With no first line, places have no lines.
func parse(source string, start place) (node, error) {
	if !json.Valid([]byte(source)) {
		source = hardSpaces.ReplaceAllStringFunc(source, func(spaces string) string { return strings.ReplaceAll(spaces, "\u00a0", " ") })
		uncommented := jsonComment.ReplaceAllString(source, "")
		if !json.Valid([]byte(uncommented)) {
			return parseYAML(source, start)
		}
		source = uncommented
	}
	p := jsonParser{decoder: json.NewDecoder(strings.NewReader(source)), source: source, at: start}
	p.decoder.UseNumber()
	return p.value(0)
}

type jsonParser struct {
	decoder *json.Decoder
	source  string
	offset  int64
	at      place
	values  int
}

// token cannot fail, as the text is valid.
func (p *jsonParser) token() json.Token {
	token, _ := p.decoder.Token()
	end := p.decoder.InputOffset()
	if p.at.line > 0 {
		p.at.line += strings.Count(p.source[p.offset:end], "\n")
	}
	p.offset = end
	return token
}

func (p *jsonParser) value(depth int) (node, error) {
	p.values++
	if p.values > maxValues {
		return node{}, tooManyValues(p.at)
	}
	switch token := p.token(); token {
	case nil:
		return node{place: p.at, kind: nullNode}, nil
	case json.Delim('['):
		return p.collection(listNode, depth+1)
	case json.Delim('{'):
		return p.collection(mapNode, depth+1)
	default:
		return node{place: p.at, kind: scalarNode, text: fmt.Sprint(token)}, nil
	}
}

func (p *jsonParser) collection(kind nodeKind, depth int) (node, error) {
	if depth > maxDepth {
		return node{}, tooDeep(p.at)
	}
	collection := node{place: p.at, kind: kind}
	for p.decoder.More() {
		var key string
		if kind == mapNode {
			key, _ = p.token().(string)
		}
		child, err := p.value(depth)
		if err != nil {
			return node{}, err
		}
		child.key = key
		collection.children = append(collection.children, child)
	}
	p.token()
	return collection, nil
}
