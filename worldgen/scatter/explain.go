package scatter

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen"
)

// Explanation is what each layer made of the tile under a point.
type Explanation struct {
	At     geom.Vec2          `json:"at"`
	Biome  float64            `json:"biome"`  // At the point itself; a layer goes by that at its tile's centre.
	Ground *float64           `json:"ground"` // The height at the point; nil where there is no ground.
	Layers []LayerExplanation `json:"layers"` // A layer on floors comes once for each floor, from the lowest.
}

// LayerExplanation is one layer's tile, its values, and the rules that refuse it.
type LayerExplanation struct {
	Name string `json:"name"`
	hexa.Explanation
	Why string `json:"why"` // The outcome in words, with the first rule that refuses it.
	// Rules are all those that refuse it.
	Rules []Rule `json:"refusals,omitempty"`
}

// Rule is one that refuses a tile: its name, as in rejected_by, and its reason in words.
type Rule struct {
	Name string `json:"rule"`
	Why  string `json:"why"`
}

// MarshalJSON gives the name of a game's filter as rejected_by, as a built-in one's is.
func (l LayerExplanation) MarshalJSON() ([]byte, error) {
	type fields LayerExplanation
	if l.Filter == "" {
		return json.Marshal(fields(l))
	}
	return json.Marshal(struct {
		fields
		RejectedBy string `json:"rejected_by"`
	}{fields(l), l.Filter})
}

// Explain evaluates the tile under a point in every layer, with the bans of the world's Field.
func Explain(w *worldgen.World, at geom.Vec2) (*Explanation, error) {
	return ExplainUnder(w, at, cmp.Or(w.Field, &hexa.Field{}).Bans)
}

// ExplainUnder is [Explain] for a running kernel, which has some bans in force. As there, avoid and near still go by the world's own.
func ExplainUnder(w *worldgen.World, at geom.Vec2, bans []hexa.Ban) (*Explanation, error) {
	if !inReach(at) {
		return nil, fmt.Errorf("the point %.10g,%.10g is past the limit; keep it within %s m of the origin", at.X, at.Y, reach)
	}
	e := &Explanation{At: at, Ground: new(0.0)}
	if w.Field == nil {
		return e, nil
	}
	pipe, err := pipeline.New(w.Field)
	if err != nil {
		return nil, err
	}
	pipe.Live(bans)
	if w.Field.Biome != nil {
		e.Biome = sample(w.Field.Biome.Values, at)
	}
	if w.Field.Ground != nil {
		*e.Ground = sample(w.Field.Ground.Heights, at)
		if math.IsNaN(*e.Ground) {
			e.Ground = nil
		}
	}
	for i := range w.Field.Layers {
		layer := &w.Field.Layers[i]
		for _, tile := range pipe.Explain(i, layer.Grid().TileAt(at)) {
			e.Layers = append(e.Layers, explainTile(w.Field, layer, tile))
		}
	}
	return e, nil
}

// KeepNearest leaves, of each layer on floors, only the floor that is nearest to a height.
func (e *Explanation) KeepNearest(z float64) {
	off := func(l LayerExplanation) float64 { return math.Abs(float64(*l.Floor) - float64(100*z)) }
	kept := e.Layers[:0]
	for _, l := range e.Layers {
		if last := len(kept) - 1; last < 0 || kept[last].Name != l.Name {
			kept = append(kept, l)
		} else if off(l) < off(kept[last]) {
			kept[last] = l
		}
	}
	e.Layers = kept
}

func sample(values func(xs, ys, out []float64), at geom.Vec2) float64 {
	out := []float64{0}
	values([]float64{at.X}, []float64{at.Y}, out)
	return out[0]
}

func explainTile(field *hexa.Field, layer *hexa.Layer, e hexa.Explanation) LayerExplanation {
	l := LayerExplanation{Name: layer.Name, Explanation: e}
	if e.Placed {
		l.Why = whatIsPlaced(&e)
		return l
	}
	for _, refusal := range e.Refusals {
		name := cmp.Or(refusal.Filter, refusal.Reason.String())
		l.Rules = append(l.Rules, Rule{name, why(field, layer, &e, refusal)})
	}
	l.Why = l.Rules[0].Why
	return l
}

