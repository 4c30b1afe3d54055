package worldfile

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheDisksSpeedOverrulesOnlyAnEarlierProfile(t *testing.T) {
	files := fstest.MapFS{
		"measured.yaml": {Data: []byte("disk: {profile: loads.csv, latency: 1}")},
		"slower.yaml":   {Data: []byte("extends: measured.yaml\ndisk: {bandwidth: 1MB/s}")},
	}
	for command, want := range map[string]string{
		"measured.yaml":                                     "loads.csv",
		"measured.yaml disk.failure_rate=0.1":               "loads.csv",
		"measured.yaml disk.latency=5":                      "",
		"measured.yaml disk={jitter:0}":                     "",
		"measured.yaml disk.latency=5 disk.profile=own.csv": "own.csv",
		"slower.yaml":                                       "",
	} {
		words := strings.Fields(command)
		for i := range words {
			words[i] = strings.ReplaceAll(words[i], ":", ": ")
		}
		c, err := ReadFS(files, words[0], words[1:]...)
		if err != nil {
			t.Fatal(err)
		}
		if c.Disk.Profile != want {
			t.Errorf("%s: the profile is %q, want %q", command, c.Disk.Profile, want)
		}
	}
}

func TestAMeshWithNoRangeMayOnlyComeLast(t *testing.T) {
	for choices, refused := range map[string]bool{
		"[a]":                             false,
		"[{mesh: a, range: [0, 0.3]}, b]": false,
		"[{mesh: a, range: [0, 1]}, b]":   false, // As a built folder spells it.
		"[a, b]":                          true,
		"[{mesh: a, scale: 2}, {mesh: b, range: [0, 1]}]": true,
	} {
		const meshes = "meshes: {a: {box: [1, 1, 1]}, b: {box: [1, 1, 2]}}\n"
		_, inFile := Parse([]byte(meshes+"layers: [{name: l, meshes: "+choices+"}]"), "world.yaml")
		_, inSet := Parse([]byte(meshes+"layers: [{name: l}]"), "world.yaml", "layers.l.meshes="+choices)
		for place, err := range map[string]error{"world.yaml:2: ": inFile, "--set layers.l.meshes": inSet} {
			saysWhy := err != nil && strings.HasPrefix(err.Error(), place) && strings.Contains(err.Error(), "never grow")
			if refused && !saysWhy || !refused && err != nil {
				t.Errorf("%s at %s gave %v", choices, place, err)
			}
		}
	}
}
