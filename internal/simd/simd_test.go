package simd

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestSettingOnlyLowersTheLevel(t *testing.T) {
	for _, c := range []struct {
		best    Level
		setting string
		want    Level
	}{
		{AVX512, "", AVX512},
		{AVX512, "off", Off},
		{AVX512, "OFF", Off},
		{AVX512, "Avx2", AVX2},
		{AVX512, "avx512", AVX512},
		{AVX2, "avx512", AVX2},
		{Off, "avx2", Off},
		{AVX2, "neon", AVX2},
	} {
		if got := capped(c.best, c.setting); got != c.want {
			t.Errorf("%v under %q: got %v, want %v", c.best, c.setting, got, c.want)
		}
	}
}

func TestCheckEnv(t *testing.T) {
	for _, setting := range []string{"", "off", "AVX2", "avx512"} {
		t.Setenv(envName, setting)
		if err := CheckEnv(); err != nil {
			t.Errorf("%q: %v", setting, err)
		}
	}
	for _, setting := range []string{"avx", "0", " off", "avx-512"} {
		t.Setenv(envName, setting)
		want := fmt.Sprintf("STAFFA_SIMD is %q; set it to off, avx2 or avx512", setting)
		if err := CheckEnv(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", setting, err, want)
		}
	}
}

func TestNames(t *testing.T) {
	if got, want := fmt.Sprint(Off, AVX2, AVX512, Level(3)), "off avx2 avx512 Level(3)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestActiveIsSupported(t *testing.T) {
	if levels := Supported(); levels[0] != Off || !slices.Contains(levels, Active()) {
		t.Errorf("%v is active, and %v are supported", Active(), levels)
	}
}
