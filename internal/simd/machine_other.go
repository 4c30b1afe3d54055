//go:build !amd64 || noasm

package simd

func machineLevel() Level { return Off }
