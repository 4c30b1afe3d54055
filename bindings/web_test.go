package bindings

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// cacheHeaders each let a browser keep a file without asking. With only a date, it guesses for how long.
var cacheHeaders = map[string]string{
	"Cache-Control": "max-age=31536000, immutable",
	"Last-Modified": "Mon, 01 Jan 2001 00:00:00 GMT",
}

// deployment serves one build and then another.
type deployment struct {
	header string
	builds [2]string

	mutex   sync.Mutex
	current int
	sent    []string // Since the second build, each as "same PATH" or "changed PATH".
	before  map[string][]byte
}

func (d *deployment) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	switch path := r.URL.Path; path {
	case "deploy":
		d.current = 1
	case "sent":
		fmt.Fprint(w, strings.Join(d.sent, "\n"))
	default:
		data, err := os.ReadFile(filepath.Join(d.builds[d.current], path))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		switch {
		case d.current == 0:
			d.before[path] = data
		case bytes.Equal(data, d.before[path]):
			d.sent = append(d.sent, "same "+path)
		default:
			d.sent = append(d.sent, "changed "+path)
		}
		w.Header().Set(d.header, cacheHeaders[d.header])
		_, _ = w.Write(data) // The page says if it did not arrive.
	}
}

// stallOnce never ends its first answer for runtime.json, nor for a texture, of which it sends one byte.
func stallOnce(files http.Handler) http.HandlerFunc {
	var asked sync.Map
	return func(w http.ResponseWriter, r *http.Request) {
		isTexture := strings.HasPrefix(r.URL.Path, "/textures/")
		if _, again := asked.LoadOrStore(r.URL.Path, true); again || !isTexture && r.URL.Path != "/runtime.json" {
			files.ServeHTTP(w, r)
			return
		}
		if isTexture {
			fmt.Fprint(w, "?")
			_ = http.NewResponseController(w).Flush() // The stall is the same without it.
		}
		<-r.Context().Done()
	}
}

// addWebRoutes needs the folder "tower" in root.
func addWebRoutes(t *testing.T, routes *http.ServeMux, root string) {
	tower, moved := filepath.Join(root, "tower"), filepath.Join(root, "moved")
	config := must(worldfile.Read("testdata/tower/world.yaml"))
	config.Instances[0].At.X++
	config.Instances[2].At.X++
	must(bake.Build(t.Context(), config, moved, bake.Options{}))
	must(bake.Build(t.Context(), must(worldfile.Read("testdata/ktx2.gltf")), filepath.Join(root, "ktx2"), bake.Options{}))

	for header := range cacheHeaders {
		d := &deployment{header: header, builds: [2]string{tower, moved}, before: map[string][]byte{}}
		routes.Handle("/"+header+"/", http.StripPrefix("/"+header+"/", d))
	}
	routes.Handle("/stalls/", http.StripPrefix("/stalls", stallOnce(http.FileServer(http.Dir(tower)))))
	routes.HandleFunc("/never/", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
}

func onTheWeb(t *testing.T, scenario func(t *testing.T, name string, arguments ...any) string) {
	for header := range cacheHeaders {
		t.Run("a redeploy under "+header+" costs only what changed, and a running game is told", func(t *testing.T) {
			sent := strings.Split(scenario(t, "redeploy", "/"+header+"/"), "\n")
			needless := slices.ContainsFunc(sent, func(line string) bool { return strings.HasPrefix(line, "same ") })
			if needless || !slices.Contains(sent, "changed descriptor.json") {
				t.Errorf("a new visit fetched %q", sent)
			}
		})
	}
	t.Run("a request that stalls is tried again", func(t *testing.T) { scenario(t, "stall", "/stalls/", "/never/") })
	t.Run("a KTX2 texture shows with a loader, and its cell without", func(t *testing.T) {
		scenario(t, "compressed", "/ktx2/")
	})
}
