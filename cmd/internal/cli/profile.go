package cli

import (
	"bytes"
	"fmt"
	"runtime/pprof"

	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/internal/filekind"
)

// profile is the CPU profile of --profile.
type profile struct {
	path string
	data bytes.Buffer
}

func (p *profile) start(path string) error {
	if path == "" {
		return nil
	}
	if err := filekind.Profile.Check(path); err != nil {
		return fmt.Errorf("--profile: %w", err)
	}
	if err := pprof.StartCPUProfile(&p.data); err != nil {
		return fmt.Errorf("--profile: %w", err)
	}
	p.path = path
	return nil
}

func (p *profile) finish() error {
	if p.path == "" {
		return nil
	}
	pprof.StopCPUProfile()
	return atomicfile.WriteBytes(p.path, p.data.Bytes())
}
