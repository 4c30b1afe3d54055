// Package replay shrinks a trial to a short script that still shows its finding, and writes,
// reads and plays such scripts. A game's recording plays as one too.
package replay

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/props/soak/trial"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Replay is a finding's script, and its world.
type Replay struct {
	// World has the seed that the disk's jitter needs, so run exactly this one.
	World *worldgen.World
	// Lines are the console's, without the header.
	Lines []string
	// Finding is what it shows. Its Tick is the replay's own.
	Finding finding.Sighting
	// WorldChanged means that the level or the settings are not those in which it was found.
	WorldChanged bool

	path, content    string
	game             trial.Game
	chaos, recorded  bool
	otherFingerprint bool // Its fingerprint is of another version, so WorldChanged is not known.
	overridden       bool // The caller gave sets of its own.
	commands         int
	sets             []string
	interpreter      trial.Interpreter
}

// Options change how a replay's world is opened.
type Options struct {
	Workers int
	// World stands in for the path that the replay holds.
	World string
	// Sets apply after the replay's own.
	Sets []string
	// Interpreter may be nil, for only the lines that a soak writes.
	Interpreter trial.Interpreter
}

// Open reads a replay and makes its world.
func Open(ctx context.Context, path string, o Options) (*Replay, error) {
	h, content, err := readReplay(path)
	if err != nil {
		return nil, err
	}
	if h.Game {
		return nil, fmt.Errorf("%s needs the game that wrote it, whose code this command does not have; "+
			"play it from the game's tests, with Replay of package props/soak", path)
	}
	config, err := h.config(path, o.World)
	if err != nil {
		return nil, err
	}
	world, changed, err := h.open(ctx, config, o)
	if err != nil {
		return nil, err
	}
	r := newReplay(path, content, &h, world)
	r.WorldChanged = changed
	r.interpreter = o.Interpreter
	r.sets = slices.Concat(h.Sets, o.Sets)
	r.overridden = len(o.Sets) > 0
	return r, nil
}

// OpenIn reads a replay for a world and a game that are at hand.
func OpenIn(world *worldgen.World, path string, game trial.Game) (*Replay, error) {
	h, content, err := readReplay(path)
	switch {
	case err != nil:
		return nil, err
	case h.Game && !game.Runs(world):
		return nil, fmt.Errorf("%s needs the game that wrote it; pass the Game that was soaked", path)
	case h.Finding.Own && !game.Owns(h.Finding.Cause):
		return nil, fmt.Errorf("%s breaks the invariant %s, which this Game does not have; add it to Invariants",
			path, h.Finding.Cause)
	}
	r := newReplay(path, content, &h, world)
	r.WorldChanged = h.differs(world)
	if !h.recorded {
		r.game = game // A recording has the commands that its systems sent.
	}
	return r, nil
}

func newReplay(path, content string, h *Header, world *worldgen.World) *Replay {
	r := &Replay{
		World: trial.WorldWith(world, func(w *components.World) {
			w.Seed = h.Seed
			w.Start = h.startIn(world)
			w.NoSolidProps = !h.SolidProps
		}), Finding: h.Finding,
		path: path, content: content, chaos: h.Chaos, recorded: h.recorded, sets: h.Sets, commands: h.Commands,
		otherFingerprint: h.FingerprintVersion != fingerprintVersion,
	}
	for line := range strings.Lines(content) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			r.Lines = append(r.Lines, line)
		}
	}
	return r
}

// open takes the fingerprint before the caller's sets, which are a change that the caller knows of.
func (h *Header) open(
	ctx context.Context, config *worldfile.Config, o Options,
) (world *worldgen.World, changed bool, err error) {
	options := worldgen.Options{Workers: o.Workers}
	world, err = worldgen.Generate(ctx, config, options)
	if err != nil {
		return nil, false, err
	}
	changed = h.differs(world)
	if len(o.Sets) == 0 {
		return world, changed, nil
	}
	config, err = config.With(o.Sets...)
	if err != nil {
		return nil, false, err
	}
	world, err = world.Regenerate(ctx, config, options)
	return world, changed, err
}

// Run plays the replay with every check, and judges it by broken invariants and the findings of its own kind.
// A recording is judged by all.
func (r *Replay) Run(ctx context.Context) (*finding.Result, error) {
	var lastTick int64
	var player components.Pawn
	onStep := func(k *staffa.Kernel) error {
		lastTick = k.Tick()
		player, _ = k.Pawn(components.Player)
		return nil
	}
	options := trial.Options{World: r.World, Game: r.game, Chaos: r.chaos, Profile: true, OnStep: onStep}
	if r.recorded {
		options.Envelope = &proof.EstimateLevel(r.World).Envelope
	}
	seen, err := options.Run(ctx, r.driver())
	if err != nil {
		return nil, err
	}
	seen.Credit(finding.TrialID{Source: finding.FromReplay})
	result := finding.NewResult(r.World, &seen, r.chaos, 1)
	result.WorldChanged = r.WorldChanged
	result.Game = r.game.Runs(r.World)
	result.Findings = r.findings(ctx, &seen)
	if err := r.checkWhole(result, lastTick); err != nil {
		return nil, err
	}
	if r.Finding.Kind.IsGoal() && !result.Broken() {
		if err := r.judgeGoal(ctx, result, player.Position, lastTick); err != nil {
			return nil, err
		}
	}
	result.Judge()
	return result, nil
}

func (r *Replay) driver() trial.Driver { return trial.Console(r.path, r.content, r.interpreter) }

func (r *Replay) findings(ctx context.Context, seen *finding.Partial) (findings []finding.Finding) {
	places := slices.DeleteFunc(seen.WithNothingStreamed(r.World), func(p finding.Place) bool {
		if r.recorded {
			return p.Kind == finding.NothingStreamed
		}
		return p.Kind != r.Finding.Kind && p.Kind != finding.BrokenInvariant
	})
	var nav *bot.NavMap
	if slices.ContainsFunc(places, func(p finding.Place) bool { return p.Kind.HasPlace() }) {
		nav, _ = bot.NewNavMap(ctx, r.World, 0) // A replay plays in a level of any size, if with no word on reach.
	}
	for _, c := range finding.GroupByCause(r.World, nav, places) {
		// It leads with the place that it was made for.
		own := slices.IndexFunc(c.Places, func(s finding.Sighting) bool {
			return s.Cell == r.Finding.Cell && s.Actor == r.Finding.Actor
		})
		if count := c.Count; own >= 0 {
			c.Sighting = c.Places[own]
			c.Count = count
		}
		c.Replay = r.path
		c.ReplayTick = c.Tick
		findings = append(findings, c.Finding)
	}
	rank := func(f finding.Finding) int {
		if f.Kind == finding.BrokenInvariant || f.Cause == r.Finding.Cause {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(findings, func(a, b finding.Finding) int { return cmp.Compare(rank(a), rank(b)) })
	return findings
}

// In returns the replay as it plays in another world, such as its own with other settings.
func (r *Replay) In(world *worldgen.World, interpreter trial.Interpreter) *Replay {
	other := *r
	other.World = trial.WorldWith(world, func(w *components.World) { w.NoSolidProps = r.World.NoSolidProps })
	other.interpreter = interpreter
	other.overridden = true
	other.content = strings.Join(r.Lines, "\n")
	return &other
}
