package text_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/internal/text"
)

func TestACommandQuotesOnlyWhatNeedsIt(t *testing.T) {
	got := text.Command("staffa", "view", "my levels/höhle.replay", "out/höhle.replay", "--set", "soak.ignore=[]")
	const want = `staffa view "my levels/höhle.replay" out/höhle.replay --set "soak.ignore=[]"`
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAShellReadsACommandBackAsItsWords(t *testing.T) {
	shell := testenv.Program(t, "sh")
	words := []string{"a b", "", "Bob's (old) & new", "$HOME", `"it's"`, "*", "~", `a\b`, "#1", "a;b", "wow!"}
	out, err := exec.CommandContext(t.Context(), shell, "-c", `printf '%s\n' `+text.Command(words...)).Output()
	if err != nil || string(out) != strings.Join(words, "\n")+"\n" {
		t.Errorf("got %q, %v", out, err)
	}
}
