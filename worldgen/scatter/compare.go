package scatter

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/internal/export/preview"
)

// Difference says what became of an area's instances between two worlds. A ghost is no instance.
type Difference struct {
	Layers []LayerDifference `json:"layers"` // The new world's, and then those that it lacks.
}

// LayerDifference counts one layer's tiles. Layers are matched by name.
type LayerDifference struct {
	Name    string `json:"name"`
	Same    int64  `json:"same"`
	Added   int64  `json:"added"`
	Removed int64  `json:"removed"`
	// Changed tiles have another mesh, turn, scale, stretch or tint, or have moved by over a millimetre.
	Changed int64 `json:"changed"`
}

// Any reports whether the two worlds differ in the area.
func (d *Difference) Any() bool {
	return slices.ContainsFunc(d.Layers, func(l LayerDifference) bool { return l.Added+l.Removed+l.Changed > 0 })
}

// String returns a table.
func (d *Difference) String() string {
	rows, comma := []string{"LAYER\tSAME\tADDED\tREMOVED\tCHANGED"}, humanize.Comma
	for _, l := range d.Layers {
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s\t%s", text.Printable(l.Name), comma(l.Same), comma(l.Added), comma(l.Removed), comma(l.Changed)))
	}
	return alignColumns(rows)
}

// Comparison is one area of two worlds, ready to compare.
type Comparison struct {
	before, after *Export // Nil for a world with no layers.
	plan          plan    // Of the layers of both.
	names         []string
	area          hexa.Rect
}

// Compare checks an area, and refuses at once one past the limits.
func Compare(before, after *worldgen.World, area hexa.Rect) (c *Comparison, err error) {
	c = &Comparison{area: area}
	var both hexa.Field
	side := func(w *worldgen.World) (*Export, error) {
		if w.Field == nil || len(w.Field.Layers) == 0 {
			return nil, nil
		}
		both.Layers = append(both.Layers, w.Field.Layers...)
		return New(w, Spec{Area: area})
	}
	c.after, err = side(after)
	if err != nil {
		return nil, err
	}
	c.before, err = side(before)
	if err != nil {
		return nil, err
	}
	if len(both.Layers) == 0 {
		return nil, errors.New("neither world has layers; add meshes and layers to its world file")
	}
	for i := range both.Layers {
		if name := both.Layers[i].Name; !slices.Contains(c.names, name) {
			c.names = append(c.names, name)
		}
	}
	c.plan, err = newPlan(&both, Spec{Area: area})
	return c, err
}

// Tiles estimates how many tiles the area has, counting each world's and each layer's apart.
func (c *Comparison) Tiles() int64 { return c.plan.tiles }

// Run compares the worlds, in memory that does not grow with the area.
// Unless picture is nil it gets a PNG of the changes, on the new world's ground.
func (c *Comparison) Run(ctx context.Context, picture io.Writer, o Options) (*Difference, error) {
	var canvas *preview.Canvas
	if picture != nil {
		canvas = preview.NewView(c.ground(), c.area).NewChangeCanvas()
	}
	totals := newChangeTallies(len(c.names))
	newWorker := func() *matcher { return c.newMatcher(canvas != nil) }
	err := produce(ctx, &c.plan, c.plan.share(0, 1), o.Workers, newWorker, func(f *frame) error {
		if err := totals.add(f.counts, o.Progress); err != nil || canvas == nil {
			return err
		}
		return canvas.Paint(f.marks)
	})
	if err != nil {
		return nil, err
	}
	d, drawn := &Difference{}, make([]preview.Count, preview.Changes)
	for i, t := range totals {
		d.Layers = append(d.Layers, LayerDifference{c.names[i], t[preview.Same], t[preview.Added], t[preview.Removed], t[preview.Changed]})
		for change := range drawn {
			drawn[change].Placed += t[change]
		}
	}
	if canvas != nil {
		err = canvas.Encode(ctx, picture, drawn, o.Workers)
	}
	return d, err
}

func (c *Comparison) ground() *hexa.Field {
	if c.after == nil {
		return c.before.world.Field
	}
	return c.after.world.Field
}
