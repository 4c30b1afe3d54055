package worldgen

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/role"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Analysis sums up a level and its cells. As JSON it is what staffa analyze prints.
type Analysis struct {
	// Instances and Triangles are the source's, before any split or rule.
	Instances int       `json:"instances"`
	Triangles int       `json:"triangles"`
	Bounds    *geom.Box `json:"bounds"` // Of the source's mesh instances; nil with no triangles.
	Actors    int       `json:"actors"`
	Managed   int       `json:"managed"` // Actors with a reset policy.
	// Visible and Solid count the actors that have a look, and those that have collision.
	Visible int `json:"visible"`
	Solid   int `json:"solid"`
	// Recognised counts the nodes that the files mark, by how: "hidden", "collider", "lod" and so on.
	Recognised map[string]int `json:"recognised"`
	// Advice names a setting that the level probably wants, if there is one.
	Advice string `json:"advice,omitempty"`
	components.Grid
	Cells      []CellAnalysis       `json:"cells"`
	Persistent Weight               `json:"persistent"`
	Warnings   []components.Warning `json:"warnings"`
}

// CellAnalysis is a cell with content.
type CellAnalysis struct {
	ID components.CellID `json:"id"`
	Weight
}

// Weight is how much a cell, or the persistent rest, holds.
type Weight struct {
	Actors    int   `json:"actors"`
	Triangles int   `json:"triangles"`
	Bytes     int64 `json:"bytes"` // With nothing else resident.
}

// Analyze sums up the world's level.
func (w *World) Analyze() Analysis {
	l := w.Level
	weigh := func(cell *components.CellInfo) Weight {
		return Weight{len(cell.Actors), cell.Triangles, l.CellBytes(cell)}
	}
	a := Analysis{
		Instances: w.Instances, Triangles: w.Triangles, Actors: len(l.Actors), Grid: l.Grid,
		Cells: make([]CellAnalysis, len(l.Cells)), Persistent: weigh(&l.Persistent), Warnings: append([]components.Warning{}, w.Warnings...),
	}
	bounds := l.Bounds
	a.Recognised = map[string]int{}
	if w.content != nil {
		maps.Copy(a.Recognised, w.content.recognised)
		bounds = *cmp.Or(w.content.sourceBounds, &bounds)
	}
	if !bounds.Empty() {
		a.Bounds = &bounds
	}
	for i := range l.Cells {
		a.Cells[i] = CellAnalysis{l.Cells[i].ID, weigh(&l.Cells[i])}
	}
	for i := range l.Actors {
		if l.Actors[i].Traits.Policy != "" {
			a.Managed++
		}
		if !l.Actors[i].NoLook {
			a.Visible++
		}
		if !l.Actors[i].NoCollision {
			a.Solid++
		}
	}
	if w.Config.Level.Collision != worldfile.CollisionMarked {
		a.Advice = a.collisionAdvice()
	}
	return a
}

// collisionAdvice is for a level that marks a quarter or more of its collision, but not all.
// Its engine probably lets a player through the rest.
func (a Analysis) collisionAdvice() string {
	marked := 0
	for _, sign := range []role.Sign{role.GodotCollision, role.UnrealCollision, role.Collider} {
		marked += a.Recognised[string(sign)]
	}
	if marked >= a.Solid || 4*marked < a.Solid {
		return ""
	}
	return "the level marks its collision, and unmarked meshes are solid too; " +
		"if they are not in your game, set level.collision: marked"
}

// String gives a few lines for people, with no final newline. It only counts the warnings.
func (a Analysis) String() string {
	var lines []string
	add := func(label, format string, values ...any) {
		lines = append(lines, fmt.Sprintf("%-12s", label)+fmt.Sprintf(format, values...))
	}
	add("level", "%s, %s", text.Count(a.Instances, "mesh instance"), text.Count(a.Triangles, "triangle"))
	add("actors", "%s, %s with a reset policy", humanize.Comma(int64(a.Actors)), humanize.Comma(int64(a.Managed)))
	if len(a.Recognised) > 0 {
		var signs []string
		for _, sign := range slices.Sorted(maps.Keys(a.Recognised)) {
			signs = append(signs, humanize.Comma(int64(a.Recognised[sign]))+" "+sign)
		}
		add("recognised", "%s; %s visible, %s solid", strings.Join(signs, ", "), text.Count(a.Visible, "actor"), humanize.Comma(int64(a.Solid)))
	}
	if a.Advice != "" {
		add("advice", "%s", a.Advice)
	}
	if b := a.Bounds; b != nil {
		add("bounds", "x %s, y %s, z %s m", span(b.Min.X, b.Max.X), span(b.Min.Y, b.Max.Y), span(b.Min.Z, b.Max.Z))
	}
	shape := fmt.Sprintf("%g m high", a.Height)
	if a.Width > 0 {
		shape += fmt.Sprintf(" and %g m wide", a.Width)
	}
	add("cells", "%s, %s", humanize.Comma(int64(len(a.Cells))), shape)
	if len(a.Cells) > 0 {
		largest := slices.MaxFunc(a.Cells, func(x, y CellAnalysis) int { return cmp.Compare(x.Bytes, y.Bytes) })
		add("largest", "cell %s: %s", largest.ID, largest.describe())
	}
	add("persistent", "%s", a.Persistent.describe())
	add("warnings", "%s", humanize.Comma(int64(len(a.Warnings))))
	return strings.Join(lines, "\n")
}

func (w Weight) describe() string {
	return fmt.Sprintf("%s, %s, %s", text.Count(w.Actors, "actor"), text.Count(w.Triangles, "triangle"), humanize.Bytes(uint64(w.Bytes)))
}

func span(low, high float64) string {
	return strings.ReplaceAll(fmt.Sprintf("%.1f to %.1f", low, high), "-0.0", "0.0")
}
