package scatter_test

import (
	"image"
	"testing"

	"github.com/staffa-sim/staffa/hexa"
)

func TestWhereTheMaskIsZeroDensityIsNotBlamed(t *testing.T) {
	savePNG(t, scratch(t), "black.png", image.NewGray(image.Rect(0, 0, 2, 2)))
	w := world(t, lawn, "terrain.heightmap={file: black.png, spacing: 100}",
		"layers.grass.mask=black.png", "layers.grass.density=0.3")
	for x := 1.0; x < 30; x++ {
		e := grassAt(t, w, x, 50)
		if len(e.Refusals) != 1 || *e.RejectedBy != hexa.Masked {
			t.Errorf("at x = %v it is refused by %v", x, e.Refusals)
		}
	}
}

func TestSpacingBlamesOnlyAMeshThatIsThere(t *testing.T) {
	w := world(t, lawn+"bans: [{name: camp, center: [0, 0], radius: 12}]",
		"layers.grass.spacing=3", "layers.grass.density=0.6")
	var inBan, byMesh, byEmptyTile int
	for x := 0.0; x < 90; x++ {
		e := grassAt(t, w, x, 1)
		if len(e.Bans) > 0 {
			inBan++
			if *e.RejectedBy != hexa.Banned {
				t.Errorf("at x = %v, in the ban, it is refused by %v", x, e.RejectedBy)
			}
		}
		for _, refusal := range e.Refusals {
			if refusal.Reason != hexa.Crowded {
				continue
			}
			rival := refusal.Neighbor
			if grassAt(t, w, rival.At.X, rival.At.Y).Placed == rival.Empty || rival.Empty && len(e.Refusals) > 1 {
				t.Errorf("at x = %v it blames %+v, among %v", x, rival, e.Refusals)
			}
			if rival.Empty {
				byEmptyTile++
			} else {
				byMesh++
			}
		}
	}
	if inBan == 0 || byMesh == 0 || byEmptyTile == 0 {
		t.Errorf("%d tiles are in the ban, %d beside a mesh and %d beside an empty tile", inBan, byMesh, byEmptyTile)
	}
}
