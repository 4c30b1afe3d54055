package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strconv"
	"strings"
)

// source is what reflection cannot tell: comments and constants.
type source struct {
	docs      map[string]string     // By package.Type, or package.Type.Field.
	constants map[string][]constant // By package.Type.
}

type constant struct{ name, value, doc string }

func readSource(root string) (*source, error) {
	s := &source{docs: map[string]string{}, constants: map[string][]constant{}}
	for _, dir := range []string{"components", "hexa", "geom", "worldgen/shipped", "bindings/internal/boundary"} {
		paths, _ := filepath.Glob(filepath.Join(root, dir, "*.go")) // The pattern is sound.
		for _, path := range paths {
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
			if err != nil {
				return nil, err
			}
			for _, declaration := range file.Decls {
				if d, ok := declaration.(*ast.GenDecl); ok {
					s.note(file.Name.Name, d)
				}
			}
		}
	}
	return s, nil
}

func (s *source) note(pkg string, d *ast.GenDecl) {
	for i, spec := range d.Specs {
		var above *ast.CommentGroup
		if !d.Lparen.IsValid() || d.Tok == token.CONST && i == 0 && strings.HasPrefix(d.Doc.Text(), "Events") {
			above = d.Doc
		}
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			s.noteType(pkg+"."+spec.Name.Name, spec, above)
		case *ast.ValueSpec:
			if name, typed := spec.Type.(*ast.Ident); typed && d.Tok == token.CONST && len(spec.Values) == 1 {
				key := pkg + "." + name.Name
				s.constants[key] = append(s.constants[key], constant{
					spec.Names[0].Name, literal(spec.Values[0]), sentence(above, spec.Doc, spec.Comment),
				})
			}
		}
	}
}

func (s *source) noteType(key string, spec *ast.TypeSpec, above *ast.CommentGroup) {
	s.docs[key] = sentence(above, spec.Doc)
	if record, ok := spec.Type.(*ast.StructType); ok {
		for _, field := range record.Fields.List {
			if len(field.Names) > 0 {
				s.docs[key+"."+field.Names[0].Name] = sentence(field.Doc, field.Comment)
			}
		}
	}
}

func literal(value ast.Expr) string {
	switch v := value.(type) {
	case *ast.UnaryExpr:
		return v.Op.String() + literal(v.X)
	case *ast.BasicLit:
		if text, err := strconv.Unquote(v.Value); err == nil {
			return text
		}
		return v.Value
	}
	return ""
}

func sentence(groups ...*ast.CommentGroup) string {
	var words []string
	for _, group := range groups {
		words = append(words, strings.Fields(group.Text())...)
	}
	return strings.Join(words, " ")
}
