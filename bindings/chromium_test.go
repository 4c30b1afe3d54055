package bindings

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/staffa-sim/staffa/internal/testkit/render"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// site builds the pages of testdata and the example with Vite, and serves them beside the folders in root.
func site(t *testing.T, dir, root string) (url string) {
	must(bake.Build(
		t.Context(), must(worldfile.Read("testdata/tower/world.yaml")), filepath.Join(root, "tower"), bake.Options{},
	))
	check(t, os.CopyFS(filepath.Join(dir, "web/src"), os.DirFS(inCheckout("examples/web/src"))))
	check(t, os.WriteFile(
		filepath.Join(dir, "web/index.html"), must(os.ReadFile(inCheckout("examples/web/index.html"))), 0o666,
	))
	run(t, dir, testenv.Program(t, "node"), "node_modules/vite/bin/vite.js", "build", "--outDir", root)

	routes := http.NewServeMux()
	routes.Handle("/", http.FileServer(http.Dir(root)))
	routes.Handle("/flaky/", http.StripPrefix("/flaky", http.FileServer(http.Dir(filepath.Join(root, "tower")))))
	var requests atomic.Int32
	routes.HandleFunc("/flaky/cells/z0.glb.packed", func(w http.ResponseWriter, r *http.Request) {
		// A cache that kept a failure would never let the cell load.
		w.Header().Set("Cache-Control", "max-age=3600")
		cell := must(os.ReadFile(filepath.Join(root, "tower/cells/z0.glb.packed")))
		switch requests.Add(1) {
		case 1:
			http.NotFound(w, r)
			return
		case 2:
			cell[len(cell)-1]++
		}
		_, _ = w.Write(cell) // The page says if it did not arrive.
	})
	addWebRoutes(t, routes, root)
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server.URL
}

func evaluate(tab context.Context, t *testing.T, expression string) string {
	t.Helper()
	said, err := chromedp.Run(tab, chromedp.Evaluate[string](expression, chromedp.EvalAwaitPromise))
	check(t, err)
	return said
}

// inChromium runs the scenarios that testdata/index.html lists.
func inChromium(t *testing.T, dir, root, wantHash string) {
	ctx, cancel := context.WithTimeout(t.Context(), 8*time.Minute)
	defer cancel()
	tab := render.Browser(ctx, t)
	url := site(t, dir, root)
	check(t, chromedp.Do(tab, chromedp.Navigate(url)))
	scenario := func(t *testing.T, name string, arguments ...any) string {
		t.Helper()
		return evaluate(tab, t, fmt.Sprintf("scenarios.%s(...%s)", name, must(json.Marshal(arguments))))
	}

	t.Run("gives Go's hash", func(t *testing.T) {
		if got := scenario(t, "play", "/built", sharedScript); got != wantHash {
			t.Errorf("got %s, want %s", got, wantHash)
		}
	})
	t.Run("gives Go's hash among moving platforms", func(t *testing.T) {
		_, want := buildPlatforms(t, root)
		if got := scenario(t, "play", "/platforms", platformsScript); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
	t.Run("draws and collides with what the kernel has", func(t *testing.T) { scenario(t, "agree", "/tower") })
	t.Run("goes on after a 404, a damaged package and a newer folder", func(t *testing.T) {
		scenario(t, "survive", "/flaky", "/newer")
	})
	t.Run("shows the whole level from its foot and its top", func(t *testing.T) {
		var overlaps [4]float64 // With the far view and without, from each.
		check(t, json.Unmarshal([]byte(scenario(t, "wholeTower", "/built")), &overlaps))
		t.Log(overlaps)
		if min(overlaps[0], overlaps[2]) < 0.9 || max(overlaps[1], overlaps[3]) > 0.6 {
			t.Errorf("the outlines overlap by %v", overlaps)
		}
	})
	t.Run("shows lights, skins and morphs as three shows the source", func(t *testing.T) {
		buildLit(t, root)
		scenario(t, "lit", "/lit", "/lit.gltf")
	})
	t.Run("has terrain as far as the level reaches", func(t *testing.T) { scenario(t, "wholeTerrain", "/tower") })
	t.Run("on the web", func(t *testing.T) { onTheWeb(t, scenario) })
	t.Run("holds as much after twenty climbs as after one", func(t *testing.T) {
		var held [2]map[string]int
		check(t, json.Unmarshal([]byte(scenario(t, "climb", "/tower", 20)), &held))
		t.Log(held)
		for _, what := range []string{"geometries", "textures", "buffers", "colliders"} {
			if first, last := held[0][what], held[1][what]; first != last || first == 0 {
				t.Errorf("%d %s have become %d", first, what, last)
			}
		}
		if held[1]["loads"] < 10*held[0]["loads"] {
			t.Error("the later climbs did not stream")
		}
	})
	t.Run("plays the example's rules", func(t *testing.T) { scenario(t, "playTheGame", "/built") })
	t.Run("plays the example to the demo's summit", func(t *testing.T) { scenario(t, "playTheCourse", "/built") })
	t.Run("plays the example in an untagged level", func(t *testing.T) {
		buildUntagged(t, root)
		scenario(t, "playUntagged", "/untagged")
	})
	t.Run("records a fall-through that replays with the same hash at every tick", func(t *testing.T) {
		var played struct {
			Recording string
			Hashes    []string
		}
		check(t, json.Unmarshal([]byte(scenario(t, "fallThrough", "/built")), &played))
		path := filepath.Join(root, "play.recording")
		check(t, os.WriteFile(path, []byte(played.Recording), 0o666))
		replayed := replayedHashes(t, root, path)
		if !slices.Equal(replayed, played.Hashes) {
			t.Errorf("the %d hashes of the replay are not the game's %d", len(replayed), len(played.Hashes))
		}
		cells := findings(t, root, buildCommand(t), "replay", path, "--world", "built")["fall-through"]
		t.Log(len(replayed), "ticks")
		if !slices.Contains(cells, "0,0,23") {
			t.Errorf("staffa replay finds a fall-through in %v, and not at the top of the ramp", cells)
		}
	})
	t.Run("the example's page", func(t *testing.T) { onTheExamplePage(tab, t, url, root) })
}
