package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// startView returns what staffa view says before it serves, and whether it came to that.
func startView(t *testing.T, dir string, arguments ...string) (said string, serves bool) {
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), "staffa", append([]string{"view"}, arguments...)...)
	command.Dir = dir
	command.Stderr = &stderr
	stdout, err := command.StdoutPipe()
	check(t, err)
	check(t, command.Start())
	url, _ := bufio.NewReader(stdout).ReadString('\n')
	_ = command.Process.Kill() // It may have ended by itself.
	_ = command.Wait()
	return stderr.String(), strings.HasPrefix(url, "http://")
}

func TestViewSaysWhatIsAmissWithAReplay(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) { check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666)) }
	const rest = "\npartition: {cell_height: 10}\ndisk: {latency: 5}\nstreaming: {hold_for_floor: false}\n"
	write("tower.yaml", "level: {spiral: {height: 60, actors: 60}}"+rest)
	write("taller.yaml", "level: {spiral: {height: 70, actors: 60}}"+rest)
	runShown(t, dir, "soak tower.yaml --seeds 0", "", true)
	const replay = "staffa-out/fall-through-fall.replay"
	whole, err := os.ReadFile(filepath.Join(dir, replay))
	check(t, err)
	write("staffa-out/cut.replay", string(whole[:bytes.LastIndex(whole, []byte("sim.Step"))]))

	if said, serves := startView(t, dir, replay); !serves || strings.Contains(said, "changed") {
		t.Errorf("in its own world it says %q", said)
	}
	if said, serves := startView(t, dir, replay, "--world", "taller.yaml"); !serves || !strings.Contains(said, "changed") {
		t.Errorf("in another world it says %q", said)
	}
	if said, serves := startView(t, dir, "staffa-out/cut.replay"); serves || !strings.Contains(said, "cut short") {
		t.Errorf("of a cut replay it says %q", said)
	}
}
