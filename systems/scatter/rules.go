package scatter

import (
	"encoding/json"
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/hexa"
)

// hashRules covers all of the field but what are only functions: its ground, biome and masks, and what its filters do.
// Saves hold it, so its text must not change.
func (s *Layers) hashRules() uint64 {
	f, hasher := s.field, xxh3.New()
	fmt.Fprintln(hasher, f.Seed, spellMeshes(f.Meshes), f.Rooms)
	for i := range f.Bans {
		fmt.Fprintln(hasher, hashBan(&f.Bans[i]))
	}
	if f.Level != nil {
		fmt.Fprintln(hasher, f.Level.Hash, f.Level.LeastUp)
	}
	for _, filter := range f.Filters {
		fmt.Fprintln(hasher, filter.Name, filter.Layers)
	}
	for _, l := range f.Layers {
		fmt.Fprintln(hasher, l.Name, spellChoices(l.Meshes), l.Enabled, l.Grid(), l.Radius, l.Biome,
			l.Rotate, l.Scale, l.Jitter, l.AlignToSlope, l.Altitude, l.Slope, l.Cull, l.Ghosts)
		if l.Room != nil {
			fmt.Fprintln(hasher, l.Room.Types, l.Room.Tags, l.Room.WallDistance)
		}
		fmt.Fprint(hasher, spellLaterRules(l))
	}
	return hasher.Sum64()
}

// spellMeshes leaves out a MaxDrop of zero, so that a save from before that field finds its world unchanged.
func spellMeshes(meshes []hexa.Mesh) []string {
	spelt := make([]string, len(meshes))
	for i, m := range meshes {
		spelt[i] = fmt.Sprintf("{%v %v %v %v}", m.Name, m.Bounds, m.Ground, m.SinkPercent)
		if m.MaxDrop != 0 {
			spelt[i] += fmt.Sprint(m.MaxDrop)
		}
	}
	return spelt
}

func spellChoices(choices []hexa.MeshChoice) []string {
	spelt := make([]string, len(choices))
	for i, c := range choices {
		spelt[i] = fmt.Sprintf("{%v %v}", c.Mesh, c.Range)
		if c.Scale != nil {
			spelt[i] += fmt.Sprint(*c.Scale)
		}
	}
	return spelt
}

// spellLaterRules is empty for a layer that has only the rules of the first save format, for the same reason.
func spellLaterRules(l hexa.Layer) string {
	if l.Mask != nil {
		l.Mask = &hexa.Mask{} // Where its file is changes nothing.
	}
	later, _ := json.Marshal(hexa.Layer{ // They are valid, and so finite.
		Align: l.Align, Lean: l.Lean, Stretch: l.Stretch, Tint: l.Tint,
		Density: l.Density, Mask: l.Mask, Clump: l.Clump, Falloff: l.Falloff,
		Spacing: l.Spacing, Avoid: l.Avoid, Near: l.Near,
		Surface: l.Surface, Actors: l.Actors, Headroom: l.Headroom,
	})
	none, _ := json.Marshal(hexa.Layer{})
	if len(later) == len(none) {
		return ""
	}
	return string(later)
}
