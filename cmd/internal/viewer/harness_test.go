package viewer

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"go.uber.org/goleak"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience is long, as software rendering on a busy machine is slow. No test waits it out unless it fails.
const patience = 3 * time.Minute

const (
	tower = `
level: {spiral: {height: 120, actors: 300}}
partition: {cell_height: 10}
`
	meadow = `
terrain: {flat: 0}
meshes: {post: {box: [0.5, 0.5, 2]}}
layers: [{name: posts, meshes: [post], tile_size: 2, radius: 10, ghosts: true}]
`
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func save(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func openWorld(t *testing.T, yaml string) *worldgen.World {
	t.Helper()
	path := filepath.Join(t.TempDir(), "world.yaml")
	save(t, path, yaml)
	return must(worldgen.Open(t.Context(), path, worldgen.Options{}))(t)
}

// serve runs a server on a free loopback port until the test ends.
func serve(t *testing.T, world *worldgen.World, o Options) *Server {
	t.Helper()
	return run(t, must(New(t.Context(), must(Listen("127.0.0.1:0"))(t), world, o))(t))
}

func run(t *testing.T, server *Server) *Server {
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- server.Serve(ctx) }()
	t.Cleanup(func() {
		stop()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return server
}

// onHost runs a function on the host's goroutine.
func onHost[T any](t *testing.T, s *Server, read func(*host) T) T {
	result := make(chan T)
	s.host.post(t.Context(), func(context.Context) { result <- read(s.host) })
	return <-result
}

func get(t *testing.T, url string, edit func(*http.Request)) (int, http.Header, []byte) {
	t.Helper()
	request := must(http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil))(t)
	request.Close = true
	if edit != nil {
		edit(request)
	}
	response, err := (&http.Transport{}).RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	return response.StatusCode, response.Header, must(io.ReadAll(response.Body))(t)
}

func unpack[Header any](t *testing.T, packet []byte) (header Header, b blob) {
	t.Helper()
	end := 4 + binary.LittleEndian.Uint32(packet)
	if err := json.Unmarshal(packet[4:end], &header); err != nil {
		t.Fatal(err)
	}
	return header, packet[end:]
}

func array[T any](t *testing.T, b blob, at span) []T {
	t.Helper()
	var value T
	values := make([]T, at[1]/binary.Size(value))
	must(binary.Decode(b[at[0]:at[0]+at[1]], binary.NativeEndian, values))(t)
	return values
}

// heardEvent has the fields of every event but that of a cell.
type heardEvent struct {
	batchEvent
	Name    string
	Actors  span
	Content content
}

type heardReply struct {
	Kind, Text, Title string
	Lines             []string
	At                *geom.Vec3
	Fields            json.RawMessage
}

// peer stands in for the page, and mirrors the stream as it does.
type peer struct {
	t        *testing.T
	conn     *websocket.Conn
	world    worldInfo
	status   status
	replies  []heardReply
	restated int
	mirror
}

type mirror struct {
	Present map[int32]bool
	Loose   map[string]geom.Vec3
	Batches map[components.BatchID][][8]float32
}

func dial(t *testing.T, s *Server) *peer {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), s.URL()+"stream", nil) //nolint:bodyclose // Dial closes it.
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	p := &peer{t: t, conn: conn}
	p.next()
	return p
}

func (p *peer) send(r request) {
	p.t.Helper()
	if err := wsjson.Write(p.t.Context(), p.conn, r); err != nil {
		p.t.Fatal(err)
	}
}

// ask sends a request, and takes the frame that follows it.
func (p *peer) ask(r request) heardReply {
	p.t.Helper()
	p.replies = nil
	p.send(r)
	p.next()
	if len(p.replies) == 0 {
		return heardReply{}
	}
	return p.replies[len(p.replies)-1]
}

func (p *peer) run(lines ...string) {
	p.t.Helper()
	for _, line := range lines {
		if r := p.ask(request{Kind: "line", Line: line}); r.Kind == "error" {
			p.t.Fatalf("%s: %s", line, r.Text)
		}
	}
}

func (p *peer) until(done func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !done(); p.next() {
		if time.Now().After(deadline) {
			p.t.Fatalf("still waiting, with %+v", p.status)
		}
	}
}

func (p *peer) next() {
	p.t.Helper()
	p.send(request{Kind: "ready"})
	ctx, cancel := context.WithTimeout(p.t.Context(), patience)
	defer cancel()
	_, packet, err := p.conn.Read(ctx)
	if err != nil {
		p.t.Fatal(err)
	}
	f, b := unpack[struct {
		World   *worldInfo
		Events  []heardEvent
		Replies []heardReply
		Status  status
	}](p.t, packet)
	if f.World != nil {
		p.world = *f.World
	}
	p.status = f.Status
	p.replies = append(p.replies, f.Replies...)
	for i := range f.Events {
		p.apply(&f.Events[i], b)
	}
}

func (p *peer) apply(e *heardEvent, b blob) {
	switch e.Kind {
	case components.Cleared:
		p.restated++
		p.mirror = mirror{map[int32]bool{}, map[string]geom.Vec3{}, map[components.BatchID][][8]float32{}}
	case actorsPresent, actorsAbsent:
		for _, actor := range array[int32](p.t, b, e.Actors) {
			p.Present[actor] = true
			if e.Kind == actorsAbsent {
				delete(p.Present, actor)
			}
		}
	case loosePlaced:
		p.Loose[e.Name] = e.Content.Origin
	case looseRemoved:
		delete(p.Loose, e.Name)
	case components.BatchRemoved:
		delete(p.Batches, e.Batch)
	case components.InstancesAdded:
		p.Batches[e.Batch] = append(p.Batches[e.Batch], array[[8]float32](p.t, b, e.Instances)...)
	case components.InstanceMoved:
		p.Batches[e.Batch][e.Index] = p.Batches[e.Batch][e.From]
	case components.InstancesRemoved:
		p.Batches[e.Batch] = p.Batches[e.Batch][:e.Index]
	}
}

func contains(t *testing.T, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%s: got %q, want it to hold %q", what, got, want)
	}
}
