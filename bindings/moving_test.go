package bindings

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

var (
	platformsScriptPath = inCheckout("testdata/platforms/script.txt")
	platformsScript     = string(must(os.ReadFile(platformsScriptPath)))
)

// buildPlatforms puts the level that moves in root, as "platforms", and returns Go's hash of its script.
func buildPlatforms(t *testing.T, root string) (dir, hash string) {
	dir = filepath.Join(root, "platforms")
	config := must(worldfile.Read(inCheckout("testdata/platforms/world.yaml"), "terrain.flat=-40"))
	must(bake.Build(t.Context(), config, dir, bake.Options{}))
	world := must(worldgen.Open(t.Context(), dir, worldgen.Options{}))
	var height float64
	hash = hashInGo(t, world, platformsScript, func(k *staffa.Kernel) {
		rider, _ := k.Pawn("lifted")
		height = rider.Position.Z
	})
	// The script ends 2.5 s into the second cycle.
	if height < 16.99 || height > 17.01 {
		t.Errorf("the lift's rider ends at %v m", height)
	}
	return dir, hash
}
