package worldfile

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/internal/text"
)

// Marshal returns every setting as YAML that [Read] gives back equal, with paths relative to dir.
func (c *Config) Marshal(dir string) ([]byte, error) { return c.marshal(dir, false) }

// MarshalCommented is [Config.Marshal] with a comment on each key, and examples of the sections that are empty.
func (c *Config) MarshalCommented(dir string) ([]byte, error) { return c.marshal(dir, true) }

func (c *Config) marshal(dir string, commented bool) ([]byte, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	dir, err := text.Files{FS: c.FS}.Abs(dir)
	if err != nil {
		return nil, err
	}
	e := emitter{commented: commented}
	for _, section := range worldKeys.write(reflect.ValueOf(*c), dir).children {
		if commented && section.key == "pawn" && c.Pawn.Body == presets[c.Pawn.Preset] {
			leaveToPreset(&section)
		}
		e.section(section)
	}
	return []byte(e.String()), nil
}

// leaveToPreset comments out the body's keys, which would overrule a preset that is added later.
func leaveToPreset(pawn *item) {
	for i := range pawn.children {
		if child := &pawn.children[i]; child.key != "start" && child.key != "preset" {
			child.key = "# " + child.key
		}
	}
}

// item is a value spelt for YAML: a scalar, or children within "[]" or "{}".
type item struct {
	key, doc string
	scalar   string
	brackets string
	children []item
}

func (it item) inline() string {
	if it.brackets == "" {
		return it.scalar
	}
	parts := make([]string, len(it.children))
	for i, child := range it.children {
		parts[i] = child.inline()
		if child.key != "" {
			parts[i] = child.key + ": " + parts[i]
		}
	}
	return it.brackets[:1] + strings.Join(parts, ", ") + it.brackets[1:]
}

const (
	inlineWidth   = 80
	commentColumn = 44
)

type emitter struct {
	strings.Builder
	commented bool
}

func (e *emitter) section(it item) {
	if !e.commented || it.brackets == "" {
		e.value(it.key+":", it, "", true)
		return
	}
	fmt.Fprintf(e, "\n# %s\n", it.doc)
	it.doc = ""
	if len(it.children) == 0 && examples[it.key] != "" {
		// The key is commented out too, so that the example works once its # are gone.
		for line := range strings.Lines(it.key + ":\n" + examples[it.key]) {
			e.WriteString("# " + line)
		}
		return
	}
	e.value(it.key+":", it, "", true)
}

// value writes an item after its lead: a key or a dash, with their indentation.
func (e *emitter) value(lead string, it item, indent string, expand bool) {
	inline := it.inline()
	if len(it.children) == 0 || !expand && len(inline) <= inlineWidth {
		e.line(lead+" "+inline, it.doc)
		return
	}
	indent += "  "
	afterDash := strings.HasSuffix(lead, "-")
	if !afterDash {
		e.line(lead, it.doc)
	}
	for i, child := range it.children {
		prefix := indent
		if afterDash && i == 0 {
			prefix = lead + " "
		}
		if child.key == "" {
			e.value(prefix+"-", child, indent, false)
		} else {
			e.value(prefix+child.key+":", child, indent, false)
		}
	}
}

func (e *emitter) line(content, doc string) {
	if e.commented && doc != "" {
		content = fmt.Sprintf("%-*s # %s", commentColumn, content, doc)
	}
	e.WriteString(content + "\n")
}

var (
	plainText = regexp.MustCompile(`^([A-Za-z_]|\.\./)[\w./-]*$`)
	reserved  = []string{"null", "true", "false", "yes", "no", "on", "off", "y", "n"}
)

// spell quotes text unless YAML can only read it as itself. Go's escapes are a subset of YAML's.
func spell(s string) string {
	quoted := strconv.Quote(s)
	switch {
	case plainText.MatchString(s) && !slices.Contains(reserved, strings.ToLower(s)):
		return s
	case text.Compose(quoted) != quoted:
		return strconv.QuoteToASCII(s)
	}
	return quoted
}
