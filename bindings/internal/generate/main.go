// Generate writes the C and TypeScript forms of the commands and events, from their Go types.
package main

//go:generate go run .

import (
	"log"
	"os"
	"path/filepath"
	"regexp"
)

const (
	root   = "../../.."
	notice = "Generated from the Go types by `go generate ./bindings/...`. Do not edit."
)

func main() {
	files, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	for path, content := range files {
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns what each file should hold. Of staffa.h it makes only the marked parts.
func generate() (map[string]string, error) {
	s, err := readSource(root)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(root, "bindings/c/staffa.h")
	written, err := os.ReadFile(path)
	return map[string]string{
		path: replacePart(replacePart(string(written), "types", s.cTypes()), "helpers", s.cHelpers()),
		filepath.Join(root, "bindings/js/src/protocol.d.ts"): s.typeScript(),
		filepath.Join(root, "bindings/js/src/layout.js"):     s.javaScript(),
	}, err
}

func replacePart(header, name, content string) string {
	start := "/* The " + name + " below are generated: `go generate ./bindings/...` */\n"
	end := "\n/* End of the generated " + name + ". */"
	return regexp.MustCompile(`(?s)`+regexp.QuoteMeta(start)+`.*`+regexp.QuoteMeta(end)).ReplaceAllLiteralString(
		header, start+content+end,
	)
}
