package viewer

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/staffa-sim/staffa/internal/wire"
)

// The refusals are checked without opening a socket, so a broken guard opens none either.
func TestOnlyLoopbackCountsAsLoopback(t *testing.T) {
	for host, want := range map[string]bool{
		"127.0.0.1": true, "127.8.9.10": true, "::1": true, "localhost": true, "LOCALHOST": true,
		"": false, "0.0.0.0": false, "::": false, "192.0.2.1": false, "example.test": false,
		"localhost.example.test": false, "127.0.0.1.example.test": false,
	} {
		if got := isLoopback(host); got != want {
			t.Errorf("%q: got %v, want %v", host, got, want)
		}
	}
}

func TestListenSaysWhatIsWrong(t *testing.T) {
	taken := must(Listen("localhost:0"))(t)
	defer func() { _ = taken.Close() }()
	for address, want := range map[string]string{
		// No such port exists.
		"0.0.0.0:99999": "not loopback", ":99999": "not loopback", "[::]:99999": "not loopback",
		"8080": "HOST:PORT", taken.Addr().String(): "another port",
	} {
		_, err := Listen(address)
		if err == nil {
			t.Fatalf("%s was accepted", address)
		}
		contains(t, address, err.Error(), want)
	}
}

func TestGuard(t *testing.T) {
	s := serve(t, openWorld(t, tower), Options{Paused: true})
	root := strings.TrimSuffix(s.URL(), "/"+s.token+"/")
	origin := func(value string) func(*http.Request) {
		return func(r *http.Request) { r.Header.Set("Origin", value) }
	}
	host := func(value string) func(*http.Request) { return func(r *http.Request) { r.Host = value } }
	for _, c := range []struct {
		name, base string
		edit       func(*http.Request)
		want       int
	}{
		{"the printed URL", s.URL(), nil, http.StatusOK},
		{"its own origin", s.URL(), origin(root), http.StatusOK},
		{"a tunnel's port", s.URL(), host("localhost:9"), http.StatusOK},
		{"no token", root + "/", nil, http.StatusForbidden},
		{"a short token", root + "/" + s.token[1:] + "/", nil, http.StatusForbidden},
		{"a long token", root + "/" + s.token + "x/", nil, http.StatusForbidden},
		{"a foreign host", s.URL(), host("example.test"), http.StatusForbidden},
		{"a foreign origin", s.URL(), origin("http://example.test"), http.StatusForbidden},
		{"another port's origin", s.URL(), origin("http://127.0.0.1:9"), http.StatusForbidden},
		{"a sandboxed origin", s.URL(), origin("null"), http.StatusForbidden},
	} {
		for _, path := range []string{"", "main.js", "world/1/cells/0"} {
			code, header, body := get(t, c.base+path, c.edit)
			if code != c.want || strings.Contains(string(body), s.token) {
				t.Errorf("%s, %q: got %d, want %d and no token", c.name, path, code, c.want)
			}
			contains(t, "policy", header.Get("Content-Security-Policy"), "default-src 'none'")
		}
	}
	if code, header, _ := get(t, root+"/"+s.token, nil); code != http.StatusFound ||
		root+header.Get("Location") != s.URL() {
		t.Errorf("without the last slash: got %d to %q", code, header.Get("Location"))
	}
}

func TestStreamIsGuarded(t *testing.T) {
	s := serve(t, openWorld(t, "{}"), Options{Paused: true})
	for name, c := range map[string]struct {
		url     string
		options websocket.DialOptions
	}{
		"no token":         {url: strings.Replace(s.URL(), s.token+"/", "", 1)},
		"a foreign host":   {s.URL(), websocket.DialOptions{Host: "example.test"}},
		"a foreign origin": {s.URL(), websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://example.test"}}}},
	} {
		_, response, err := websocket.Dial(t.Context(), c.url+"stream", &c.options) //nolint:bodyclose // Dial closes it.
		if err == nil || response.StatusCode != http.StatusForbidden {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestPageCannotTouchFiles(t *testing.T) {
	p := dial(t, serve(t, openWorld(t, tower), Options{Paused: true}))
	dir := t.TempDir()
	file := wire.Quote(filepath.ToSlash(filepath.Join(dir, "state.save")))
	for _, line := range []string{
		"sim.Save " + file, "SIM.save " + file, "sim.Load " + file, "vp.Rebuild", "vp.Validate",
	} {
		contains(t, line, p.ask(request{Kind: "line", Line: line}).Text, "reads or writes files")
	}
	if written := must(os.ReadDir(dir))(t); len(written) > 0 {
		t.Errorf("it wrote %v", written)
	}
}

func TestAssetsThatDoNotExist(t *testing.T) {
	s := serve(t, openWorld(t, tower+meadow), Options{Paused: true})
	for _, path := range []string{
		"cells/-1", "cells/999", "cells/x", "proxies/0/9", "proxies/999/0", "meshes/99999", "meshes/0,,0", "images/0",
		"finding", "meshes/" + strings.Repeat("0,", maxMeshesPerRequest) + "0", "terrain/NaN/0/1", "terrain/0/0/0",
		"terrain/1e300/0/1",
	} {
		if code, _, _ := get(t, s.URL()+"world/1/"+path, nil); code != http.StatusNotFound {
			t.Errorf("%s: got %d", path, code)
		}
	}
	if code, _, _ := get(t, s.URL()+"world/0/cells/0", nil); code != http.StatusNoContent {
		t.Errorf("a replaced world: got %d", code)
	}
}
