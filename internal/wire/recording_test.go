package wire_test

import (
	"os"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/internal/wire"
)

func FuzzRecording(f *testing.F) {
	frozen, err := os.ReadFile("../../testdata/frozen/v1/fall.recording")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(frozen))
	f.Fuzz(func(t *testing.T, content string) {
		r, err := wire.ReadRecording(content)
		if err != nil {
			return
		}
		if got, want := strings.Count(r.Script, "\n")+1, strings.Count(content, "\n"); got != want {
			t.Errorf("%d whole lines have become %d", want, got)
		}
		for _, load := range r.Loads {
			if load.Ticks < 1 {
				t.Errorf("a load took %d ticks", load.Ticks)
			}
		}
	})
}
