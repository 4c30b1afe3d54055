package viewer

import (
	"embed"
	"math"
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

//go:embed page
var page embed.FS

// Browsers refuse a module of the wrong type, and the system's own table can be wrong.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8",
	".css": "text/css; charset=utf-8", ".svg": "image/svg+xml",
}

const maxMeshesPerRequest = 256

// asset returns the header of a packet and fills its blob, or reports that there is no such asset.
type asset func(s *worldView, r *http.Request, b *blob) (header any, found bool)

func (h *host) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", servePage)
	mux.HandleFunc("GET /stream", h.serveStream)
	mux.Handle("GET /world/{world}/images/{image}", h.ofCurrentWorld(serveImage))
	for pattern, a := range map[string]asset{
		"persistent": persistentAsset, "cells/{cell}": cellAsset, "proxies/{cell}/{level}": proxyAsset,
		"meshes/{meshes}": meshesAsset, "terrain/{x}/{y}/{step}": terrainAsset, "finding": h.findingAsset,
		"far/{group}/{part}": farAsset,
	} {
		mux.Handle("GET /world/{world}/"+pattern, h.ofCurrentWorld(a.serve))
	}
	return mux
}

func servePage(w http.ResponseWriter, r *http.Request) {
	name := "page" + r.URL.Path
	if r.URL.Path == "/" {
		name += "index.html"
	}
	data, err := page.ReadFile(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	respond(w, mediaTypes[path.Ext(name)], data)
}

func respond(w http.ResponseWriter, mediaType string, data []byte) {
	w.Header().Set("Content-Type", mediaType)
	_, _ = w.Write(data) // A page that has gone needs no answer.
}

// ofCurrentWorld answers with nothing for a world that has been replaced, which is no fault of the page's.
func (h *host) ofCurrentWorld(serve func(*worldView, http.ResponseWriter, *http.Request)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s := h.view.Load(); r.PathValue("world") == strconv.Itoa(s.info.ID) {
			serve(s, w, r)
		} else {
			w.WriteHeader(http.StatusNoContent)
		}
	})
}

func (a asset) serve(s *worldView, w http.ResponseWriter, r *http.Request) {
	var b blob
	header, found := a(s, r, &b)
	if !found {
		http.NotFound(w, r)
	} else if packet, err := b.pack(header); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	} else {
		respond(w, "application/octet-stream", packet)
	}
}

// element returns the item that a number in a URL names.
func element[T any](items []T, number string) (item T, found bool) {
	i, err := strconv.Atoi(number)
	if err != nil || i < 0 || i >= len(items) {
		return item, false
	}
	return items[i], true
}

// serveImage does not pass on the media type that a level claims, which could be a script's.
func serveImage(s *worldView, w http.ResponseWriter, r *http.Request) {
	if image, found := element(s.images.all(), r.PathValue("image")); found {
		respond(w, "application/octet-stream", image.Data)
	} else {
		http.NotFound(w, r)
	}
}

func persistentAsset(s *worldView, _ *http.Request, b *blob) (any, bool) {
	return s.content(b, s.world.Geometry.Persistent), true
}

func cellAsset(s *worldView, r *http.Request, b *blob) (any, bool) {
	parts, found := element(s.world.Geometry.Cells, r.PathValue("cell"))
	return s.content(b, parts), found
}

func proxyAsset(s *worldView, r *http.Request, b *blob) (any, bool) {
	levels, _ := element(s.world.Geometry.ProxyParts, r.PathValue("cell"))
	proxy, found := element(levels, r.PathValue("level"))
	return s.scenery(b, proxy), found
}

func meshesAsset(s *worldView, r *http.Request, b *blob) (any, bool) {
	var meshes []meshInfo
	for number := range strings.SplitSeq(r.PathValue("meshes"), ",") {
		mesh, found := element(s.meshes.all(), number)
		if !found || len(meshes) == maxMeshesPerRequest {
			return nil, false
		}
		meshes = append(meshes, s.mesh(b, mesh))
	}
	return meshes, true
}

func terrainAsset(s *worldView, r *http.Request, b *blob) (any, bool) {
	var numbers [3]float64
	for i, name := range []string{"x", "y", "step"} {
		number, err := strconv.ParseFloat(r.PathValue(name), 64)
		if err != nil || !(math.Abs(number) <= 100*components.MaxCoordinate) {
			return nil, false
		}
		numbers[i] = number
	}
	if s.terrain == nil || numbers[2] < 1 {
		return nil, false
	}
	return s.mesh(b, s.terrain.mesh(geom.Vec2{X: numbers[0], Y: numbers[1]}, numbers[2])), true
}