func whatIsPlaced(e *hexa.Explanation) string {
	what := e.Mesh
	if e.Ghost {
		what = fmt.Sprintf("a ghost of %s, inside %s,", e.Mesh, strings.Join(e.Bans, " and "))
	}
	return fmt.Sprintf("%s at x = %.2f, y = %.2f, z = %.2f", what, e.Position.X, e.Position.Y, e.Position.Z)
}

func why(field *hexa.Field, layer *hexa.Layer, e *hexa.Explanation, refusal hexa.Refusal) string {
	switch refusal.Reason {
	case hexa.Disabled:
		return "the layer has enabled: false"
	case hexa.WrongBiome:
		return outside(e.Biome, "", &layer.Biome)
	case hexa.NoMesh:
		return fmt.Sprintf("the draw %.4f is in no mesh's range", e.Draw)
	case hexa.Banned:
		return "it is inside " + strings.Join(e.Bans, " and ")
	case hexa.NoHeadroom:
		if *e.Headroom == 0 {
			return "it is inside a solid"
		}
		return fmt.Sprintf("the level is %.2f m overhead, and the layer wants %g m", *e.Headroom, layer.Headroom)
	case hexa.NoGround:
		if e.Mesh == "" {
			return "there is no floor under it that the layer may stand on"
		}
		return whyNoGround(&field.Meshes[field.MeshIndex(e.Mesh)])
	case hexa.WrongAltitude:
		return outside(*e.Altitude, " m", layer.Altitude)
	case hexa.WrongSlope:
		return outside(*e.Slope, "°", layer.Slope)
	case hexa.WrongRoom:
		return whyNotRoom(layer.Room, e)
	case hexa.Avoided, hexa.NotNear, hexa.Crowded:
		return whyNotHere(layer, refusal)
	case hexa.Thinned:
		return fmt.Sprintf("density, clump and falloff keep %.3g%% of the tiles here", 100**e.Density)
	case hexa.Masked:
		if !field.Masks[layer.Name].Bounds().Contains(*e.At) {
			return "it is outside the mask"
		}
		return fmt.Sprintf("the mask keeps %.3g%% of the tiles here", 100**e.Mask)
	case hexa.Filtered:
		return "this filter of the game's does not keep it"
	default:
		return "the tile was removed"
	}
}

func whyNotHere(layer *hexa.Layer, refusal hexa.Refusal) string {
	n, found := refusal.Neighbor, "a rival is too near"
	switch {
	case n == nil && refusal.Reason == hexa.NotNear:
		return fmt.Sprintf("no tile of %s is within %g m", layer.Near.Layer, layer.Near.Distance[1])
	case n == nil:
		return found
	case n.Empty:
		return fmt.Sprintf("%g m are kept clear round %s, which is %.2f m away; that tile is empty too, "+
			"but its room is not given to others, so that a ban or thinning moves no mesh",
			layer.Spacing, spellTile(*n.Tile, n.Floor), n.Distance)
	case n.Ban != "":
		found = fmt.Sprintf("the ban %s is %.2f m away", n.Ban, n.Distance)
	default:
		found = fmt.Sprintf("%s of %s, at x = %.2f, y = %.2f, is %.2f m away",
			spellTile(*n.Tile, n.Floor), n.Layer, n.At.X, n.At.Y, n.Distance)
	}
	switch refusal.Reason {
	case hexa.Crowded:
		return fmt.Sprintf("%s, within the spacing of %g m", found, layer.Spacing)
	case hexa.NotNear:
		return fmt.Sprintf("%s, outside %g to %g", found, layer.Near.Distance[0], layer.Near.Distance[1])
	default:
		rule := slices.IndexFunc(layer.Avoid, func(a hexa.Avoid) bool { return a.Layer == n.Layer && a.Distance >= n.Distance })
		return fmt.Sprintf("%s, under %g m", found, layer.Avoid[max(rule, 0)].Distance)
	}
}

