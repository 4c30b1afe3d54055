package worldfile

import (
	"errors"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

type yamlParser struct {
	start   place
	anchors map[string]anchor
	values  int
}

type anchor struct {
	node   node
	values int
}

func parseYAML(source string, start place) (root node, err error) {
	p := yamlParser{start: start, anchors: map[string]anchor{}}
	defer func() {
		// The library indexes past the end of some broken texts.
		if recover() != nil {
			err = p.placeOf(nil).errorf("this is not valid YAML; check its brackets, quotes and indentation")
		}
	}()
	if err := checkBulk(source, p.placeOf(nil)); err != nil {
		return node{}, err
	}
	tokens := lexer.Tokenize(source)
	if err := p.checkTokens(tokens); err != nil {
		return node{}, err
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return node{}, p.syntaxError(source, err)
	}
	return p.onlyDocument(file)
}

func (p *yamlParser) placeOf(t *token.Token) place {
	if p.start.line == 0 || t == nil {
		return place{source: p.start.source}
	}
	return place{p.start.source, t.Position.Line}
}

func (p *yamlParser) syntaxError(source string, err error) error {
	syntax, ok := errors.AsType[yaml.Error](err)
	if !ok {
		return p.placeOf(nil).errorf("this is not valid YAML: %w", err)
	}
	at, message := p.placeOf(syntax.GetToken()), syntax.GetMessage()
	fix := "check the brackets, quotes and indentation on this line and the one before, and that the file is whole"
	switch {
	case strings.Contains(source, "```"):
		fix = "remove the ``` lines that came with it from Markdown"
	case strings.Contains(message, "escape"):
		fix = "a backslash in double quotes starts an escape, so write / or use single quotes"
	case strings.Contains(source, "\n\t") || strings.Contains(message, "tab"):
		fix = "indent with spaces, not tabs"
	}
	return at.errorf("this is not valid YAML or JSON (%s); %s", message, fix)
}

func (p *yamlParser) onlyDocument(file *ast.File) (node, error) {
	root := node{place: p.start}
	for _, document := range file.Docs {
		if _, directive := document.Body.(*ast.DirectiveNode); directive || document.Body == nil {
			continue
		}
		if root.kind != blankNode {
			return node{}, p.placeOf(document.Body.GetToken()).errorf("a second document starts here; remove the ---, or split the file and use extends")
		}
		var err error
		root, err = p.value(document.Body)
		if err != nil {
			return node{}, err
		}
	}
	return root, nil
}

func (p *yamlParser) value(from ast.Node) (node, error) {
	n := node{place: p.placeOf(from.GetToken()), kind: scalarNode}
	p.values++
	if p.values > maxValues {
		return n, tooManyValues(n.place)
	}
	switch from := from.(type) {
	case *ast.NullNode:
		n.kind = nullNode
		if from.Token.Type == token.ImplicitNullType {
			n.kind = blankNode
		}
	case *ast.LiteralNode:
		n.text = from.Value.Value
	case *ast.MappingKeyNode:
		return p.value(from.Value)
	case *ast.TagNode:
		if !strings.HasPrefix(from.Start.Value, "!!") {
			return n, n.errorf("%s is a YAML tag, which world files do not have; put the value in quotes, or use extends", quote(from.Start.Value))
		}
		return p.value(from.Value)
	case *ast.AnchorNode:
		return p.define(from)
	case *ast.AliasNode:
		return p.repeat(from, n.place)
	case *ast.SequenceNode:
		return p.list(from.Values, n.place)
	case *ast.MappingNode:
		return p.mapping(from.Values, n.place)
	case *ast.MappingValueNode:
		return p.mapping([]*ast.MappingValueNode{from}, n.place)
	default:
		n.text = from.GetToken().Value
	}
	return n, nil
}

func (p *yamlParser) define(from *ast.AnchorNode) (node, error) {
	before := p.values
	n, err := p.value(from.Value)
	p.anchors[from.Name.GetToken().Value] = anchor{n, p.values - before}
	return n, err
}

func (p *yamlParser) repeat(from *ast.AliasNode, at place) (node, error) {
	name := from.Value.GetToken().Value
	anchor, ok := p.anchors[name]
	if !ok {
		return node{}, at.errorf("%s is read as an alias, and no anchor above has that name; if it is a glob, put it in quotes", quote("*"+name))
	}
	p.values += anchor.values
	if p.values > maxValues {
		return node{}, tooManyValues(at)
	}
	return anchor.node, nil
}

func (p *yamlParser) list(items []ast.Node, at place) (node, error) {
	list := node{place: at, kind: listNode}
	for _, item := range items {
		child, err := p.value(item)
		if err != nil {
			return node{}, err
		}
		list.children = append(list.children, child)
	}
	return list, nil
}

func (p *yamlParser) mapping(pairs []*ast.MappingValueNode, at place) (node, error) {
	mapping := node{place: at, kind: mapNode}
	var merged []node
	for _, pair := range pairs {
		key, err := p.value(pair.Key)
		if err != nil {
			return node{}, err
		}
		child, err := p.value(pair.Value)
		if err != nil {
			return node{}, err
		}
		child.key, child.place = key.text, key.place
		switch {
		case !pair.Key.IsMergeKey():
			mapping.children = append(mapping.children, child)
		case child.kind == listNode:
			merged = append(merged, child.children...)
		default:
			merged = append(merged, child)
		}
	}
	err := merge(&mapping, merged)
	return mapping, err
}

// merge carries out YAML's << key: it adds the keys that a map does not have yet.
func merge(into *node, sources []node) error {
	if len(sources) == 0 {
		return nil
	}
	present := map[string]bool{}
	for _, child := range into.children {
		present[fold(child.key)] = true
	}
	for _, source := range sources {
		if source.kind != mapNode {
			return source.errorf("<< is given %s; give it an alias of a map", source.describe())
		}
		for _, child := range source.children {
			if !present[fold(child.key)] {
				present[fold(child.key)] = true
				into.children = append(into.children, child)
			}
		}
	}
	return nil
}
