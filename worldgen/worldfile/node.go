package worldfile

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Limits on the text of a world file.
const (
	maxFileBytes = 4 << 20
	maxDepth     = 32
	maxValues    = 1 << 20 // With aliases expanded.
	maxBlockKeys = 4096
	maxBlanks    = 1000
	maxExtends   = 16
)

// place is where a value was written: a line of a file, or a --set with no line.
type place struct {
	source string
	line   int
}

func (p place) String() string {
	if p.line == 0 {
		return p.source
	}
	return p.source + ":" + strconv.Itoa(p.line)
}

func (p place) errorf(format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	if p.source == "" {
		return err
	}
	return fmt.Errorf("%s: %w", p, err)
}

type nodeKind uint8

const (
	blankNode nodeKind = iota // A key with nothing after it.
	nullNode
	scalarNode
	listNode
	mapNode
	// stepNode is one step of a dotted key: a map of one key, which may also pick an item of a list.
	stepNode
)

// node is a value as written, before any key gives it a meaning. A scalar stays text, so that
// "10" can be a number and 010 a name.
type node struct {
	place
	kind     nodeKind
	key      string // Within a map.
	text     string
	children []node
}

func (n *node) empty() bool { return n.kind == blankNode || n.kind == nullNode }

func (n *node) keyed() bool { return n.kind == mapNode || n.kind == stepNode }

// child returns the value of a key, however it is spelt, or nil.
func (n *node) child(key string) *node {
	for i := range n.children {
		if n.keyed() && fold(n.children[i].key) == fold(key) {
			return &n.children[i]
		}
	}
	return nil
}

// gives reports whether a key has a value.
func (n *node) gives(key string) bool {
	child := n.child(key)
	return child != nil && !child.empty()
}

// describe words a value for a message.
func (n *node) describe() string {
	switch n.kind {
	case scalarNode:
		return quote(n.text)
	case listNode:
		return fmt.Sprintf("a list of %d", len(n.children))
	case mapNode, stepNode:
		return "a map of keys"
	default:
		return "empty"
	}
}

// quote shortens a user's text for a message.
func quote(s string) string {
	const most = 60
	if len(s) > most {
		s = strings.ToValidUTF8(s[:most], "") + "…"
	}
	return strconv.Quote(s)
}

// fold makes cell_height, Cell-Height and cellHeight one word.
func fold(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(word))
}

func tooDeep(at place) error {
	return at.errorf("values are nested more than %d deep; check that this is a world file, and that its brackets close", maxDepth)
}

func tooManyValues(at place) error {
	return at.errorf("there are more than %d values, counting what aliases repeat; use fewer", maxValues)
}
