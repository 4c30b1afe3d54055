package staffa

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/check"
)

// restoreSave replaces the state with the body of a save, which may be of an older
// version of the world. If it returns an error, nothing has changed.
func (k *Kernel) restoreSave(body []byte) (components.LoadReport, error) {
	var s snapshot
	if err := json.Unmarshal(body, &s); err != nil {
		return components.LoadReport{}, err
	}
	world := k.run.World
	if err := k.checkSnapshot(&s); err != nil {
		return components.LoadReport{}, err
	}
	report, err := k.restore(world, &s, s.World == worldKey(world))
	if err != nil {
		return report, err
	}
	for _, name := range k.registry.RestoreEntities(s.Entities) {
		report.Unmatched = append(report.Unmatched, "component "+name)
	}
	return report, nil
}

// checkSnapshot refuses whatever restore could not apply.
func (k *Kernel) checkSnapshot(s *snapshot) error {
	if s.Tick < 0 || s.Tick > check.MaxTick {
		return fmt.Errorf("its tick is %d", s.Tick)
	}
	if s.Layers == nil {
		return errors.New("it has no hex layers")
	}
	world := k.run.World
	err := cmp.Or(
		cmp.Or(s.Disk, &world.Disk).Validate(),
		s.savedPawns.Check(k.registry),
		s.savedActors.Check(k.registry),
		s.CheckWants(),
		s.Layers.Validate(),
	)
	for _, entity := range s.Entities {
		err = cmp.Or(err, k.registry.Check(entity))
	}
	if err != nil || s.World != worldKey(world) {
		return err // The cells of another world will not be used.
	}
	return s.CheckCells(world.Level)
}

// replaceWorld restores the present into another world. The game's own entities stay as they are.
func (k *Kernel) replaceWorld(world *components.World) error {
	if err := k.betweenTicks(); err != nil {
		return err
	}
	if world == nil || world.Level == nil {
		return errors.New("there is no world to replace this one with; pass one from worldgen")
	}
	if k.run.Loader != nil && world.Level.Hash != k.run.World.Level.Hash {
		return errors.New("the Loader has only the packages of the level that is running; save, and load into a new kernel")
	}
	s, err := k.snapshot()
	if err != nil {
		return err
	}
	// The new world brings its own settings, and no recorded load is timed in it.
	s.Streaming, s.Disk, s.Timed = nil, nil, nil
	before := k.run.Settings
	sameLevel := s.World == worldKey(world) && s.CheckCells(world.Level) == nil
	if _, err := k.restore(world, s, sameLevel); err != nil {
		return err
	}
	if k.run.Settings != before {
		k.streaming.UpdateSoon()
	}
	return nil
}

// restore starts a world from a snapshot. Streaming starts afresh, unless the snapshot is of the same level.
func (k *Kernel) restore(world *components.World, s *snapshot, sameLevel bool) (components.LoadReport, error) {
	if err := k.start(world); err != nil {
		return components.LoadReport{}, err
	}
	k.restored = true
	k.log.Forget()
	k.run.Tick = s.Tick
	if s.Streaming != nil && s.Streaming.Validate(world.Level.Grid.Width > 0) == nil {
		k.run.SetSettings(*s.Streaming)
	}

	// Actors come first, as those that were moved or spawned make cells.
	k.actors.Restore(&s.savedActors)
	if sameLevel {
		k.streaming.RestoreCells(&s.savedStreaming)
	}
	k.populate()
	// Layers come before pawns, which must not be left inside a solid prop.
	layersChanged, unmatchedLayers := k.scatter.Restore(*s.Layers)
	k.pawns.Restore(&s.savedPawns, sameLevel)
	k.streaming.RestoreSettings(&s.savedStreaming, s.Disk)
	k.log.Restate(k.restatement())

	report := components.LoadReport{Tick: s.Tick, WorldChanged: !sameLevel || layersChanged, Unmatched: k.actors.Unmatched()}
	for _, name := range unmatchedLayers {
		report.Unmatched = append(report.Unmatched, "layer "+name)
	}
	return report, nil
}
