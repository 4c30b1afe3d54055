//go:build !noasm

package simd

import "golang.org/x/sys/cpu"

// machineLevel also honours GODEBUG=cpu.NAME=off, which package cpu reads.
func machineLevel() Level {
	x := &cpu.X86
	switch {
	case !x.HasAVX2:
		return Off
	case x.HasAVX512F && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VL && x.HasAVX512VBMI:
		return AVX512
	default:
		return AVX2
	}
}
