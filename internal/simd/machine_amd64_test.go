//go:build !noasm

package simd

import (
	"testing"

	"golang.org/x/sys/cpu"
)

func TestAMissingExtensionLowersTheLevel(t *testing.T) {
	x := &cpu.X86
	saved := *x
	t.Cleanup(func() { *x = saved })
	for _, c := range []struct {
		name    string
		missing *bool
		want    Level
	}{
		{"nothing", new(bool), AVX512},
		{"VBMI", &x.HasAVX512VBMI, AVX2},
		{"VL", &x.HasAVX512VL, AVX2},
		{"DQ", &x.HasAVX512DQ, AVX2},
		{"BW", &x.HasAVX512BW, AVX2},
		{"F", &x.HasAVX512F, AVX2},
		{"AVX2", &x.HasAVX2, Off},
	} {
		x.HasAVX2, x.HasAVX512F, x.HasAVX512BW = true, true, true
		x.HasAVX512DQ, x.HasAVX512VL, x.HasAVX512VBMI = true, true, true
		*c.missing = false
		if got := machineLevel(); got != c.want {
			t.Errorf("without %s: got %v, want %v", c.name, got, c.want)
		}
	}
}
