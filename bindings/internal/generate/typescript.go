package main

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/bindings/internal/boundary"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/wire"
)

// answers are what queries give.
var answers = []any{
	boundary.World{}, components.Pawn{}, components.CellStatus{}, components.ActorStatus{}, components.Stats{},
	components.LayerStatus{}, components.TileStatus{}, hexa.Ban{}, components.ResetReport{}, components.Inspection{},
	components.FarGroup{},
	components.LoadReport{}, boundary.MovedActor{}, components.SolidProp{}, boundary.PropCollider{},
}

// tuples are the structs that JSON has as lists.
var tuples = map[reflect.Type]bool{
	reflect.TypeFor[geom.Vec2]():         true,
	reflect.TypeFor[geom.Vec3]():         true,
	reflect.TypeFor[geom.Quat]():         true,
	reflect.TypeFor[components.CellID](): true,
}

// typeScript declares each named type when it is first used.
type typeScript struct {
	*source
	out      strings.Builder
	declared map[reflect.Type]bool
}

func (s *source) typeScript() string {
	g := &typeScript{source: s, declared: map[reflect.Type]bool{}}
	g.out.WriteString("// " + notice + "\n\n/** What is left out keeps its value, or is zero. */\n")
	g.out.WriteString("export type Some<T> = T extends unknown[] | string | number | boolean ? T : { [K in keyof " +
		"T]?: Some<T[K]> };\n")
	var commands, codes []string
	for _, command := range boundary.Commands {
		t := command.Type
		fields := fmt.Sprintf("  kind: %q;\n", boundary.Snake(t.Name())) + g.fields(t, &command)
		fmt.Fprintf(&g.out, "\n%sexport interface %s {\n%s}\n", jsDoc("", s.docs[t.String()]), t.Name(), fields)
		commands = append(commands, t.Name())
	}
	fmt.Fprintf(&g.out, "\nexport type Command =\n  | %s;\n\nexport type EventKind =", strings.Join(commands, "\n  | "))
	for _, kind := range boundary.EventKinds {
		fmt.Fprintf(&g.out, "\n%s  | %q", jsDoc("  ", s.eventDoc(kind)), kind)
	}
	for _, status := range s.constants["boundary.Status"] {
		if status.value[0] == '-' {
			codes = append(codes, jsDoc("  ", status.doc)+"  | "+strconv.Quote(boundary.Snake(status.name)))
		}
	}
	fmt.Fprintf(&g.out, ";\n\nexport type ErrorCode =\n%s;\n", strings.Join(codes, "\n"))
	for _, answer := range answers {
		g.name(reflect.TypeOf(answer))
	}
	return g.out.String()
}

func jsDoc(indent, doc string) string {
	if doc == "" {
		return ""
	}
	return indent + "/** " + doc + " */\n"
}

// fields takes a nil command for a type that is none.
func (g *typeScript) fields(t reflect.Type, command *wire.Description) (out string) {
	for field := range t.Fields() {
		name := boundary.FieldName(field)
		var kind string
		switch {
		case name == "-":
			continue
		case field.Anonymous:
			out += g.fields(field.Type, command)
			continue
		case command != nil && field.Type.Kind() == reflect.Struct && !tuples[field.Type]:
			kind = "Some<" + g.name(field.Type) + ">"
		default:
			kind = g.name(field.Type)
		}
		if command != nil {
			name = boundary.ArgumentName(field)
			if command.Optional(field.Name) {
				name += "?"
			}
		} else if strings.Contains(string(field.Tag), ",omit") {
			name += "?"
		}
		out += fmt.Sprintf("%s  %s: %s;\n", jsDoc("  ", g.docs[t.String()+"."+field.Name]), name, kind)
	}
	return out
}

func (g *typeScript) name(t reflect.Type) string {
	if t.PkgPath() == "" || t == reflect.TypeFor[components.EventKind]() {
		return g.shape(t)
	}
	if !g.declared[t] {
		g.declared[t] = true
		shape := g.shape(t)
		fmt.Fprintf(&g.out, "\n%sexport type %s = %s;\n", jsDoc("", g.docs[t.String()]), t.Name(), shape)
	}
	return t.Name()
}

func (g *typeScript) shape(t reflect.Type) string {
	var parts []string
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		for _, c := range g.constants[t.String()] {
			parts = append(parts, strconv.Quote(c.value))
		}
		if len(parts) == 0 || t == reflect.TypeFor[components.EventKind]() {
			return "string"
		}
		return strings.Join(parts, " | ")
	case reflect.Pointer:
		return g.name(t.Elem()) + " | null"
	case reflect.Slice:
		return g.name(t.Elem()) + "[]"
	case reflect.Map:
		return "Record<string, " + g.name(t.Elem()) + ">"
	case reflect.Array:
		return "[" + strings.Repeat("number, ", t.Len()-1) + "number]"
	case reflect.Struct:
		if !tuples[t] {
			return "{\n" + g.fields(t, nil) + "}"
		}
		for field := range t.Fields() {
			parts = append(parts, boundary.FieldName(field)+": number")
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "number"
}

func (s *source) eventDoc(kind components.EventKind) string {
	for _, c := range s.constants["components.EventKind"] {
		if c.value == string(kind) {
			return c.doc
		}
	}
	return ""
}
