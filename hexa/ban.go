package hexa

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// Ban is an area that holds only ghosts: a circle, a polygon, or a path with a width.
type Ban struct {
	Name    string      `json:"name"`
	Center  geom.Vec2   `json:"center,omitzero"`
	Radius  float64     `json:"radius,omitzero"`
	Polygon []geom.Vec2 `json:"polygon,omitempty"`
	Path    []geom.Vec2 `json:"path,omitempty"`
	Width   float64     `json:"width,omitzero"`
	// Layers names those that it bans. With none it bans all.
	Layers []string `json:"layers,omitempty"`
	// Margin is the metres by which it reaches past its shape.
	Margin float64 `json:"margin,omitzero"`
}

// AppliesTo reports whether the ban holds for a layer.
func (b *Ban) AppliesTo(layer string) bool {
	return len(b.Layers) == 0 || slices.Contains(b.Layers, layer)
}

// Validate reports a ban that is not exactly one sound shape, as a *RuleError.
func (b *Ban) Validate() error {
	if len(b.Layers) > MaxLayers {
		return refuse("layers", "has %d entries; the limit is %d", len(b.Layers), MaxLayers)
	}
	return cmp.Or(b.validateShape(), checkNumber("margin", b.Margin, 0, MaxCoordinate))
}

func (b *Ban) validateShape() error {
	circle, polygon, path := b.Radius != 0 || b.Center != geom.Vec2{}, len(b.Polygon) > 0, len(b.Path) > 0
	switch {
	case b.Name == "":
		return refuse("name", "is empty; give the ban a name")
	case polygon && (circle || path):
		return refuse("polygon", "comes with another shape; keep one of center and radius, polygon, or path and width")
	case path && circle:
		return refuse("path", "comes with a circle; keep one of center and radius, polygon, or path and width")
	case !path && b.Width != 0:
		return refuse("width", "is only for a path; add a path or remove it")
	case polygon:
		return checkOutline("polygon", b.Polygon, 3)
	case path:
		return cmp.Or(checkOutline("path", b.Path, 2), checkLength("width", b.Width))
	}
	return cmp.Or(checkPoints("center", b.Center), checkLength("radius", b.Radius))
}

func checkOutline(key string, points []geom.Vec2, least int) error {
	if len(points) < least || len(points) > MaxBanPoints {
		return refuse(key, "has %d points; give it from %d to %d", len(points), least, MaxBanPoints)
	}
	return checkPoints(key, points...)
}
