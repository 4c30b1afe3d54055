package main

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// page is the README, or a page under docs.
type page struct {
	name   string // From the root of the checkout.
	prose  string
	blocks map[string][]string // By language.
}

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\S*)\n(.*?)^```$")
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readPage(t *testing.T, name string) page {
	data, err := os.ReadFile(filepath.Join(testenv.Root(), name))
	check(t, err)
	p := page{name: name, prose: fencedBlock.ReplaceAllString(string(data), ""), blocks: map[string][]string{}}
	for _, block := range fencedBlock.FindAllStringSubmatch(string(data), -1) {
		p.blocks[block[1]] = append(p.blocks[block[1]], block[2])
	}
	return p
}

func manual(t *testing.T) []page {
	files, err := os.ReadDir(filepath.Join(testenv.Root(), "docs"))
	check(t, err)
	pages := []page{readPage(t, "README.md")}
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".md" {
			pages = append(pages, readPage(t, filepath.Join("docs", file.Name())))
		}
	}
	return pages
}

// anchors are made as GitHub makes them.
func (p page) anchors() (anchors []string) {
	for _, title := range heading.FindAllStringSubmatch(p.prose, -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ",
			"-"))
	}
	return anchors
}

func TestManualLinksResolve(t *testing.T) {
	pages := manual(t)
	linked := map[string]bool{}
	for _, p := range pages {
		for _, found := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(p.prose, ""), -1) {
			target, err := url.Parse(found[1])
			check(t, err)
			if target.IsAbs() {
				continue
			}
			name := p.name
			if target.Path != "" {
				name = filepath.Join(filepath.Dir(p.name), target.Path)
			}
			linked[name] = linked[name] || p.name == "README.md"
			if _, err := os.Stat(filepath.Join(testenv.Root(), name)); err != nil {
				t.Errorf("%s links to %s, which is not there", p.name, target)
			} else if target.Fragment != "" && !slices.Contains(readPage(t, name).anchors(), target.Fragment) {
				t.Errorf("%s links to %s, which has no such heading", p.name, target)
			}
		}
	}
	for _, p := range pages[1:] {
		if !linked[p.name] {
			t.Errorf("README.md does not link to %s", p.name)
		}
	}
}

// isWorkflow tells a job for GitHub Actions from a world file.
func isWorkflow(block string) bool { return strings.Contains(block, "\njobs:\n") }

func TestManualWorldFilesParse(t *testing.T) {
	dir := t.TempDir()
	parsed := 0
	check(t, os.WriteFile(filepath.Join(dir, "project.yaml"), []byte("{}"), 0o666))
	for _, p := range manual(t) {
		for _, block := range slices.DeleteFunc(p.blocks["yaml"], isWorkflow) {
			parsed++
			if _, err := worldfile.Parse([]byte(block), filepath.Join(dir, "levels", "world.yaml")); err != nil {
				t.Errorf("%s: %v", p.name, err)
			}
		}
	}
	if parsed == 0 {
		t.Error("the manual shows no world file")
	}
}
