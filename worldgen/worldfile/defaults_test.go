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
