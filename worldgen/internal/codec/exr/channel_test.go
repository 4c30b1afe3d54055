package exr

import (
	"regexp"
	"strings"
	"testing"
)

func TestWhichChannelIsTheHeight(t *testing.T) {
	for names, want := range map[string]string{
		"B G N.X N.Y N.Z R":            "R",
		"R diffuse.Y":                  "R",
		"height normal.B normal.R":     "height",
		"A height":                     "height",
		"Depth.Z Normal.X Normal.Y":    "Depth.Z",
		"View.Combined.R View.Depth.Z": "View.Combined.R",
		"N.Y":                          "N.Y",
		"X Y Z":                        "none is",
		"N.X N.Y N.Z":                  "none is",
		"flow.R height.R":              "may be meant",
	} {
		var h header
		for name := range strings.FieldsSeq(names) {
			h.channels = append(h.channels, channel{name, float})
		}
		index, err := h.pick(0)
		got := h.channels[index].name
		if err != nil {
			got = regexp.MustCompile("none is|may be meant").FindString(err.Error())
		}
		if got != want {
			t.Errorf("%s: got %q and %v, want %q", names, got, err, want)
		}
	}
}
