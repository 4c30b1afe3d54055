package scatter

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/filter"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/text"
)

// ban is one that is in force.
type ban struct {
	hexa.Ban
	bounds hexa.Rect
	hash   uint64
}

func validateBans(bans []hexa.Ban) error { return (&hexa.Field{Bans: bans}).Validate() }

func cloneBan(b hexa.Ban) hexa.Ban {
	b.Polygon = slices.Clone(b.Polygon)
	b.Path = slices.Clone(b.Path)
	b.Layers = slices.Clone(b.Layers)
	return b
}

func hashBan(b *hexa.Ban) uint64 {
	hash := draw.Key(draw.Name(b.Name), uint64(len(b.Polygon)))
	for _, p := range slices.Concat(b.Polygon, b.Path, []geom.Vec2{b.Center, {X: b.Radius, Y: b.Width}}) {
		// Adding zero turns -0, which a save may not keep, into 0.
		hash = draw.Key(hash, math.Float64bits(p.X+0), math.Float64bits(p.Y+0))
	}
	if b.Margin != 0 {
		hash = draw.Key(hash, math.Float64bits(b.Margin))
	}
	for _, layer := range b.Layers {
		hash = draw.Key(hash, draw.Name(layer))
	}
	return hash
}

// banList is the bans in force.
type banList struct {
	all  []ban // Sorted by name.
	near []filter.BoundedBan
}

func (l *banList) find(name string) (at int, found bool) {
	return slices.BinarySearchFunc(l.all, name, func(b ban, name string) int { return strings.Compare(b.Name, name) })
}

// touching returns a list that lasts until the next call.
func (l *banList) touching(area hexa.Rect) []filter.BoundedBan {
	l.near = l.near[:0]
	for i := range l.all {
		if l.all[i].bounds.Touches(area) {
			l.near = append(l.near, filter.BoundedBan{Ban: &l.all[i].Ban, Bounds: l.all[i].bounds})
		}
	}
	return l.near
}

// putBan adds or replaces a ban.
func (s *Layers) putBan(b hexa.Ban) {
	s.dropBan(b.Name)
	at, _ := s.bans.find(b.Name)
	s.bans.all = slices.Insert(s.bans.all, at, ban{cloneBan(b), filter.BanBounds(&b), hashBan(&b)})
	s.markStale(s.bans.all[at].bounds)
}

func (s *Layers) dropBan(name string) (found bool) {
	at, found := s.bans.find(name)
	if found {
		s.markStale(s.bans.all[at].bounds)
		s.bans.all = slices.Delete(s.bans.all, at, at+1)
	}
	return found
}

// markStale has the next pass of every group look again at the tiles whose meshes could be in an area.
func (s *Layers) markStale(area hexa.Rect) {
	for _, g := range s.groups {
		g.markStale(area)
	}
}

func (s *Layers) addBan(b hexa.Ban) error {
	if !utf8.ValidString(b.Name) {
		return fmt.Errorf("ban %q has a name that is not UTF-8, which a save could not keep; rename it", b.Name)
	}
	if err := b.Validate(); err != nil {
		return fmt.Errorf("ban %q: %w", b.Name, err)
	}
	for _, name := range b.Layers {
		if _, err := s.findLayer(name); err != nil {
			return fmt.Errorf("ban %q: %w", b.Name, err)
		}
	}
	if _, found := s.bans.find(b.Name); !found && len(s.bans.all) >= hexa.MaxBans {
		return fmt.Errorf("ban %q is past the limit of %d bans; lift one first", b.Name, hexa.MaxBans)
	}
	s.putBan(b)
	s.forcePasses()
	s.placer.emit(components.Event{Kind: components.BanAdded, Name: b.Name})
	s.solidsChanged()
	return nil
}

func (s *Layers) liftBan(name string) error {
	if !s.dropBan(name) {
		var names []string
		for i := range s.bans.all {
			names = append(names, s.bans.all[i].Name)
		}
		return fmt.Errorf("there is no ban %q%s", name, text.Suggest(name, names))
	}
	s.forcePasses()
	s.placer.emit(components.Event{Kind: components.BanLifted, Name: name})
	s.solidsChanged()
	return nil
}

// Bans returns a copy of the bans in force, sorted by name.
func (s *Layers) Bans() []hexa.Ban {
	bans := make([]hexa.Ban, len(s.bans.all))
	for i := range s.bans.all {
		bans[i] = cloneBan(s.bans.all[i].Ban)
	}
	return bans
}
