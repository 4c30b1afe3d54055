package state

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/band"
)

// maxTick is 146 years at the highest tick rate, and far from overflow.
const maxTick = 1 << 42

// checkSnapshot refuses whatever restore could not apply, so that a bad save changes nothing.
func (k *Kept) checkSnapshot(state *snapshot, world *components.World) error {
	switch {
	case state.Tick < 0 || state.Tick > maxTick:
		return fmt.Errorf("its tick is %d", state.Tick)
	case len(state.Seen)%8 != 0:
		return errors.New("its list of seen actors is cut short")
	case state.Layers == nil:
		return errors.New("it has no hex layers")
	}
	for name, now := range state.Containers {
		if !validContainerState(now) {
			return fmt.Errorf("container %q is %q", name, now)
		}
	}
	err := cmp.Or(cmp.Or(state.Disk, &world.Disk).Validate(), k.checkPawns(state.Pawns), k.checkRecords(state.Records), checkWants(state.Wants), state.Layers.Validate())
	for _, set := range state.Entities {
		err = cmp.Or(err, k.checkSet(set))
	}
	if err != nil || state.World != worldKey(world) {
		return err // The cells of another world will not be used.
	}
	return checkCells(state, world.Level)
}

func (k *Kept) checkSet(set componentSet) error {
	for _, kept := range k.types {
		if data, ok := set[kept.name]; ok {
			if err := kept.check(data); err != nil {
				return fmt.Errorf("component %q does not fit %v: %w", kept.name, kept.typ, err)
			}
		}
	}
	return nil
}

func (k *Kept) checkPawns(pawns []savedPawn) error {
	if len(pawns) > maxPawns {
		return fmt.Errorf("it has %d pawns", len(pawns))
	}
	for i, p := range pawns {
		err := cmp.Or(checkName(p.Name), checkPosition(p.Position), checkPosition(p.Target), checkPitch(p.Pitch), k.checkSet(p.Components))
		switch {
		case err != nil:
			return fmt.Errorf("pawn %q: %w", p.Name, err)
		case i > 0 && pawns[i-1].Name >= p.Name:
			return fmt.Errorf("pawn %q is out of order", p.Name)
		case !Inside(p.Velocity, 3*maxSpeed) || !Inside(p.Stride, 3*maxSpeed) || p.HeldForFloor && !p.Held || !validCell(p.Cell) ||
			!p.possibleMotion():
			return fmt.Errorf("pawn %q has an impossible cell or motion", p.Name)
		}
	}
	return nil
}

func (p *savedPawn) possibleMotion() bool {
	g := p.Gait
	if g == nil {
		return slices.Contains([]components.Motion{components.Still, components.Walking, components.Falling}, p.Motion)
	}
	return slices.Contains([]components.Motion{components.Still, components.Running, components.Falling}, p.Motion) &&
		g.Airborne == (p.Motion == components.Falling) && Inside(g.Wish.WithZ(0), 3*maxSpeed) && Inside(g.Takeoff.WithZ(g.Rise), 3*maxSpeed)
}

func checkWants(wants []components.Want) (err error) {
	for i, want := range wants {
		if err = cmp.Or(err, checkWant(want)); i == maxWants || i > 0 && wants[i-1].Name >= want.Name {
			return fmt.Errorf("want %q is out of order, or one too many", want.Name)
		}
	}
	return err
}

// validCell keeps sums of cell indices from overflowing.
func validCell(id components.CellID) bool {
	return band.OffsetOf(id, components.CellID{}).Farthest() <= 1<<30
}

func (k *Kept) checkRecords(records []savedRecord) error {
	for _, r := range records {
		err := k.checkEdits(r.Edits)
		if r.Checkpoint != nil {
			err = cmp.Or(err, k.checkEdits(r.Checkpoint.Edits))
		}
		if r.Spawn != nil {
			err = cmp.Or(err, checkName(r.Name), r.Spawn.validate())
		}
		if err != nil {
			return fmt.Errorf("actor %q: %w", r.Name, err)
		}
	}
	return nil
}

func (k *Kept) checkEdits(e *edits) error {
	if e == nil {
		return nil
	}
	return cmp.Or(cmp.Or(e.Pose, &pose{}).validate(), k.checkSet(e.Components))
}

func checkCells(state *snapshot, level *components.Level) error {
	inFlight := map[components.Package]bool{}
	for _, f := range state.Flights {
		if inFlight[f.Package] || f.BytesLeft < 0 {
			return fmt.Errorf("a load of cell %v is impossible", f.Cell)
		}
		inFlight[f.Package] = true
	}
	for i, c := range state.Cells {
		if i > 0 && state.Cells[i-1].ID.Compare(c.ID) >= 0 || !c.possible(level) {
			return fmt.Errorf("cell %v is in an impossible state", c.ID)
		}
		for i, p := range [2]PackState{c.Full, c.Proxy} {
			name := components.Package{Cell: c.ID, Proxy: i == 1}
			if inFlight[name] != (p.State == Loading) {
				return fmt.Errorf("cell %v and its load disagree", c.ID)
			}
			delete(inFlight, name)
		}
	}
	if len(inFlight) > 0 {
		return errors.New("it has a load for no cell")
	}
	return nil
}

func (c *savedCell) possible(level *components.Level) bool {
	levels := int32(0)
	if i, ok := level.FindCell(c.ID); ok {
		levels = int32(len(level.Cells[i].ProxyTriangles))
	}
	return validCell(c.ID) && validPresentation(c.Want) && validPresentation(c.Forced) && validPresentation(c.Shown) &&
		c.Full.State <= Failed && c.Proxy.State <= Failed && min(c.Full.Failures, c.Proxy.Failures) >= 0 &&
		(levels > 0 || c.Proxy == PackState{}) &&
		min(c.Level, c.WantLevel) >= 0 && max(c.Level, c.WantLevel) < max(levels, 1) &&
		(c.Shown != components.ShowFull || c.Full.State == Resident) &&
		(c.Shown != components.ShowProxy || c.Proxy.State == Resident)
}
