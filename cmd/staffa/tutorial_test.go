package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

var (
	tutorial = filepath.Join("docs", "tutorial.md")
	// What depends on the number of seeds, which the test cuts.
	amountOfPlay = regexp.MustCompile(`\d+ findings in .*|in [\d.]+ \w+ of simulated play|\d+ times in \d+ places`)
)

// TestTutorial follows the tutorial in order. It adds each YAML block to the world file, runs each
// staffa command, and looks for each quoted line in what the last command printed.
func TestTutorial(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile(filepath.Join(testenv.Root(), tutorial))
	check(t, err)
	dir := t.TempDir()
	var world, printed string
	quotes := 0
	for _, block := range fencedBlock.FindAllStringSubmatch(string(text), -1) {
		switch language, content := block[1], block[2]; language {
		case "yaml":
			world += content
			check(t, os.WriteFile(filepath.Join(dir, "tower.yaml"), []byte(world), 0o666))
		case "sh":
			for _, shown := range shownCommand.FindAllStringSubmatch(content, -1) {
				printed = runTutorialStep(t, dir, shown[2], strings.Contains(shown[3], "exits 1"))
			}
		case "text":
			quotes++
			checkQuote(t, content, printed)
		}
	}
	if quotes == 0 {
		t.Error("the tutorial quotes no output")
	}
}

func runTutorialStep(t *testing.T, dir, arguments string, findings bool) string {
	t.Helper()
	if strings.HasPrefix(arguments, "view") {
		runShown(t, dir, arguments, "", findings)
		return ""
	}
	if strings.HasPrefix(arguments, "soak") {
		arguments += " --seeds 1" // The quoted finding comes from the sweep.
	}
	command := exec.CommandContext(t.Context(), "staffa", strings.Fields(arguments)...)
	command.Dir = dir
	printed, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != map[bool]int{true: 1}[findings] {
		t.Fatalf("staffa %s: %v\n%s", arguments, err, printed)
	}
	return string(printed)
}

// checkQuote wants the lines of a quote in their order. A line of three dots stands for any others.
func checkQuote(t *testing.T, quote, printed string) {
	t.Helper()
	rest := amountOfPlay.ReplaceAllString(printed, "")
	for part := range strings.SplitSeq(amountOfPlay.ReplaceAllString(quote, ""), "...\n") {
		_, after, found := strings.Cut(rest, part)
		if !found {
			t.Errorf("the tutorial quotes\n%s\nbut the command printed\n%s", part, printed)
			return
		}
		rest = after
	}
}
