package props_test

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
)

// inBand is the naive reading of the rules: is a slice within a band of any pawn, give or take a margin?
func inBand(k *staffa.Kernel, z int32, band c.Band, margin int, falls bool) bool {
	s := k.Streaming()
	for _, pawn := range k.Pawns() {
		stretch := int(pawn.Velocity.Z * s.PredictionSeconds / k.World().Level.Grid.Height)
		below, above := band.Below+margin+max(-stretch, 0), band.Above+margin+max(stretch, 0)
		if pawn.Pitch > 15 {
			above += s.CameraCells
		} else if pawn.Pitch < -15 {
			below += s.CameraCells
		}
		if falls && pawn.Velocity.Z < -5 {
			below = s.Unload.Below
		}
		if d := int(z - pawn.Cell.Z); d >= -min(below, s.Unload.Below) && d <= min(above, s.Unload.Above) {
			return true
		}
	}
	return false
}

// checkBands requires that a settled cell has what the bands give, and no more than hysteresis lets it keep.
func checkBands(t *rapid.T, k *staffa.Kernel) {
	s := k.Streaming()
	needed := map[int32]bool{}
	for _, cell := range k.World().Level.Cells {
		for _, i := range cell.Dependencies {
			needed[k.World().Level.Cells[i].ID.Z] = true
		}
	}
	for _, cell := range k.Cells() {
		z, free := cell.ID.Z, cell.DemotedBy == ""
		mayBeFull := inBand(k, z, s.Full, s.HysteresisCells, true)
		mayBeResident := mayBeFull || inBand(k, z, s.Preload, s.HysteresisCells, false) || needed[z] || k.World().Mode == c.Visibility
		for rule, holds := range map[string]bool{
			"a pawn's own cell is Full":     cell.Visible || !inOwnCell(k, z),
			"the Full band is Full":         cell.Visible || !free || !inBand(k, z, s.Full, 0, true),
			"the preload band is resident":  cell.Resident || !free || !inBand(k, z, s.Preload, 0, false),
			"the HLOD band shows":           cell.Visible || cell.ProxyVisible || !free || !cell.HasProxy || !inBand(k, z, s.HLOD, 0, false),
			"nothing is Full further out":   !cell.Visible || mayBeFull,
			"nothing is loaded further out": !cell.Resident || mayBeResident,
			"no proxy shows further out":    !cell.ProxyVisible || inBand(k, z, s.HLOD, s.HysteresisCells, false),
			"only a budget demotes":         free || s.MaxFullCells+s.MaxHLODCells+int(s.MaxResidentBytes) > 0,
			"every state is one of rest":    cell.State == c.StateFull || cell.State == c.StateHLOD || cell.State == c.StateUnloaded,
		} {
			if !holds {
				t.Fatalf("%s, but %+v", rule, cell)
			}
		}
	}
}

func inOwnCell(k *staffa.Kernel, z int32) bool {
	for _, pawn := range k.Pawns() {
		if pawn.Cell.Z == z {
			return true
		}
	}
	return false
}

func TestACameraWidensTheBandsWhereItLooks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		world := fixture.Tower(towerCells)
		world.Streaming.CameraCells = rapid.IntRange(0, 9).Draw(t, "cells")
		k, err := staffa.New(world, staffa.Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer k.Close()
		for range 4 {
			at := geom.Vec3{Z: rapid.Float64Range(0, 10*towerCells).Draw(t, "height")}
			look := c.SetPitch{Degrees: rapid.SampledFrom([]float64{-90, -16, -15, 0, 15, 16, 90}).Draw(t, "pitch")}
			if err := errors.Join(k.Do(c.Teleport{To: at}), k.Settle(), k.Do(look), k.Settle()); err != nil {
				t.Fatal(err)
			}
			checkBands(t, k)
		}
	})
}

func TestPacingAtAnyBorderStopsRequesting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		world := fixture.Tower(towerCells)
		// Either hysteresis is enough alone, if the pawn stays within it.
		reach := rapid.Float64Range(0.01, 9).Draw(t, "reach")
		if rapid.Bool().Draw(t, "by distance") {
			world.Streaming.HysteresisCells, world.Streaming.HysteresisDistance = 0, reach+0.01
		}
		border := 10 * float64(rapid.IntRange(0, towerCells).Draw(t, "border"))
		world.Start = geom.Vec3{Z: border - reach}
		k, err := staffa.New(world, staffa.Options{Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		defer k.Close()
		changes := 0
		for leg := range 6 {
			_ = k.Do(c.WalkTo{To: geom.Vec3{Z: border + reach*float64(1-2*(leg%2))}})
			err := k.SettleWith(func() error {
				for _, event := range k.Events() {
					if leg >= 2 && (event.Kind == c.LoadRequested || event.Kind == c.Unloaded || event.Kind == c.CellHidden) {
						changes++
					}
				}
				return nil
			})
			if err != nil {
				t.Fatal(err)
			}
		}
		if changes > 0 {
			t.Fatalf("%d cells changed after the first round trip", changes)
		}
	})
}
