// Package loadtimes reads measured load times: a recording, a CSV, or Unreal's level-streaming profile.
package loadtimes

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/wire"
)

const (
	maxBytes   = 256 << 20
	maxSeconds = 3600
)

// Read returns a file's times, sorted, so that the order of its rows changes no run.
func Read(from text.Files, path string) (*components.LoadTimes, error) {
	data, err := from.ReadBytes(path, maxBytes)
	if err != nil {
		return nil, err
	}
	times, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return times, nil
}

func parse(data []byte) (*components.LoadTimes, error) {
	content, err := text.Decode(data)
	if err != nil {
		return nil, err
	}
	times, read := &components.LoadTimes{}, readTable
	if strings.HasPrefix(content, wire.RecordingMagic) {
		read = readRecording
	}
	err = read(content, func(proxy bool, seconds float64) {
		if proxy {
			times.Proxy = append(times.Proxy, seconds)
		} else {
			times.Full = append(times.Full, seconds)
		}
	})
	if err == nil && len(times.Full) == 0 {
		err = errors.New("it has no finished load of a cell; measure a run, in real time, in which some stream in")
	}
	slices.Sort(times.Full)
	slices.Sort(times.Proxy)
	return times, err
}

func readRecording(content string, add func(proxy bool, seconds float64)) error {
	recording, err := wire.ReadRecording(content)
	if err != nil {
		return err
	}
	for _, load := range recording.Loads {
		add(load.Proxy, min(float64(load.Ticks)/float64(recording.TickRate), maxSeconds))
	}
	return nil
}
