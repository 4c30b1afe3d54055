package runner

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"path/filepath"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/wire"
)

// parseRecording gives a recording the header and the script of a replay.
func parseRecording(data []byte) (h header, content string, err error) {
	// A crash may have cut it in the middle of a character.
	if content, err = text.Decode(data[:bytes.LastIndexByte(data, '\n')+1]); err != nil {
		return h, "", err
	}
	r, err := wire.ReadRecording(content)
	if err != nil {
		return h, "", err
	}
	h = header{Sets: r.Sets, Seed: r.Seed, Start: r.Start, recorded: true, levelHash: r.LevelHash}
	if world := filepath.ToSlash(r.World); world != "" {
		h.World = &location{Relative: path.Base(world), Elsewhere: world}
	}
	return h, r.Script, nil
}

// Recorded reports whether a game wrote it, so that it names no finding.
func (r *Replay) Recorded() bool { return r.recorded }

// Sets are the overrides with which its world was opened.
func (r *Replay) Sets() []string { return r.sets }

// AsSoak plays a recording with every check. [Soak.Finish] then treats what was seen as it does any trial's.
func (r *Replay) AsSoak(ctx context.Context) (*Soak, Partial, error) {
	whole := sequence{seed: r.World.Seed, cues: []cue{{}}}
	played := over(r.World, Spec{})
	played.recorded = &whole
	seen, err := rig{
		world: r.World, timed: true, envelope: &played.level.Envelope,
		onSent: func(k *staffa.Kernel, command components.Command) {
			whole.cues = append(whole.cues, cueFor(k, command))
		},
		onStep: func(k *staffa.Kernel) error {
			last := &whole.cues[len(whole.cues)-1]
			last.steps, last.until = last.steps+1, k.Tick()
			return nil
		},
	}.run(ctx, func(m *monitor) error {
		if atlas, err := played.Atlas(ctx, 0); err == nil { // A recording plays in a level of any size, if with no coverage.
			m.watch.follow(atlas.Graph)
		}
		return r.play(m)
	})
	if err != nil {
		return nil, seen, fmt.Errorf("%w; if the world has changed since it was recorded, name the old one with --world", err)
	}
	seen.credit(Trial{Source: fromRecording})
	return played, seen, nil
}

const fromRecording Source = "recording"

// upTo cuts a recording after the last time that it reached a tick, which a loaded save may repeat.
func (s *sequence) upTo(tick int64) sequence {
	end := len(s.cues)
	for i, c := range s.cues {
		if c.until-c.steps < tick && tick <= c.until {
			end = i + 1
		}
	}
	return sequence{s.seed, s.cues[:end]}
}

// timings returns the last TimeLoad of each package among some cues, with no waits.
func timings(cues []cue) (last []cue) {
	at := map[components.Package]int{}
	for _, c := range cues {
		if timed, ok := c.command.(components.TimeLoad); ok {
			if _, known := at[timed.Package]; !known {
				at[timed.Package], last = len(last), append(last, cue{})
			}
			last[at[timed.Package]].command = timed
		}
	}
	return last
}
