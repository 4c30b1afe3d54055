package state

import (
	"errors"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// Do applies a command. If it returns an error, nothing has changed.
func (s *State) Do(command components.Command) error {
	switch c := command.(type) {
	case components.WalkTo:
		return s.Pawns.walkTo(c)
	case components.Drop:
		return s.Pawns.drop(c)
	case components.Run:
		return s.Pawns.runAt(c)
	case components.Jump:
		return s.Pawns.jump(c)
	case components.MovePawn:
		return s.Pawns.move(c)
	case components.Teleport:
		return s.Pawns.teleport(c)
	case components.SetVelocity:
		return s.Pawns.setVelocity(c)
	case components.IgnoreMoves:
		s.Run.IgnoresMoves = true
		return nil
	case components.SetPitch:
		return s.Pawns.change(c.Pawn, checkPitch(c.Degrees), func(p Pawn) { p.Pitch = c.Degrees })
	case components.AddPawn:
		return s.Pawns.add(c)
	case components.RemovePawn:
		return s.Pawns.change(c.Pawn, nil, s.Pawns.remove)

	case components.ForceCells:
		return s.Cells.force(c)
	case components.UnforceAll:
		return s.Cells.unforceAll()
	case components.ShowOnly:
		return s.Cells.showOnly(c)
	case components.FailLoads:
		return s.Cells.failLoads(c)
	case components.SetStreaming:
		return s.setStreaming(c.Streaming)
	case components.SetDisk:
		return s.Disk.set(c.Disk)
	case components.TimeLoad:
		return s.Packages.time(c)
	case components.ReplaceWorld:
		return s.replaceWorld(c.World)

	case components.AddBan, components.LiftBan, components.RemoveTile, components.RemoveFloorTile, components.RemoveTilesAt, components.ForceDraw, components.StallPass:
		return s.Hex.Do(c)

	case components.DestroyActor:
		return s.Actors.change(c.Actor, func(i int32) error {
			s.Actors.destroy(i)
			s.Records.forgetSpent()
			return nil
		})
	case components.MoveActor:
		return s.Actors.change(c.Actor, func(i int32) error { return s.Actors.move(i, c) })
	case components.SetValue:
		return s.Actors.change(c.Actor, func(i int32) error { return s.Actors.setValue(i, c) })
	case components.SpawnActor:
		return s.Actors.spawn(c)
	case components.SetDataLayer:
		return s.Actors.setDataLayer(c)
	case components.SetContainer:
		return s.Actors.setContainer(c)
	case components.ResetRegion:
		return s.Resets.resetRegion(c)
	case components.Checkpoint:
		return s.Resets.checkpoint()

	case components.AddWant:
		return s.Wants.add(c.Want)
	case components.LiftWant:
		return s.Wants.lift(c.Name)
	case components.EmitEvent:
		return s.Events.emitOwn(c)
	}
	return fmt.Errorf("%T is not a command; pass one of package components, by value", command)
}

func (s *State) setStreaming(settings components.Streaming) error {
	err := settings.Validate(s.Run.World.Level.Grid.Width > 0)
	if err == nil {
		s.Run.apply(settings)
		s.Stream.UpdateNow = true
		s.Stream.stir()
	}
	return err
}

func (d *Disk) set(model components.Disk) error {
	if model.Profile != "" {
		return errors.New("disk.profile is read when a world is opened; set it in the world file, or with --set")
	}
	err := model.Validate()
	if err == nil {
		d.Model = model
	}
	return err
}

const (
	maxSpeed    = 1e4 // Metres a second.
	maxTextSize = 1 << 16
)

// Inside also refuses NaN.
func Inside(v geom.Vec3, limit float64) bool {
	return math.Abs(v.X) <= limit && math.Abs(v.Y) <= limit && math.Abs(v.Z) <= limit
}

func checkPosition(p geom.Vec3) error {
	if !Inside(p, components.MaxCoordinate) {
		return fmt.Errorf("position (%v, %v, %v) is outside the world; keep each coordinate within ±%d m", p.X, p.Y, p.Z, int(components.MaxCoordinate))
	}
	return nil
}

func checkVelocity(v geom.Vec3) error {
	if !Inside(v, maxSpeed) {
		return fmt.Errorf("velocity (%v, %v, %v) is too fast; keep each part within ±%d m/s", v.X, v.Y, v.Z, int(maxSpeed))
	}
	return nil
}

func checkPitch(degrees float64) error {
	if math.Abs(degrees) <= 90 {
		return nil
	}
	return fmt.Errorf("pitch %v is impossible; give degrees from -90 (down) to 90 (up)", degrees)
}

// checkText refuses what a save could not store exactly.
func checkText(texts ...string) error {
	for _, text := range texts {
		if len(text) > maxTextSize {
			return fmt.Errorf("a name or value has %d bytes; keep it within %d", len(text), maxTextSize)
		}
		if !utf8.ValidString(text) {
			return fmt.Errorf("%q is not UTF-8; encode it as text", text)
		}
	}
	return nil
}

func checkName(name string) error {
	if name == "" {
		return errors.New("the name is empty; give one")
	}
	return checkText(name)
}
