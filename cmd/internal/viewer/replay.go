package viewer

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/staffa-sim/staffa/cmd/internal/console"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/replay"
	"github.com/staffa-sim/staffa/script"
	"github.com/staffa-sim/staffa/worldgen"
)

type replayInfo struct {
	End     int64            `json:"end"`
	Finding finding.Sighting `json:"finding"`
	// Cured is the kind of finding that the replay no longer has, in a world or with settings that have changed.
	Cured finding.Kind `json:"cured"`
	// Missed is the kind of finding that the replay should have and has not, though nothing has changed.
	Missed finding.Kind `json:"missed"`
	// WorldChanged means that the world is not the one in which the replay was written.
	WorldChanged bool `json:"world_changed"`
	// Disturbed means that a typed command has changed this run, so it may not come to its finding.
	Disturbed bool `json:"disturbed"`
	// Vantage is the way from the pawn's head to a place from which it can be seen.
	Vantage geom.Vec3 `json:"vantage"`
}

// playback is a replay that can be played a tick at a time.
type playback struct {
	replayInfo
	world *worldgen.World
	lines map[int64][]string // By the tick at which they are given; none of them steps.
	// opening loads the save at which a recording starts, or the last that it loaded before its finding.
	opening string
	start   int64
	sought  int64 // The tick that the slider asks for.

	typing, retuned bool // Whether a typed line is running, and has changed the world or its settings.
}

// newPlayback plays a replay through once, to learn the tick of each line.
// It first looks for the finding again, as the world or the file may have changed.
func newPlayback(ctx context.Context, world *worldgen.World, o Options, changed bool) (*playback, error) {
	session, err := console.New(world, console.Options{Workers: o.Workers, NoFiles: true})
	if err != nil {
		return nil, err
	}
	defer session.Close()
	s := &playback{world: world, lines: map[int64][]string{}}
	s.WorldChanged = o.Replay.WorldChanged
	if err := s.judge(ctx, o.Replay, changed); err != nil {
		return nil, err
	}
	s.Finding.Position = s.Finding.Spot(world.Level)
	for _, line := range o.Replay.Lines {
		before := session.Kernel().Tick()
		// A world that never settles, or a failed expect, may be just what the replay shows.
		if _, err := session.Exec(ctx, line); err != nil && !errors.As(err, new(script.Failure)) {
			return nil, fmt.Errorf("cannot play the replay's line %q: %w", line, err)
		}
		s.End = session.Kernel().Tick()
		if strings.HasPrefix(line, wire.RestoreWord+" ") {
			s.opening = line
			s.start = s.End
			s.lines = map[int64][]string{}
			continue
		}
		if s.End == before {
			s.lines[before] = append(s.lines[before], line)
		}
		if before < s.Finding.Tick && s.Finding.Tick <= s.End {
			break
		}
	}
	if !changed && s.End < s.Finding.Tick {
		s.Missed = s.Finding.Kind
		s.Finding = finding.Sighting{}
	}
	if s.Finding.Tick > 0 { // One about a whole run has no tick.
		s.End = min(s.End, s.Finding.Tick)
	}
	return s, nil
}

// judge plays the replay with every check, and keeps the finding that it really has.
func (s *playback) judge(ctx context.Context, r *replay.Replay, changed bool) error {
	s.Finding = r.Finding
	if !changed && (r.Finding.Kind == "" || r.Recorded() || r.Finding.Kind.IsGoal()) {
		return nil // It claims no finding, or one that was just found by playing it, or one that takes a long search.
	}
	result, err := r.In(s.world, console.Interpreter).Run(ctx)
	if err != nil {
		return err
	}
	s.Finding = finding.Sighting{}
	switch {
	case len(result.Findings) > 0:
		s.Finding = result.Findings[0].Sighting
	case r.Finding.Kind == finding.ReachedGoal: // That was no fault, so there is none to cure.
	case changed:
		s.Cured = r.Finding.Kind
	default:
		s.Missed = r.Finding.Kind
	}
	return nil
}

