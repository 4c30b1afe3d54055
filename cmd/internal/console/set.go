package console

import (
	"context"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/setting"
	"github.com/staffa-sim/staffa/internal/wire"
)

// setFlag is spelt as on the command line, so that a cure can be pasted from a soak's report.
const setFlag = "--set"

var setWord = newWord(setFlag, "KEY=VALUE...", "Changes keys of the world file, as the flag does.", parseSet)

func parseSet(a *wire.Arguments) action {
	sets := []string{a.Text()}
	for a.More() {
		a.Takes(setFlag)
		sets = append(sets, a.Text())
	}
	return func(ctx context.Context, s *Session) (Answer, error) { return nil, s.set(ctx, sets) }
}

// fromSetFlag drops what was pasted before the first --set, such as the report's label.
func fromSetFlag(fields []string) []string {
	first := slices.Index(fields, setFlag)
	if first < 0 || byName[strings.ToLower(fields[0])] != nil {
		return fields
	}
	return fields[first:]
}

// set changes the running kernel's settings, and makes the world again only for the other keys.
func (s *Session) set(ctx context.Context, sets []string) error {
	var live, others []string
	for _, set := range sets {
		isSetting := strings.HasPrefix(set, "streaming.") || strings.HasPrefix(set, "disk.")
		if isSetting && isRunTime(set) {
			live = append(live, set)
		} else {
			others = append(others, set)
		}
	}
	if _, err := s.settingsWith(live); err != nil {
		return err
	}
	if others != nil {
		if _, err := repartition(others...)(ctx, s); err != nil {
			return err
		}
	}
	wanted, err := s.settingsWith(live)
	if err == nil && wanted.Streaming != s.Kernel().Streaming() {
		err = s.Do(components.SetStreaming{Streaming: wanted.Streaming})
	}
	if err == nil && wanted.Disk != s.Kernel().Disk() {
		err = s.Do(components.SetDisk{Disk: wanted.Disk})
	}
	return err
}

func (s *Session) settingsWith(sets []string) (setting.Open, error) {
	open := setting.Open{Streaming: s.Kernel().Streaming(), Disk: s.Kernel().Disk()}
	err := open.Set(sets...)
	return open, err
}
