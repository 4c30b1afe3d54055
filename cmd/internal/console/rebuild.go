package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/setting"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/script/answer"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
)

var rebuildWords = []word{
	dumpWord("vp.Analyze", "Gives what staffa analyze does.", func(s *Session) worldgen.Analysis {
		return s.World().Analyze()
	}),
	newWord("vp.Validate", "", "Says whether the world on disk still matches this one.", func(*wire.Arguments) action {
		return func(ctx context.Context, s *Session) (Answer, error) { return answer.With(s.checkSource(ctx)) }
	}).withFiles(),
	newWord("vp.Rebuild", "[write]", "Reads the world from disk again; "+
		"pawns and records stay. With write, a built folder is first built again.",
		func(a *wire.Arguments) action {
			if a.Takes(write) {
				return rebuildFolder(bake.Options{})
			}
			return silently(func(ctx context.Context, s *Session) error { return s.reopen(ctx, s.source.sets) })
		}).withFiles(),
	newWord(
		"vp.RebuildHLOD", "[write] [merged|simplified] [RATIO...]",
		"Makes the proxies again, by another method or ratios if given; with write, in the built folder.",
		parseRebuildHLOD,
	),
	newWord("vp.SetCellHeight", "METRES", "Cuts the level again at another height, or auto.",
		func(a *wire.Arguments) action {
			return repartition("partition.cell_height=" + a.Text())
		}),
	newWord("vp.BuildFromSelectedVolume", "[X0 Y0 Z0 X1 Y1 Z1]", "Cuts the level again inside a box, "+
		"or inside partition.volume.",
		func(a *wire.Arguments) action {
			if !a.More() {
				return repartition()
			}
			low, high := a.Vec3(), a.Vec3()
			return repartition(fmt.Sprintf("partition.volume={min: [%v, %v, %v], max: [%v, %v, %v]}",
				low.X, low.Y, low.Z, high.X, high.Y, high.Z))
		}),
}

func parseRebuildHLOD(a *wire.Arguments) action {
	var sets, ratios []string
	toFolder := a.Takes(write)
	if methods := []string{"merged", "simplified"}; a.More() {
		sets = append(sets, "partition.proxy.method="+methods[a.Choice(methods...)])
	}
	for a.More() {
		ratios = append(ratios, text.Number(a.Number()))
	}
	if ratios != nil {
		sets = append(sets, "partition.proxy.ratios=["+strings.Join(ratios, ", ")+"]")
	}
	if toFolder {
		return rebuildFolder(bake.Options{OnlyProxies: true}, sets...)
	}
	return repartition(sets...)
}

const write = "write"

// rebuildFolder bakes the level as it is cut in the session. Run-time settings stay the session's own.
func rebuildFolder(o bake.Options, more ...string) action {
	return func(ctx context.Context, s *Session) (Answer, error) {
		switch {
		case s.options.NoFiles:
			return nil, errors.New("this console may not write files; use staffa run")
		case !s.source.isBuilt():
			return nil, errors.New("write needs a built folder as the world; " +
				"make one with staffa build -o DIR, and run that")
		}
		sets := slices.Concat(s.source.sets, more)
		o.Workers = s.options.Workers
		report, err := bake.Rebuild(ctx, s.World().Config.Source, o, slices.DeleteFunc(slices.Clone(sets), isRunTime)...)
		if err == nil {
			err = s.reopen(ctx, sets)
		}
		return answer.With(report, err)
	}
}

func isRunTime(set string) bool {
	return !errors.Is(new(setting.Open).Set(set), setting.ErrNotOpen)
}

// repartition works from the level that is in memory.
func repartition(sets ...string) action {
	return silently(func(ctx context.Context, s *Session) error {
		config, err := s.World().Config.With(sets...)
		if err != nil {
			return cmp.Or(errors.Unwrap(err), err) // The wrapper speaks of --set, which nobody typed.
		}
		world, err := s.World().Regenerate(ctx, config, worldgen.Options{Workers: s.options.Workers})
		if err != nil {
			return err
		}
		return s.replaceKeepingSettings(source{world, slices.Concat(s.source.sets, sets), s.source.stamps})
	})
}

func (s *Session) reopen(ctx context.Context, sets []string) error {
	from := source{world: s.source.world, sets: sets}
	world, err := from.open(ctx, s.options.Workers)
	if err != nil {
		return err
	}
	return s.replaceKeepingSettings(newSource(world, sets))
}

// Replace swaps in a world that was opened anew with the session's Sets, and takes all its settings and bans.
func (s *Session) Replace(world *worldgen.World) error {
	if err := s.replace(newSource(world, s.options.Sets), world.World); err != nil {
		return err
	}
	inForce := s.Kernel().Bans()
	for _, ban := range world.Field.Bans {
		at, found := slices.BinarySearchFunc(inForce, ban.Name, func(b hexa.Ban, name string) int {
			return strings.Compare(b.Name, name)
		})
		if !found || !reflect.DeepEqual(inForce[at], ban) {
			if err := s.Do(components.AddBan{Ban: ban}); err != nil {
				return err
			}
		}
	}
	return nil
}

// replaceKeepingSettings keeps the streaming and disk settings if the console has changed them.
func (s *Session) replaceKeepingSettings(next source) error {
	running := *next.world.World
	if inForce := s.Kernel().Streaming(); inForce != s.World().Config.Streaming {
		running.Streaming = inForce
	}
	configured := s.World().Config.Disk
	configured.Profile = "" // A running world has the measurements, and not their file.
	if inForce := s.Kernel().Disk(); inForce != configured {
		running.Disk = inForce
	}
	return s.replace(next, &running)
}

func (s *Session) replace(next source, running *components.World) error {
	previous := s.source
	s.source = next // AfterCommand may ask for the world.
	if err := s.Do(components.ReplaceWorld{World: running}); err != nil {
		s.source = previous
		return err
	}
	s.warn(next.world.Warnings)
	return nil
}
