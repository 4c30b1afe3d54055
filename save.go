package staffa

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/internal/filekind"
	"github.com/staffa-sim/staffa/internal/savefile"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/systems"
)

// Save writes the whole state, at any tick, with loads and passes in flight.
func (k *Kernel) Save(w io.Writer) error {
	if err := k.betweenTicks(); err != nil {
		return err
	}
	s, err := k.snapshot()
	if err != nil {
		return err
	}
	body, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return savefile.Write(w, body)
}

func (k *Kernel) betweenTicks() error {
	switch {
	case k.closed:
		return errClosed
	case k.stage != "" && k.stage != systems.React:
		return errMidTick
	}
	return nil
}

// SaveFile is Save to a file, which is replaced in one step or not at all.
// It refuses to replace a file that is not a save.
func (k *Kernel) SaveFile(path string) error {
	if err := filekind.Save.Check(path); err != nil {
		return err
	}
	return atomicfile.Write(path, k.Save)
}

// Load replaces the state with a save. If it returns an error, nothing has changed.
//
// A save of this very world runs on exactly as the original would. One from
// before the level was edited loads too: records are matched by identity, and
// what no longer matches is reported, and kept for the next save.
//
// Every entity of the kernel's is made anew, and the next events restate the present.
func (k *Kernel) Load(r io.Reader) (components.LoadReport, error) {
	if err := k.betweenTicks(); err != nil {
		return components.LoadReport{}, err
	}
	body, err := savefile.Read(r)
	if err != nil {
		return components.LoadReport{}, err
	}
	report, err := k.restoreSave(body)
	if err != nil {
		return report, fmt.Errorf("the save cannot be used: %w; load another", err)
	}
	k.used = true
	k.loadedInStep = k.stepping
	if k.recorder != nil && !k.stepping {
		k.recorder.loaded()
	}
	return report, nil
}

// LoadFile is Load from a file.
func (k *Kernel) LoadFile(path string) (components.LoadReport, error) {
	file, err := os.Open(path)
	if err != nil {
		return components.LoadReport{}, text.CannotRead(path, err)
	}
	defer func() { _ = file.Close() }()
	report, err := k.Load(file)
	if err != nil {
		return report, fmt.Errorf("%s: %w", path, err)
	}
	return report, nil
}
