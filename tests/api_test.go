package tests

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"
)

// publicPackages returns the types of each public package, as the compiler exports them.
func publicPackages(t *testing.T) (packages []*types.Package) {
	list := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}}")
	for _, dir := range documented {
		list.Args = append(list.Args, path.Join(module, dir))
	}
	list.Stderr = os.Stderr
	listed, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		name, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		open := func(string) (io.ReadCloser, error) { return os.Open(file) }
		p, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(name)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

// surface visits each name that users can reach from an object, with its type as they would read it.
type surface struct {
	visit func(name, spelt string)
	seen  map[types.Type]bool
}

func (s *surface) object(name string, o types.Object) {
	if !o.Exported() {
		return
	}
	if _, isType := o.(*types.TypeName); isType {
		s.members(name, o.Type())
	}
	s.mention(name, o.Type())
}

func (s *surface) mention(name string, of types.Type) {
	switch of := of.(type) {
	case *types.Alias:
		s.visit(name, of.String())
		s.mention(name, of.Rhs())
	case *types.Named:
		s.visit(name, of.String())
		if owner := of.Obj().Pkg(); owner != nil && within(owner.Path(), module) && !of.Obj().Exported() {
			s.members(name, of)
		}
	case *types.Map:
		s.mention(name, of.Key())
		s.mention(name, of.Elem())
	case interface{ Elem() types.Type }:
		s.mention(name, of.Elem())
	case *types.Signature:
		s.visit(name, of.String())
		for _, list := range []*types.Tuple{of.Params(), of.Results()} {
			for v := range list.Variables() {
				s.mention(name, v.Type())
			}
		}
	case *types.Struct, *types.Interface:
		s.members(name, of)
	}
}

// members includes those that are promoted from an embedded field that is not exported.
func (s *surface) members(name string, of types.Type) {
	if s.seen[of] {
		return
	}
	s.seen[of] = true
	for _, receiver := range []types.Type{of, types.NewPointer(of)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			s.object(name+"."+method.Obj().Name(), method.Obj())
		}
	}
	switch under := of.Underlying().(type) {
	case *types.Struct:
		for field := range under.Fields() {
			s.object(name+"."+field.Name(), field)
			if field.Embedded() && !field.Exported() {
				s.members(name, field.Type())
			}
		}
	case *types.Pointer:
		s.members(name, under.Elem())
	case *types.Interface:
	default:
		s.mention(name, under)
	}
}

func TestNoPublicNameShowsAnInternalType(t *testing.T) {
	internal := regexp.MustCompile(regexp.QuoteMeta(module) + `[\w/]*/internal/[\w/]+\.\w+`)
	names := map[string]bool{}
	s := surface{seen: map[types.Type]bool{}, visit: func(name, spelt string) {
		names[name] = true
		if internal.MatchString(spelt) {
			t.Errorf("%s shows %s, which users cannot read about; give it a public type", name, internal.FindString(spelt))
		}
	}}
	for _, p := range publicPackages(t) {
		for _, name := range p.Scope().Names() {
			s.object(p.Name()+"."+name, p.Scope().Lookup(name))
		}
	}
	for _, name := range []string{"staffa.New", "worldgen.World.Geometry", "bake.Loader.Parts"} {
		equal(t, name+" was looked at", names[name], true)
	}
}
