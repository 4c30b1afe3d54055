package main

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/bindings/internal/boundary"
	"github.com/staffa-sim/staffa/components"
)

// header declares each struct before the first that has it.
type header struct {
	*source
	out      strings.Builder
	declared map[reflect.Type]bool
}

// cTypes gives the part of staffa.h that comes before its functions.
func (s *source) cTypes() string {
	h := &header{source: s, declared: map[reflect.Type]bool{}}
	h.out.WriteString("\n/* How a call ended. Those below zero are errors, and staffa_error has their message. */\n" +
		"typedef int32_t staffa_status;\nenum {\n")
	for _, status := range s.constants["boundary.Status"] {
		fmt.Fprintf(&h.out, "%s  STAFFA_%s = %s,\n", cComment("  ", status.doc), shout(status.name), status.value)
	}
	h.out.WriteString("};\n\n/* The kinds of event. Later releases may add more. */\nenum {\n" +
		"  /* A game's own. Its kind is in text. */\n  STAFFA_EVENT_GAME = 0,\n")
	for i, kind := range boundary.EventKinds {
		fmt.Fprintf(&h.out, "%s  STAFFA_EVENT_%s = %d,\n", cComment("  ", s.eventDoc(kind)), shout(string(kind)), i+1)
	}
	h.out.WriteString("};\n\n/* The commands, for staffa_send. */\nenum {\n")
	for _, command := range boundary.Commands {
		fmt.Fprintf(&h.out, "  STAFFA_COMMAND_%s = %d,\n", shout(command.Type.Name()), command.Number)
	}
	h.out.WriteString("};\n")
	for _, command := range boundary.Commands {
		if command.Type.NumField() > 0 {
			h.name(command.Type)
		}
	}
	for _, query := range slices.Sorted(maps.Keys(boundary.Records)) {
		h.name(boundary.Records[query])
	}
	for _, t := range flatRecords {
		h.name(t)
	}
	h.name(reflect.TypeFor[boundary.FarFile]())
	return h.out.String()
}

// cHelpers gives a typed function for each command and struct.
func (s *source) cHelpers() string {
	var out strings.Builder
	for _, command := range boundary.Commands {
		t := command.Type
		name := boundary.Snake(t.Name())
		number := "STAFFA_COMMAND_" + shout(t.Name())
		if t.NumField() == 0 {
			fmt.Fprintf(
				&out,
				"%sstatic inline staffa_status staffa_send_%s(staffa_kernel k) { return staffa_send(k, %s, NULL, 0); }\n",
				cComment("", s.docs[t.String()]), name, number,
			)
		} else {
			fmt.Fprintf(
				&out,
				"static inline staffa_status staffa_send_%s(staffa_kernel k, staffa_%[1]s c) { return staffa_send(k, "+
					"%s, &c, sizeof c); }\n",
				name, number,
			)
		}
	}
	out.WriteString("\n")
	for _, query := range slices.Sorted(maps.Keys(boundary.Records)) {
		parameter := ""
		name := "NULL"
		if query == "pawn" {
			parameter = "const char *name, "
			name = "name"
		}
		fmt.Fprintf(
			&out,
			"static inline staffa_status staffa_get_%s(staffa_kernel k, %sstaffa_%[1]s *out) { return staffa_get(k, "+
				"%[1]q, %[3]s, out, sizeof *out); }\n",
			query, parameter, name,
		)
	}
	return out.String()
}

func shout(name string) string { return strings.ToUpper(boundary.Snake(name)) }

func cComment(indent, doc string) string {
	const width = 110
	if doc == "" {
		return ""
	}
	out := ""
	line := indent + "/*"
	for word := range strings.FieldsSeq(doc) {
		if len(line)+len(word) > width {
			out = out + line + "\n"
			line = indent + " *"
		}
		line += " " + word
	}
	return out + line + " */\n"
}

var cNames = map[reflect.Kind]string{
	reflect.Bool:    "bool ",
	reflect.String:  "const char *",
	reflect.Uint8:   "char ",
	reflect.Float32: "float ",
	reflect.Float64: "double ",
	reflect.Int:     "int64_t ",
	reflect.Int64:   "int64_t ",
	reflect.Int32:   "int32_t ",
	reflect.Uint32:  "uint32_t ",
}

// name ends with a space or a star.
func (h *header) name(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		if t.Elem().Kind() == reflect.String {
			return "const char *const *"
		}
		return "const " + h.name(t.Elem()) + "*"
	case reflect.Array:
		return h.name(t.Elem())
	case reflect.Struct:
		name := "staffa_" + boundary.Snake(t.Name())
		if !h.declared[t] {
			h.declared[t] = true
			fields := h.fields(t)
			fmt.Fprintf(&h.out, "\n%stypedef struct {\n%s} %s;\n", cComment("", h.docs[t.String()]), fields, name)
		}
		return name + " "
	}
	if cNames[t.Kind()] == "" {
		panic(fmt.Sprintf("a %v cannot cross to C; teach package boundary's records, and this", t))
	}
	return cNames[t.Kind()]
}

func (h *header) fields(t reflect.Type) (out string) {
	for field := range t.Fields() {
		name := boundary.FieldName(field)
		doc := h.docs[t.String()+"."+field.Name]
		switch {
		case name == "-":
			name = "reserved"
		case name == "class": // C++ has it.
			name = "class_name"
		case field.Type.Kind() == reflect.Array:
			name += fmt.Sprintf("[%d]", field.Type.Len())
		case field.Type.Kind() == reflect.Slice:
			name += ";\n  size_t " + name + "_count"
		case field.Type.Kind() == reflect.String && field.Type != reflect.TypeFor[components.EventKind]():
			doc = strings.TrimSpace(doc + h.choices(field.Type))
		}
		out += cComment("  ", doc) + "  " + h.name(field.Type) + name + ";\n"
	}
	return out
}

func (h *header) choices(t reflect.Type) string {
	var choices []string
	for _, c := range h.constants[t.String()] {
		choices = append(choices, `"`+c.value+`"`)
	}
	if len(choices) == 0 {
		return ""
	}
	return " One of " + strings.Join(choices, ", ") + "."
}
