package worldfile

import (
	"strings"

	"github.com/goccy/go-yaml/token"
)

// checkBulk refuses, before any token is made, text that is plainly past the limits.
func checkBulk(source string, at place) error {
	if strings.Count(source, ",") > maxValues {
		return tooManyValues(at)
	}
	depth := 0
	for i := range len(source) {
		switch source[i] {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(depth-1, 0)
		}
		if depth > 1000 { // Far past maxDepth, as this count includes quoted brackets.
			return tooDeep(at)
		}
	}
	return nil
}

// checkTokens refuses what would cost the YAML parser quadratic time: deep values, very wide maps, and very many blanks.
func (p *yamlParser) checkTokens(tokens token.Tokens) error {
	var o outline
	for _, t := range tokens {
		if t.Type == token.CommentType {
			continue
		}
		o.add(t)
		switch {
		case len(o.brackets)+len(o.blocks) > maxDepth:
			return tooDeep(p.placeOf(t))
		case len(o.blocks) > 0 && o.blocks[len(o.blocks)-1].keys > maxBlockKeys:
			return p.placeOf(t).errorf("one map has more than %d keys; check that this is a world file", maxBlockKeys)
		case o.blanks > maxBlanks:
			return p.placeOf(t).errorf("more than %d keys and items have no value; remove them, or write null", maxBlanks)
		}
	}
	return nil
}

// outline follows the structure of YAML tokens, closely enough to measure it.
type outline struct {
	blocks   []block
	brackets []bracket
	blanks   int
	previous *token.Token
}

// block is an indented map or list that is still open.
type block struct{ column, keys int }

type bracket struct{ isMap, hasColon bool }

func (o *outline) add(t *token.Token) {
	switch {
	case t.Type == token.SequenceStartType, t.Type == token.MappingStartType:
		o.brackets = append(o.brackets, bracket{isMap: t.Type == token.MappingStartType})
	case len(o.brackets) > 0:
		o.addInBrackets(t)
	default:
		o.addInBlock(t)
	}
	o.previous = t
}

func (o *outline) addInBrackets(t *token.Token) {
	open := &o.brackets[len(o.brackets)-1]
	switch t.Type {
	case token.MappingValueType:
		open.hasColon = true
	case token.CollectEntryType, token.SequenceEndType, token.MappingEndType:
		before := o.previous.Type
		if before == token.MappingValueType || open.isMap && !open.hasColon && before != token.MappingStartType && before != token.CollectEntryType {
			o.blanks++
		}
		open.hasColon = false
		if t.Type != token.CollectEntryType {
			o.brackets = o.brackets[:len(o.brackets)-1]
		}
	}
}

func (o *outline) addInBlock(t *token.Token) {
	if o.followsBlank(t) {
		o.blanks++
	}
	switch {
	case t.Type == token.SequenceEntryType, t.Type == token.MappingKeyType:
		o.enter(t.Position.Column)
	case t.Type == token.MappingValueType && o.previous != nil:
		o.enter(o.previous.Position.Column)
		o.blocks[len(o.blocks)-1].keys++
	}
}

// followsBlank reports whether t comes where a value was due, yet is not indented as one.
func (o *outline) followsBlank(t *token.Token) bool {
	if len(o.blocks) == 0 || o.previous.Type != token.MappingValueType && o.previous.Type != token.SequenceEntryType {
		return false
	}
	column := o.blocks[len(o.blocks)-1].column
	startsList := t.Type == token.SequenceEntryType && o.previous.Type == token.MappingValueType
	return t.Position.Column < column || t.Position.Column == column && !startsList
}

// enter closes the blocks indented further than column, and opens one there if none is.
func (o *outline) enter(column int) {
	for len(o.blocks) > 0 && o.blocks[len(o.blocks)-1].column > column {
		o.blocks = o.blocks[:len(o.blocks)-1]
	}
	if len(o.blocks) == 0 || o.blocks[len(o.blocks)-1].column < column {
		o.blocks = append(o.blocks, block{column: column})
	}
}
