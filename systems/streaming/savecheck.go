package streaming

import (
	"errors"
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/check"
)

// CheckWants refuses wants that no kernel could have saved.
func (s *Saved) CheckWants() error {
	for i, want := range s.Wants {
		if i == maxWants || i > 0 && s.Wants[i-1].Name >= want.Name {
			return fmt.Errorf("want %q is out of order, or one too many", want.Name)
		}
		if err := checkWant(want); err != nil {
			return err
		}
	}
	return nil
}

// CheckCells refuses cells and loads that no kernel could have saved in a level.
func (s *Saved) CheckCells(level *components.Level) error {
	loading := map[components.Package]bool{}
	for _, l := range s.Loads {
		if loading[l.Package] || l.BytesLeft < 0 {
			return fmt.Errorf("a load of cell %v is impossible", l.Cell)
		}
		loading[l.Package] = true
	}
	for i, c := range s.Cells {
		inOrder := i == 0 || s.Cells[i-1].ID.Compare(c.ID) < 0
		if !inOrder || !c.possible(level) {
			return fmt.Errorf("cell %v is in an impossible state", c.ID)
		}
		full, proxy := components.Package{Cell: c.ID}, components.Package{Cell: c.ID, Proxy: true}
		if loading[full] != (c.Full.State == components.PackageLoading) || loading[proxy] != (c.Proxy.State == components.PackageLoading) {
			return fmt.Errorf("cell %v and its load disagree", c.ID)
		}
		delete(loading, full)
		delete(loading, proxy)
	}
	if len(loading) > 0 {
		return errors.New("it has a load for no cell")
	}
	return nil
}

func (c *savedCell) possible(level *components.Level) bool {
	var levels int32
	if i, ok := level.FindCell(c.ID); ok {
		levels = int32(len(level.Cells[i].ProxyTriangles))
	}
	switch {
	case !check.IsCell(c.ID), !c.Want.Valid(), !c.Forced.Valid(), !c.Shown.Valid():
	case max(c.Full.State, c.Proxy.State) > components.PackageFailed, min(c.Full.Failures, c.Proxy.Failures) < 0:
	case levels == 0 && c.Proxy != components.PackageState{}:
	case min(c.Level, c.WantLevel) < 0, max(c.Level, c.WantLevel) >= max(levels, 1):
	case c.Shown == components.ShowFull && c.Full.State != components.PackageResident:
	case c.Shown == components.ShowProxy && c.Proxy.State != components.PackageResident:
	default:
		return true
	}
	return false
}
