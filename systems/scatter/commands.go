package scatter

import (
	"fmt"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/text"
)

// Do applies a command for hex layers. After an error nothing has changed.
func (s *Layers) Do(command components.Command) error {
	switch c := command.(type) {
	case components.AddBan:
		return s.addBan(c.Ban)
	case components.LiftBan:
		return s.liftBan(c.Name)
	case components.RemoveTile:
		return s.removeNamed(c.Layer, c.Tile, nil)
	case components.RemoveFloorTile:
		return s.removeNamed(c.Layer, c.Tile, &c.Floor)
	case components.RemoveTilesAt:
		return s.removeAt(c.At)
	case components.StallPass:
		return s.stallPass(c)
	case components.ForceDraw:
		s.forcePasses()
		return nil
	}
	return fmt.Errorf("%T is no command for hex layers", command)
}

func (s *Layers) forcePasses() {
	for _, g := range s.groups {
		g.forced = true
	}
	s.idle = false
}

func (s *Layers) stallPass(c components.StallPass) error {
	l, err := s.findLayer(c.Layer)
	if err != nil {
		return err
	}
	if l.group != nil && l.group.inFlight {
		l.group.pass.stall = &c.Chunks
	}
	return nil
}

func (s *Layers) findLayer(name string) (*layer, error) {
	at := slices.IndexFunc(s.layers, func(l *layer) bool { return l.Name == name })
	if at >= 0 {
		return s.layers[at], nil
	}
	var names []string
	for _, l := range s.layers {
		names = append(names, l.Name)
	}
	return nil, fmt.Errorf("there is no layer %q%s", name, text.Suggest(name, names))
}

func checkTiles(tiles ...hexa.Tile) error {
	for _, t := range tiles {
		if max(t.Q, t.R) > hexa.MaxTile || min(t.Q, t.R) < -hexa.MaxTile {
			return fmt.Errorf("tile (%d, %d) is too far out; keep q and r within ±%d", t.Q, t.R, hexa.MaxTile)
		}
	}
	return nil
}

func (s *Layers) removeNamed(name string, tile hexa.Tile, floor *int32) error {
	l, err := s.findLayer(name)
	if err != nil {
		return err
	}
	if err := checkTiles(tile); err != nil {
		return err
	}
	if floor != nil && !l.OnFloors() {
		return fmt.Errorf("layer %q is not on floors; leave out the floor", name)
	}
	s.removeTile(l, tile, floor)
	return nil
}

func (s *Layers) removeAt(at geom.Vec2) error {
	if !(max(math.Abs(at.X), math.Abs(at.Y)) <= components.MaxCoordinate) {
		return fmt.Errorf("the point (%v, %v) is too far out; keep it within %.0f m of the origin",
			at.X, at.Y, components.MaxCoordinate)
	}
	for _, l := range s.layers {
		s.removeTile(l, l.Grid().TileAt(at), nil)
	}
	return nil
}
