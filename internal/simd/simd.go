// Package simd chooses, once at start-up, the widest vector instructions that
// both the machine and STAFFA_SIMD allow. The level changes speed, never results.
package simd

import (
	"fmt"
	"os"
	"strings"
)

const envName = "STAFFA_SIMD"

// Level is a set of vector instructions. Each level includes the ones below it.
type Level uint8

// The levels, narrowest first.
const (
	Off    Level = iota // Portable Go.
	AVX2                // 256-bit vectors.
	AVX512              // 512-bit vectors with the F, BW, DQ, VL and VBMI extensions.
)

var names = [...]string{Off: "off", AVX2: "avx2", AVX512: "avx512"}

// String returns the level as STAFFA_SIMD spells it.
func (l Level) String() string {
	if int(l) >= len(names) {
		return fmt.Sprintf("Level(%d)", uint8(l))
	}
	return names[l]
}

var active = capped(machineLevel(), os.Getenv(envName))

// Active returns the machine's best level, capped by STAFFA_SIMD as it stood
// at start-up. A value that CheckEnv refuses caps nothing.
func Active() Level { return active }

// Supported lists the levels that this build can run on this machine,
// narrowest first, whatever STAFFA_SIMD says.
func Supported() []Level {
	return []Level{Off, AVX2, AVX512}[:machineLevel()+1]
}

// CheckEnv reports a STAFFA_SIMD that is set but names no level.
func CheckEnv() error {
	setting := os.Getenv(envName)
	if _, ok := parseCap(setting); !ok {
		return fmt.Errorf("%s is %q; set it to off, avx2 or avx512, or unset it to use the machine's best", envName, setting)
	}
	return nil
}

func capped(best Level, setting string) Level {
	limit, _ := parseCap(setting)
	return min(best, limit)
}

// parseCap returns the widest level that a setting allows.
func parseCap(setting string) (limit Level, ok bool) {
	for level, name := range names {
		if strings.EqualFold(setting, name) {
			return Level(level), true
		}
	}
	return AVX512, setting == ""
}