func spellTile(t hexa.Tile, floor *int32) string {
	if floor == nil {
		return fmt.Sprintf("tile (%d, %d)", t.Q, t.R)
	}
	return fmt.Sprintf("tile (%d, %d) on floor %d", t.Q, t.R, *floor)
}

func outside(value float64, unit string, r *hexa.Range) string {
	return fmt.Sprintf("%.6g%s is outside %g to %g", value, unit, r[0], r[1])
}

func whyNotRoom(filter *hexa.RoomFilter, e *hexa.Explanation) string {
	if e.Room == "" {
		return "it is outside every room"
	}
	var wants []string
	if len(filter.Types) > 0 {
		wants = append(wants, fmt.Sprintf("types %v", filter.Types))
	}
	if len(filter.Tags) > 0 {
		wants = append(wants, fmt.Sprintf("tags %v", filter.Tags))
	}
	if r := filter.WallDistance; r != nil {
		wants = append(wants, fmt.Sprintf("%g to %g m from a wall", r[0], r[1]))
	}
	return fmt.Sprintf("it is in a %s with tags %v, and the layer wants %s", e.Room, e.Tags, strings.Join(wants, ", "))
}

// String returns a line for the point, and for each layer one for each rule that refuses it and one of values.
func (e *Explanation) String() string {
	ground := "no ground"
	if e.Ground != nil {
		ground = fmt.Sprintf("ground at z = %.2f m", *e.Ground)
	}
	head := fmt.Sprintf("At x = %.10g, y = %.10g: biome %.4f, %s\n", e.At.X, e.At.Y, e.Biome, ground)
	if len(e.Layers) == 0 {
		return head + "The world has no layers.\n"
	}
	var rows []string
	for i := range e.Layers {
		l := &e.Layers[i]
		verdict := "placed"
		if l.RejectedBy != nil {
			verdict = "rejected by " + text.Printable(l.ReasonName())
		}
		rows = append(rows,
			fmt.Sprintf("%s\t%s\t%s: %s", text.Printable(l.Name), spellTile(l.Tile, l.Floor), verdict, text.Printable(l.Why)))
		for _, rule := range l.Rules[min(1, len(l.Rules)):] {
			rows = append(rows, "\t\t"+text.Printable("and by "+rule.Name+": "+rule.Why))
		}
		rows = append(rows, "\t\t"+text.Printable(l.values()))
	}
	return head + alignColumns(rows)
}

func (l *LayerExplanation) values() string {
	out := fmt.Sprintf("biome %.4f, draw %.4f", l.Biome, l.Draw)
	if l.Mesh != "" {
		out += fmt.Sprintf(", mesh %s, scale %.2f, yaw %.0f°", l.Mesh, l.Scale, l.Yaw)
	}
	if l.Stretch != 0 {
		out += fmt.Sprintf(", stretch %.2f", l.Stretch)
	}
	if l.Tint != nil {
		out += fmt.Sprintf(", tint %.2f", *l.Tint)
	}
	if l.Altitude != nil {
		out += fmt.Sprintf(", altitude %.2f m, slope %.1f°", *l.Altitude, *l.Slope)
	}
	if l.Actor != "" {
		out += ", on " + l.Actor
	}
	if l.Density != nil {
		out += fmt.Sprintf(", density %.2f", *l.Density)
	}
	if l.Mask != nil {
		out += fmt.Sprintf(", mask %.2f", *l.Mask)
	}
	if l.WallDistance != nil {
		out += fmt.Sprintf(", %.2f m from a wall", *l.WallDistance)
	}
	return out
}

func whyNoGround(mesh *hexa.Mesh) string {
	const none = "there is no ground under it"
	switch {
	case mesh.AnyDrop || mesh.Ground != hexa.FourPoint && mesh.Ground != hexa.EightPoint:
		return none
	case mesh.MaxDrop == 0:
		return none + ", or it would drop more than its own height, which max_drop overrules"
	}
	return fmt.Sprintf("%s, or it would drop more than its max_drop of %g m", none, mesh.MaxDrop)
}
