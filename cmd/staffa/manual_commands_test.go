package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

var (
	// A line that runs staffa, perhaps fed by echo. Other programs are not this module's to test:
	// staffa-fleet needs a server, and go test would run itself.
	shownCommand = regexp.MustCompile(`(?m)^(?:echo (.*) \| )?(?:staffa|go run \./cmd/staffa) ([^#\n]*)(#.*)?$`)
	// The folded command of a workflow's step.
	workflowCommand = regexp.MustCompile(`(?m)^ +(staffa .*)((?:\n +--.*)*)`)
	matrixValue     = regexp.MustCompile(`\$\{\{.*?\}\}`)
)

// TestManualCommandsRun runs each page's commands in order, in a folder of stand-ins for the
// reader's files. Each must exit 0, or 1 where its comment says "exits 1". Only simulated time is cut.
func TestManualCommandsRun(t *testing.T) {
	standIns := writeStandIns(t)
	total := 0
	for _, p := range manual(t) {
		commands := shownCommand.FindAllStringSubmatch(p.shellLines(), -1)
		total += len(commands)
		if len(commands) == 0 || p.name == tutorial { // That page makes its own files: see TestTutorial.
			continue
		}
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			check(t, os.CopyFS(dir, os.DirFS(standIns)))
			for _, route := range p.blocks["csv"] { // One more row reaches the top, so that something streams.
				check(t, os.WriteFile(filepath.Join(dir, "run.csv"), []byte(route+"9,1200,0,3000\n"), 0o666))
			}
			for _, shown := range commands {
				runShown(t, dir, shown[2], shown[1], strings.Contains(shown[3], "exits 1"))
			}
			for _, script := range p.blocks["console-script"] {
				runShown(t, dir, "run", script, false)
			}
		})
	}
	if total == 0 {
		t.Error("the manual shows no command")
	}
}

func (p page) shellLines() string {
	lines := p.blocks["sh"]
	for _, block := range p.blocks["yaml"] {
		for _, folded := range workflowCommand.FindAllString(block, -1) {
			lines = append(lines, strings.Join(strings.Fields(matrixValue.ReplaceAllString(folded, "1")), " "))
		}
	}
	return strings.Join(lines, "\n")
}

func runShown(t *testing.T, dir, arguments, input string, findings bool) {
	t.Helper()
	if strings.HasPrefix(arguments, "soak") || strings.HasPrefix(arguments, "tune") {
		arguments += " --duration 10s"
	}
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), "staffa", strings.Fields(arguments)...)
	command.Dir = dir
	command.Stdin = strings.NewReader(input)
	command.Stderr = &stderr
	stdout, err := command.StdoutPipe()
	check(t, err)
	check(t, command.Start())
	printed, _ := bufio.NewReader(stdout).ReadString('\n')
	if command.Args[1] == "view" && strings.HasPrefix(printed, "http://127.0.0.1:") { // It would serve for ever.
		check(t, command.Process.Kill())
		_ = command.Wait()
		return
	}
	var rest bytes.Buffer
	_, _ = rest.ReadFrom(stdout)
	_ = command.Wait() // Its exit code says it all.
	if code := command.ProcessState.ExitCode(); code != map[bool]int{true: 1}[findings] {
		t.Fatalf("staffa %s: exit code %d\n%s%s%s", arguments, code, printed, &rest, &stderr)
	}
}

func writeStandIns(t *testing.T) string {
	dir := t.TempDir()
	check(t, os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(testenv.Root(), "examples"))))
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(), "examples", "scenario"))))
	check(t, os.Mkdir(filepath.Join(dir, "levels"), 0o777))
	for name, content := range map[string][]byte{
		"tower.glb":                  towerGLB(t),
		"hills.r16":                  make([]byte, 2*65*65),
		"levels/tower.yaml":          []byte("level: {file: ../tower.glb}"),
		"levels/tower.baseline.json": []byte(`{"version": 1, "findings": []}`),
	} {
		check(t, os.WriteFile(filepath.Join(dir, name), content, 0o666))
	}
	runShown(t, dir, "soak tower.glb --set disk.latency=2 --seeds 0", "", true) // For a replay.
	return dir
}

// towerGLB is a wide floor, and a ledge on each of five storeys.
func towerGLB(t *testing.T) []byte {
	document := `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0,1,2,3,4,5]}],"nodes":[{"name":"Ground","mesh":0,"scale":[30,1,30]},
{"name":"Ledge_1","mesh":0,"translation":[0,6,0]},{"name":"Ledge_2","mesh":0,"translation":[3,12,0]},{"name":"Ledge_3","mesh":0,"translation":[6,18,0]},
{"name":"Ledge_4","mesh":0,"translation":[9,24,0]},{"name":"Ledge_5","mesh":0,"translation":[12,30,0]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":6}]}],"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"}],
"bufferViews":[{"buffer":0,"byteLength":48}],"buffers":[{"byteLength":48}]}`
	document += strings.Repeat(" ", -len(document)&3)
	corners := [4][3]float32{{-1, 0, 1}, {1, 0, 1}, {1, 0, -1}, {-1, 0, -1}}
	size := uint32(len(document))
	cornerBytes := uint32(binary.Size(corners))
	var glb bytes.Buffer
	for _, part := range []any{
		[]byte("glTF"), []uint32{2, 28 + size + cornerBytes, size}, []byte("JSON" + document), cornerBytes,
		[]byte("BIN\x00"), corners,
	} {
		check(t, binary.Write(&glb, binary.LittleEndian, part))
	}
	return glb.Bytes()
}
