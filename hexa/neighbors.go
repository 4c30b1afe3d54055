package hexa

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/geom"
)

// SpacingRounds is how many rounds decide which tiles a layer's spacing keeps. So a
// tile depends on no candidate that is more than 2 × SpacingRounds − 1 spacings away.
const SpacingRounds = 4

// Avoid keeps a layer's pivots at least Distance metres from those of another.
type Avoid struct {
	Layer    string  `json:"layer"`
	Distance float64 `json:"distance"`
}

// Near keeps a layer to where the nearest pivot of another layer, or else a ban, is within Distance.
type Near struct {
	Layer    string `json:"layer,omitzero"`
	Ban      string `json:"ban,omitzero"`
	Distance Range  `json:"distance"`
}

// Neighbor is the tile or the ban for which spacing, avoid or near refused a tile.
type Neighbor struct {
	Layer    string     `json:"layer,omitzero"`
	Tile     *Tile      `json:"tile,omitzero"`
	Floor    *int32     `json:"floor,omitzero"`
	At       *geom.Vec2 `json:"at,omitzero"`
	Ban      string     `json:"ban,omitzero"`
	Distance float64    `json:"distance"`
	// Empty says that spacing keeps room for the tile, though no mesh stands on it.
	Empty bool `json:"empty,omitzero"`
}

func (l *Layer) validateNeighbors() error {
	if err := checkNumber("spacing", l.Spacing, 0, MaxCoordinate); err != nil {
		return err
	}
	if l.Spacing > MaxSpacing*l.TileSize {
		return refuse("spacing", "is %v, over %d times the tile_size of %v, so each tile would have thousands of rivals; raise tile_size to about %.3g, a quarter of the spacing",
			l.Spacing, MaxSpacing, l.TileSize, min(l.Spacing/4, MaxTileSize))
	}
	if len(l.Avoid) > MaxLayers {
		return refuse("avoid", "has %d entries; the limit is %d", len(l.Avoid), MaxLayers)
	}
	for i, avoid := range l.Avoid {
		if err := checkLength(fmt.Sprintf("avoid[%d].distance", i), avoid.Distance); err != nil {
			return err
		}
	}
	switch near := l.Near; {
	case near == nil:
		return nil
	case (near.Layer == "") == (near.Ban == ""):
		return refuse("near", "needs exactly one of layer and ban; give it one, such as {layer: trees, distance: [1, 4]}")
	case near.Distance == Range{} && near.Ban == "":
		return refuse("near.distance", "is [0, 0], which no tile can meet; give the least and the most metres, such as [1, 4]")
	}
	return checkRange("near.distance", &l.Near.Distance, 0, MaxCoordinate)
}

// link is a rule by which a layer looks at another.
type link struct {
	key, layer string
	distance   float64
}

func (l *Layer) links() (links []link) {
	for i, avoid := range l.Avoid {
		links = append(links, link{fmt.Sprintf("avoid[%d]", i), avoid.Layer, avoid.Distance})
	}
	if l.Near != nil && l.Near.Layer != "" {
		links = append(links, link{"near", l.Near.Layer, l.Near.Distance[1]})
	}
	return links
}

// ValidateLinks reports, as a *RuleError, an avoid or a near that names nothing, closes
// a cycle, or makes one chunk depend on too many tiles. Each layer must be valid by itself.
func ValidateLinks(layers []Layer, bans []Ban) error {
	w := linkWalk{layers: layers, known: map[int]horizon{}}
	for i := range layers {
		if near := layers[i].Near; near != nil && near.Ban != "" && !slices.ContainsFunc(bans, func(b Ban) bool { return b.Name == near.Ban }) {
			return refuse(fmt.Sprintf("layers[%d].near.ban", i), "is %q; add it to bans", near.Ban)
		}
		if _, err := w.visit(i); err != nil {
			return err
		}
	}
	return nil
}

// horizon is how many metres round itself a tile may look, and the smallest tiles that it may find there.
type horizon struct{ reach, finest float64 }

type linkWalk struct {
	layers []Layer
	known  map[int]horizon
	path   []string
}

func (w *linkWalk) visit(index int) (horizon, error) {
	if h, ok := w.known[index]; ok {
		return h, nil
	}
	l := &w.layers[index]
	own := float64((2*SpacingRounds - 1) * l.Spacing)
	h := horizon{own, l.TileSize}
	w.path = append(w.path, l.Name)
	for _, link := range l.links() {
		key := fmt.Sprintf("layers[%d].%s", index, link.key)
		other, err := w.follow(key, link.layer)
		if err != nil {
			return h, err
		}
		h = horizon{max(h.reach, own+link.distance+other.reach), min(h.finest, other.finest)}
		if across := (float64(RowSpots*l.TileSize) + float64(2*h.reach)) / h.finest; across > MaxHorizon {
			return h, refuse(key, "makes one chunk depend on ground that is %.0f tiles of %v m across, and the limit is %d; shorten the distance or the spacings, or bring the tile_size of %q and %q closer",
				across, h.finest, MaxHorizon, l.Name, link.layer)
		}
	}
	w.path, w.known[index] = w.path[:len(w.path)-1], h
	return h, nil
}

func (w *linkWalk) follow(key, name string) (horizon, error) {
	index := slices.IndexFunc(w.layers, func(l Layer) bool { return l.Name == name })
	switch start := slices.Index(w.path, name); {
	case index < 0:
		return horizon{}, refuse(key+".layer", "is %q; add it to layers", name)
	case start >= 0:
		fix := map[bool]string{true: "use spacing to keep a layer's own tiles apart"}[start == len(w.path)-1]
		return horizon{}, refuse(key+".layer", "closes a cycle of layers, %s → %s; %s",
			strings.Join(w.path[start:], " → "), name, cmp.Or(fix, "remove one of those rules, so that one layer is placed first"))
	}
	return w.visit(index)
}