func (s *playback) note(command components.Command) {
	switch command.(type) {
	case components.SetStreaming, components.SetDisk, components.ReplaceWorld:
		s.retuned = s.retuned || s.typing
	default:
		s.Disturbed = s.Disturbed || s.typing
	}
}

// execInReplay plays the replay again if a line changes the world or its settings, to show whether that cures it.
func (h *host) execInReplay(ctx context.Context, c *client, line string) error {
	s := h.playback
	k := h.session.Kernel()
	ended := k.Tick() >= s.End
	disturbed := s.Disturbed
	tick, pawn := k.Tick(), h.session.Pawn()
	s.typing = true
	s.retuned = false
	err := h.exec(ctx, c, line)
	s.typing = false
	if ended {
		s.Disturbed = disturbed // What has happened stands.
	}
	// Typed steps leave out the replay's own lines, and another pawn would get the rest of them.
	s.Disturbed = s.Disturbed || k.Tick() != tick || !ended && h.session.Pawn() != pawn
	if err != nil || !s.retuned {
		return err
	}
	world := *h.session.World()
	running := *h.session.World().World
	running.Streaming = k.Streaming()
	running.Disk = k.Disk()
	// A world that was made again lacks what the replay's header set.
	running.Seed = s.world.Seed
	running.NoSolidProps = s.world.NoSolidProps
	world.World = &running
	again, err := newPlayback(ctx, &world, h.options, true)
	if err != nil {
		return err
	}
	again.sought = min(k.Tick(), again.End)
	if ended {
		again.sought = again.End
	}
	h.playback = again
	return h.start(&world, h.session.Debug())
}

func (h *host) stepReplay(ctx context.Context) {
	k := h.session.Kernel()
	if k.Tick() == 0 && h.playback.opening != "" {
		_, _ = h.session.Exec(ctx, h.playback.opening) // It has been played once already.
	}
	if k.Tick() < h.playback.End {
		for _, line := range h.playback.lines[k.Tick()] {
			if _, err := h.session.Exec(ctx, line); err != nil {
				h.notify("tick %d: %v", k.Tick(), err)
			}
		}
		_ = h.session.Step(ctx, 1) // It fails only when the server is stopping.
	}
	if k.Tick() >= h.playback.End {
		h.playing = false
		h.owed = 0
		h.revision++
	}
}

func (h *host) seeking() bool {
	return h.playback != nil && h.session.Kernel().Tick() < h.playback.sought
}

// skip counts from the tick that was last asked for, so that no key press is lost while the replay catches up.
func (h *host) skip(ticks int64) error {
	from := h.session.Kernel().Tick()
	if h.seeking() {
		from = h.playback.sought
	}
	return h.seek(from + ticks)
}

// seek goes back by starting again, which also undoes whatever was typed but settings.
func (h *host) seek(tick int64) error {
	if h.playback == nil {
		return errors.New("only a replay has a slider")
	}
	h.playback.sought = min(max(tick, h.playback.start), h.playback.End)
	if h.playback.sought < h.session.Kernel().Tick() {
		h.playback.Disturbed = false
		h.unstepped = false
		return h.start(h.playback.world, h.session.Debug())
	}
	return nil
}

// findingAsset is the floor that a replay's finding names: the piece in its cell, if it was split.
func (h *host) findingAsset(s *worldView, _ *http.Request, b *blob) (any, bool) {
	if h.options.Replay == nil {
		return nil, false
	}
	finding := &s.finding
	actor, named := s.world.Level.FindActor(finding.Actor)
	cell, authored := s.world.Level.FindCell(finding.Cell)
	if !named || !authored {
		return content{}, true
	}
	return s.content(b, partsOf(int32(actor), s.world.Geometry.Cells[cell])), true
}
