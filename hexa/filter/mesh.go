package filter

import (
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
	"github.com/staffa-sim/staffa/hexa/internal/random"
	"github.com/staffa-sim/staffa/internal/draw"
)

// Mesh draws a mesh for each tile, and refuses those whose draw is in no mesh's range.
// It comes first, and gives the rest their positions.
type Mesh struct{}

// Apply runs the filter.
func (Mesh) Apply(t *candidate.Table) {
	if t.Layer.OnFloors() {
		chooseOnFloors(t)
		return
	}
	if len(t.Layer.Choices) == 1 {
		chooseFromOne(t)
	} else {
		chooseFromMany(t)
	}
	if t.Layer.HasMeshScales {
		for row, spot := range t.Spots() {
			key := uint64(t.Draws[row])
			t.MeshScale[spot] = firstChoice(t.Layer, key).Scale.At(random.DrawsOf(key).Share(random.ForMeshScale))
		}
	}
	t.Jitter()
}

// takes returns 1 if a choice takes the tile with a key, and 0 if not.
func takes(c *candidate.Choice, key uint64) uint {
	if key>>11-c.Low < c.Width {
		return 1
	}
	return 0
}

// firstChoice returns the first that takes the tile with a key, or nil.
func firstChoice(layer *candidate.Layer, key uint64) *candidate.Choice {
	for i := range layer.Choices {
		if takes(&layer.Choices[i], key) == 1 {
			return &layer.Choices[i]
		}
	}
	return nil
}

// Draws are coin tosses, so these two keep clear of branches: they write every row, and count only those with a mesh.

func chooseFromOne(t *candidate.Table) {
	seed, only := random.TileSeed(t.Layer.Seed, t.First), t.Layer.Choices[0]
	n := uint(0)
	for _, spot := range t.Spots() {
		key, row := random.Key(seed, spot), n%hexa.ChunkSpots
		t.Spot[row], t.Mesh[row], t.Draws[row] = spot, only.Mesh, random.Draws(key)
		n += takes(&only, key)
	}
	t.Len = int(n)
}

func chooseFromMany(t *candidate.Table) {
	const none = hexa.MaxMeshes
	seed, choices := random.TileSeed(t.Layer.Seed, t.First), t.Layer.Choices
	n := uint(0)
	for _, spot := range t.Spots() {
		key, mesh := random.Key(seed, spot), uint(none)
		for i := len(choices) - 1; i >= 0; i-- {
			mesh ^= (mesh ^ uint(choices[i].Mesh)) & -takes(&choices[i], key)
		}
		row := n % hexa.ChunkSpots
		t.Spot[row], t.Mesh[row], t.Draws[row] = spot, uint16(mesh), random.Draws(key)
		n += 1 - mesh/none
	}
	t.Len = int(n)
}

// chooseOnFloors keeps the jitter that found each floor, and draws all else afresh for that floor.
func chooseOnFloors(t *candidate.Table) {
	t.Locate()
	for row, spot := range t.Spots() {
		key := draw.Mix(t.Seed(spot))
		choice := firstChoice(t.Layer, key)
		if choice == nil {
			t.Refuse(row)
			continue
		}
		t.Mesh[row] = choice.Mesh
		t.Draws[row] = random.DrawsOf(key)
		t.MeshScale[spot] = choice.Scale.At(t.Draws[row].Share(random.ForMeshScale))
		gradient := t.Storey.Floors[spot].Gradient
		t.East[row], t.North[row] = gradient.X, gradient.Y
	}
	t.Compact()
}
