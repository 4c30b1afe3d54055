// Package filekind knows the files that Staffa writes by their first bytes, so that a slip in a
// name, such as sim.Save tower.glb, cannot replace a file of another kind.
package filekind

import (
	"fmt"
	"io"
	"os"
	"strings"
)

// Kind is a kind of file that Staffa writes.
type Kind struct {
	name    string // With its article.
	matches func(head string) bool
}

// The kinds. Each knows the files of every release.
var (
	Save      = Kind{"a save", startsWith("STAFFASV")}
	Recording = Kind{"a recording", contains("# staffa recording ")}
	Replay    = Kind{"a replay", contains("# staffa replay ")}
	Report    = Kind{"a soak's report", contains(": Staffa soak of ")}
	JUnit     = Kind{"a soak's JUnit file", contains(`<testsuite name="staffa soak`)}
	Baseline  = Kind{"a baseline", contains(`"findings"`)}
	Export    = Kind{"an export of scatter", isExport}
	Preview   = Kind{"a preview", isPreview}
	// Profile goes by the gzip header that runtime/pprof writes: no name, no time, the fastest level.
	Profile = Kind{"a CPU profile", startsWith("\x1f\x8b\x08\x00\x00\x00\x00\x00\x04\xff")}
)

// Check returns an error if writing at path would replace a file of another kind.
// A device, a pipe or a file with nothing in it has nothing to lose.
func (k Kind) Check(path string) error {
	head, err := readHead(path)
	if err != nil {
		return fmt.Errorf("%w, so it may be worth keeping; choose another name", err)
	}
	if len(head) == 0 || k.matches(string(head)) {
		return nil
	}
	return fmt.Errorf("%s is not %s, and would be lost; choose another name, or delete it first", path, k.name)
}

// IsAt reports whether there is a file of this kind at path.
func (k Kind) IsAt(path string) bool {
	head, _ := readHead(path)
	return k.matches(string(head))
}

// readHead is empty for anything but a regular file.
func readHead(path string) ([]byte, error) {
	const headBytes = 4096
	if info, _ := os.Stat(path); info == nil || !info.Mode().IsRegular() {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, headBytes))
}

func startsWith(mark string) func(string) bool {
	return func(head string) bool { return strings.HasPrefix(head, mark) }
}

func contains(mark string) func(string) bool {
	return func(head string) bool { return strings.Contains(head, mark) }
}

// isExport tells an export from a level, a package, a table or a scene in the same format.
func isExport(head string) bool {
	firstLine, _, _ := strings.Cut(head, "\n")
	switch {
	case strings.HasPrefix(head, "glTF"):
		return strings.Contains(head, `"generator":"Staffa"`) && !strings.Contains(head, `"STAFFA_package"`)
	case strings.HasPrefix(head, "[gd_scene format="):
		return !strings.Contains(firstLine, "uid=") // Godot gives one to each scene that it saves.
	}
	return strings.Contains(firstLine, "layer,q,r,mesh,") || strings.Contains(firstLine, "Name,Layer,Q,R,Mesh,")
}

// isPreview tells a preview from a heightmap, a mask or a texture. It is 8-bit colour, and
// image/png follows the header straight with the pixels, which are packed at the fastest level.
func isPreview(head string) bool {
	const formatAt, pixelsAt = 24, 37
	if !strings.HasPrefix(head, "\x89PNG") || len(head) < pixelsAt {
		return false
	}
	return strings.HasPrefix(head[formatAt:], "\x08\x02") && strings.HasPrefix(head[pixelsAt:], "IDAT\x78\x01")
}
