package scatter

import (
	"cmp"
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
		l, err := s.findLayer(c.Layer)
		if err == nil && l.disc != nil && l.disc.inFlight {
			l.disc.stall = &c.Chunks
		}
		return err
	case components.ForceDraw:
		s.force()
		return nil
	}
	return fmt.Errorf("%T is no command for hex layers", command)
}

func (s *Layers) force() {
	for _, d := range s.discs {
		d.forced, s.quiet = true, false
	}
}

func (s *Layers) findLayer(name string) (*layer, error) {
	if at := slices.IndexFunc(s.layers, func(l *layer) bool { return l.Name == name }); at >= 0 {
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
	if err = cmp.Or(err, checkTiles(tile)); err != nil {
		return err
	}
	if floor != nil && !l.OnFloors() {
		return fmt.Errorf("layer %q is not on floors; leave out the floor", name)
	}
	s.remove(l, tile, floor)
	return nil
}

func (s *Layers) removeAt(at geom.Vec2) error {
	if !(max(math.Abs(at.X), math.Abs(at.Y)) <= components.MaxCoordinate) {
		return fmt.Errorf("the point (%v, %v) is too far out; keep it within %.0f m of the origin", at.X, at.Y, components.MaxCoordinate)
	}
	for _, l := range s.layers {
		s.remove(l, l.Grid().TileAt(at), nil)
	}
	return nil
}

// remove records a tile as gone, whether or not it is in range. One that would
// be empty even with no bans has nothing to remove, and leaves no record.
func (s *Layers) remove(l *layer, tile hexa.Tile, floor *int32) {
	if l.disc == nil {
		return
	}
	at, spot := l.disc.grid.Locate(tile)
	if l.OnFloors() {
		s.removeOnFloors(l, at, spot, floor)
		return
	}
	var only hexa.SpotSet
	only.Add(spot)
	if s.passes.evaluate(at, []*layer{l}, &only, nil)[0].Placed.Empty() {
		return
	}
	l.removed.add(l.Grid(), tile)
	if c := l.disc.byPlace[at]; c != nil {
		s.placer.cut(c, l, &only)
	}
}

// ResetRegion brings back the removed tiles of the layers in a region. Those in
// range return at once; the others are pending until a pawn comes near.
func (s *Layers) ResetRegion(region string) (respawned, pending int) {
	for _, l := range s.layers {
		if l.removed.count == 0 || !slices.Contains(l.Regions, region) {
			continue
		}
		removed, inRange := l.removed, 0
		l.removed = tileSet{}
		if l.disc != nil {
			inRange = s.respawn(l, removed)
		}
		respawned, pending = respawned+inRange, pending+removed.count-inRange
	}
	return respawned, pending
}

// respawn evaluates and places, at once, the removed tiles that are in range.
func (s *Layers) respawn(l *layer, removed tileSet) (inRange int) {
	for _, c := range l.disc.chunks {
		if l.OnFloors() {
			inRange += s.respawnOnFloors(c, l, &removed)
		} else if tiles := removed.byChunk[c.at]; tiles != nil {
			covered := tiles.And(c.covered)
			inRange += covered.Count()
			job := &s.passes.evaluate(c.at, []*layer{l}, &covered, nil)[0]
			placed, ghosts := s.passes.admit(c, l, &job.Placed)
			s.placer.add(c, l, &job.Result, &placed, &ghosts)
		}
	}
	return inRange
}
