package systems

import (
	"errors"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// Do applies a command. If it returns an error, nothing has changed.
func (s *Sim) Do(command components.Command) error {
	switch c := command.(type) {
	case components.WalkTo:
		return s.walkTo(c)
	case components.Drop:
		return s.drop(c)
	case components.MovePawn:
		return s.movePawn(c)
	case components.Teleport:
		return s.teleport(c)
	case components.SetVelocity:
		return s.setVelocity(c)
	case components.SetPitch:
		return s.setPitch(c)
	case components.AddPawn:
		return s.addPawn(c)
	case components.RemovePawn:
		return s.removePawn(c)

	case components.ForceCells:
		return s.forceCells(c)
	case components.UnforceAll:
		s.unforceAll()
		return nil
	case components.ShowOnly:
		return s.showOnly(c)
	case components.SetStreaming:
		return s.setStreaming(c.Streaming)
	case components.SetDisk:
		return s.setDisk(c.Disk)
	case components.FailLoads:
		return s.failLoads(c)
	case components.ReplaceWorld:
		return s.replaceWorld(c.World)

	case components.AddBan, components.LiftBan, components.RemoveTile, components.RemoveTilesAt, components.ForceDraw:
		return s.layers.Do(c)

	case components.DestroyActor:
		return s.destroyActor(c)
	case components.MoveActor:
		return s.moveActor(c)
	case components.SetValue:
		return s.setValue(c)
	case components.SpawnActor:
		return s.spawnActor(c)
	case components.ResetRegion:
		return s.resetRegion(c)
	case components.Checkpoint:
		return s.checkpoint()
	case components.SetDataLayer:
		return s.setDataLayer(c)
	case components.SetContainer:
		return s.setContainer(c)
	}
	return fmt.Errorf("%T is not a command; pass one of package components, by value", command)
}

const (
	maxSpeed    = 1e4 // Metres a second.
	maxTextSize = 1 << 16
)

// inside also refuses NaN.
func inside(v geom.Vec3, limit float64) bool {
	return math.Abs(v.X) <= limit && math.Abs(v.Y) <= limit && math.Abs(v.Z) <= limit
}

func checkPosition(p geom.Vec3) error {
	if !inside(p, components.MaxCoordinate) {
		return fmt.Errorf("position (%v, %v, %v) is outside the world; keep each coordinate within ±%d m", p.X, p.Y, p.Z, int(components.MaxCoordinate))
	}
	return nil
}

func checkVelocity(v geom.Vec3) error {
	if !inside(v, maxSpeed) {
		return fmt.Errorf("velocity (%v, %v, %v) is too fast; keep each part within ±%d m/s", v.X, v.Y, v.Z, int(maxSpeed))
	}
	return nil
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
