package worldfile

import "github.com/goccy/go-yaml/token"

func bracketDepth(source string) (deepest int) {
	depth := 0
	for i := range len(source) {
		switch source[i] {
		case '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return deepest
}

// block is an indented map or list that is still open.
type block struct{ column, keys int }

// checkNesting refuses what would cost the YAML parser quadratic time: deep values and very wide maps.
func (p *yamlParser) checkNesting(tokens token.Tokens) error {
	var blocks []block
	brackets := 0
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(brackets-1, 0)
		case token.SequenceEntryType, token.MappingKeyType:
			blocks = enter(blocks, t.Position.Column)
		case token.MappingValueType:
			if brackets > 0 || t.Prev == nil {
				break
			}
			blocks = enter(blocks, t.Prev.Position.Column)
			innermost := &blocks[len(blocks)-1]
			if innermost.keys++; innermost.keys > maxBlockKeys {
				return p.placeOf(t).errorf("one map has more than %d keys; check that this is a world file", maxBlockKeys)
			}
		}
		if brackets+len(blocks) > maxDepth {
			return tooDeep(p.placeOf(t))
		}
	}
	return nil
}

// enter closes the blocks indented further than column, and opens one there if none is.
func enter(blocks []block, column int) []block {
	for len(blocks) > 0 && blocks[len(blocks)-1].column > column {
		blocks = blocks[:len(blocks)-1]
	}
	if len(blocks) == 0 || blocks[len(blocks)-1].column < column {
		blocks = append(blocks, block{column: column})
	}
	return blocks
}
