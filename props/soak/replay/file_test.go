package replay

import (
	"encoding/json"
	"strings"
	"testing"
)

const soundHeader = "# staffa replay 1\n# words\n#: {\"finding\": {\"kind\": \"hole\"}}\nsim.Step 1\n"

func TestBadReplaysSayWhy(t *testing.T) {
	for content, want := range map[string]string{
		"":                           "this is no replay",
		"# staffa replay 2\n":        "version 2",
		soundHeader[:40]:             "missing or damaged",
		"# staffa replay 1\n#: {}\n": "missing or damaged",
	} {
		if _, err := parseHeader(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func FuzzHeader(f *testing.F) {
	f.Add(soundHeader)
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := parseHeader(content); err == nil && json.Valid([]byte(content)) {
			t.Error("JSON, such as a baseline, passes for a replay")
		}
	})
}
