package partition

import (
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
)

// The kinds of warning, besides those of kindWarnings.
const (
	TooLarge             = "too-large"
	Replicated           = "replicated"
	NotStreamSafe        = "not-stream-safe"
	CrowdedCell          = "cell-too-many-actors"
	ProxyFailed          = "HLOD-generation-failed"
	AttachedAcrossCells  = "attached-across-cells"
	UnknownDependency    = "unknown-dependency"
	PersistentDependency = "persistent-dependency"
	EmptyVolume          = "empty-volume"
	Centimetres          = "looks-like-centimetres"
	TooFlat              = "too-flat"
	UnreadTexture        = "unread-texture"
)

// crowd is the most actors that a cell holds without a warning.
const crowd = 5000

const staysPersistent = ", so it stays persistent; set stream: true or exclude: true to decide"

var kindWarnings = map[components.Kind]struct{ kind, message string }{
	components.Dynamic:  {"dynamic-mobility", "may move" + staysPersistent},
	components.Physics:  {"physics", "is moved by physics" + staysPersistent},
	components.Gameplay: {"blueprint-tick", "runs gameplay and has no reset policy" + staysPersistent},
	components.Light:    {"light", "may light other cells" + staysPersistent},
	components.Audio:    {"audio", "may be heard from other cells" + staysPersistent},
	components.Nav:      {"nav", "guides paths between cells" + staysPersistent},
}

func (c *cutter) warn(kind string, a *level.Actor, message string) {
	c.Warnings = append(c.Warnings, components.Warning{Kind: kind, Actor: a.Name, Message: message})
}

func (c *cutter) warnLarge(a *level.Actor, outcome string) {
	c.warn(TooLarge, a, fmt.Sprintf("is %s, larger than a cell: %s", dimensions(a.Bounds), outcome))
}

func (c *cutter) warnOfLevel(kind, format string, values ...any) {
	c.Warnings = append(c.Warnings, components.Warning{Kind: kind, Message: fmt.Sprintf(format, values...)})
}

func dimensions(box geom.Box) string {
	size := box.Size()
	return fmt.Sprintf("%.5g × %.5g × %.5g m", size.X, size.Y, size.Z)
}

// review warns of cells, and of the level as a whole.
func (c *cutter) review() {
	for i := range c.Level.Cells {
		cell := &c.Level.Cells[i]
		if len(cell.Actors) > crowd {
			c.warnOfLevel(CrowdedCell, "cell %s has %d actors, and more than %d may hitch as they load; lower partition.cell_height, or set partition.cell_width",
				cell.ID, len(cell.Actors), crowd)
		}
		if c.Hashes[i].Proxy == 0 && !c.isUnseen(i) {
			c.Warnings = append(c.Warnings, noProxy(cell.ID, "it holds no static mesh without a reset policy or data layer"))
		}
	}
	c.reviewTextures()
	switch bounds := c.Level.Bounds; {
	case bounds.Empty():
	case c.settings.Volume != nil && !c.settings.Volume.Overlaps(bounds):
		c.warnOfLevel(EmptyVolume, "partition.volume misses the level, so nothing streams; the level spans %v to %v, with Z up", bounds.Min, bounds.Max)
	case c.looksLikeCentimetres():
		c.warnOfLevel(Centimetres, "the level is %s, and even its details are metres long; if it is in centimetres, set level.scale to 0.01", dimensions(bounds))
	case c.isTooFlat():
		c.warnOfLevel(TooFlat, "the level is %s, too flat for slices of %g m to stream; set partition.cell_width (try %.0f), or level.up if it lies on its side",
			dimensions(bounds), c.grid.Height, max(4, max(bounds.Size().X, bounds.Size().Y)/16))
	}
}

// isUnseen holds for a cell of nothing but collision, meshes that are not drawn and animated actors, which needs no proxy.
func (c *cutter) isUnseen(cell int) bool {
	return !slices.ContainsFunc(c.Geometry.Cells[cell], func(part components.Part) bool {
		a := &c.actors[part.Actor]
		return (part.Mesh != nil || !a.Substantial() && a.Undrawn() == nil) && !c.isAnimated(part.Actor)
	})
}

// isTooFlat holds where the whole level is Full from its middle, and sub-cells would help.
func (c *cutter) isTooFlat() bool {
	const fullBand = 3
	cells, size := c.Level.Cells, c.Level.Bounds.Size()
	if c.grid.Width > 0 || len(cells) == 0 {
		return false
	}
	return cells[len(cells)-1].ID.Z-cells[0].ID.Z < fullBand && max(size.X, size.Y) > max(fullBand*c.grid.Height, size.Z)
}

// looksLikeCentimetres holds for a level of some detail that is huge, and in
// which the usual triangle is bigger than a person.
func (c *cutter) looksLikeCentimetres() bool {
	const huge, person, samples, enough = 500, 3, 1000, 100
	size := c.Level.Bounds.Size()
	if max(size.X, size.Y, size.Z) < huge || c.source.Triangles < enough {
		return false
	}
	var lengths []float64
	stride, next := c.source.Triangles/samples+1, 0
	for i := range c.actors {
		a := &c.actors[i]
		for k := 0; a.Mesh != nil && k < len(a.Mesh.Surfaces); k++ {
			surface := &a.Mesh.Surfaces[k]
			for ; next < len(surface.Indices)/3; next += stride {
				t := a.Transform.Triangle(surface.Triangle(next))
				lengths = append(lengths, min(t[0].Sub(t[1]).Length(), t[1].Sub(t[2]).Length(), t[2].Sub(t[0]).Length()))
			}
			next -= len(surface.Indices) / 3
		}
	}
	slices.Sort(lengths)
	return len(lengths) > 0 && lengths[len(lengths)/2] > person
}
