package replay

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"path/filepath"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/props/soak/trial"
)

// parseRecording gives a recording the header and the script of a replay.
func parseRecording(data []byte) (h Header, content string, err error) {
	// A crash may have cut it in the middle of a character.
	content, err = text.Decode(data[:bytes.LastIndexByte(data, '\n')+1])
	if err != nil {
		return h, "", err
	}
	r, err := wire.ReadRecording(content)
	if err != nil {
		return h, "", err
	}
	h = Header{Sets: r.Sets, Seed: r.Seed, Start: r.Start, SolidProps: r.SolidProps, recorded: true, levelHash: r.LevelHash}
	if world := filepath.ToSlash(r.World); world != "" {
		h.World = &location{Relative: path.Base(world), Elsewhere: world}
	}
	return h, r.Script, nil
}

// Recorded reports whether a game wrote it, so that it names no finding.
func (r *Replay) Recorded() bool { return r.recorded }

// Sets are the overrides with which its world was opened.
func (r *Replay) Sets() []string { return r.sets }

// Transcribe plays a recording with every check, and returns its commands and what it saw. The graph may be nil.
func (r *Replay) Transcribe(
	ctx context.Context, graph *walk.Graph, envelope *proof.Envelope,
) (trial.Script, finding.Partial, error) {
	whole := trial.Script{Seed: r.World.Seed, Entries: []trial.Entry{{}}}
	options := trial.Options{
		World:    r.World,
		Profile:  true,
		Graph:    graph,
		Envelope: envelope,
		OnSent: func(k *staffa.Kernel, command components.Command) {
			whole.Entries = append(whole.Entries, trial.NewEntry(k, command))
		},
		OnStep: func(k *staffa.Kernel) error {
			last := &whole.Entries[len(whole.Entries)-1]
			last.Steps++
			last.Until = k.Tick()
			return nil
		},
	}
	seen, err := options.Run(ctx, r.driver())
	if err != nil {
		return whole, seen, fmt.Errorf("%w; if the world has changed since it was recorded, name the old one with --world",
			err)
	}
	seen.Credit(finding.TrialID{Source: finding.FromRecording})
	return whole, seen, nil
}
