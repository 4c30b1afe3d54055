package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/testbed"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

// The test binary doubles as staffa-fleet, which spares a second link of the Temporal and AWS SDKs.
const asCommand = "STAFFA_FLEET_AS_COMMAND"

var binDir string

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	var err error
	binDir, err = os.MkdirTemp("", "staffa-fleet-test-*")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(binDir) }()
	m.Run()
}

// buildStaffa builds the local command, against which every result is compared.
var buildStaffa = sync.OnceValues(func() (string, error) {
	path := filepath.Join(binDir, "staffa.exe")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", path, "./cmd/staffa")
	build.Dir = testenv.Root()
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return path, nil
})

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// cluster is a server, a store and a world of a test's own.
type cluster struct {
	t                     *testing.T
	server                *testbed.Temporal
	program, store, world string
	env                   []string
}

func newCluster(t *testing.T) *cluster {
	t.Parallel()
	r := &cluster{t: t, server: testbed.StartTemporal(t), store: t.TempDir(), world: testbed.WriteWorld(t, t.TempDir())}
	var err error
	r.program, err = os.Executable()
	must(t, err)
	return r
}

// command is a run of staffa or staffa-fleet, in a folder of its own.
type command struct {
	*testbed.Process
	t   *testing.T
	dir string
}

func (r *cluster) startProgram(program string, args ...string) command {
	r.t.Helper()
	dir := r.t.TempDir()
	env := testbed.Env(r.t, append(
		[]string{asCommand + "=1", "TEMPORAL_ADDRESS=" + r.server.Address, "STAFFA_STORE=" + r.store}, r.env...,
	)...)
	return command{testbed.Start(r.t, dir, env, program, args...), r.t, dir}
}

func (r *cluster) start(args ...string) command { return r.startProgram(r.program, args...) }

func (c command) untilSays(words string) command {
	c.t.Helper()
	testbed.Until(c.t, fmt.Sprintf("%q", words), func() bool {
		return c.Ended() || strings.Contains(c.Stderr.String(), words)
	})
	if !strings.Contains(c.Stderr.String(), words) {
		c.t.Fatalf("the command ended without %q: %s", words, &c.Stderr)
	}
	return c
}

// expect waits for the end, and checks the exit code and that each of words was printed.
func (c command) expect(code int, words ...string) command {
	c.t.Helper()
	got := c.Code(c.t)
	said := c.Stdout.String() + c.Stderr.String()
	if got != code || slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(said, w) }) {
		c.t.Fatalf("exit code %d, want %d and %q in:\n%s", got, code, words, said)
	}
	return c
}

func decode[T any](c command) (value T) {
	c.t.Helper()
	must(c.t, json.Unmarshal([]byte(c.expect(0).Stdout.String()), &value))
	return value
}

// outcome is all that a user gets from a command, but for how long it took.
type outcome struct {
	Code   int
	Result map[string]any
	Files  map[string]string
}

// clockReadings are when a report was made, and how long JUnit says that the soak took.
var clockReadings = regexp.MustCompile(`<footer>Made [\d: -]+| time="[\d.]+"`)

func (c command) outcome() outcome {
	c.t.Helper()
	o := outcome{Code: c.Code(c.t), Files: map[string]string{}}
	if err := json.Unmarshal(
		[]byte(strings.ReplaceAll(c.Stdout.String(), filepath.ToSlash(c.dir), "")), &o.Result,
	); err != nil {
		c.t.Fatalf("exit code %d and no result: %s", o.Code, &c.Stderr)
	}
	must(c.t, fs.WalkDir(os.DirFS(c.dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(c.dir, path))
		data = clockReadings.ReplaceAll(data, nil)
		o.Files[path] = fmt.Sprintf("%d bytes, SHA-256 %x", len(data), sha256.Sum256(data))
		return err
	}))
	return o
}

// workload is a command that both programs run, and the flags that only the fleet takes.
type workload struct{ args, fleet []string }

func (r *cluster) workload(verb, flags, fleetFlags string) workload {
	return workload{append([]string{verb, r.world, "--json"}, strings.Fields(flags)...), strings.Fields(fleetFlags)}
}

func (r *cluster) launch(w workload, more ...string) command {
	return r.start(slices.Concat(w.args, w.fleet, more)...)
}

// sameAsLocal checks a campaign against the local command: its exit code, its JSON and each file that it writes.
func (r *cluster) sameAsLocal(w workload, client command) outcome {
	r.t.Helper()
	got := client.outcome()
	staffa, err := buildStaffa()
	must(r.t, err)
	want := r.startProgram(staffa, w.args...).outcome()
	if diff := cmp.Diff(want, got); diff != "" || len(want.Files) == 0 {
		r.t.Errorf("%q wrote %d files; staffa (-) and staffa-fleet (+):\n%s", w.args, len(want.Files), diff)
	}
	return got
}

type worker struct{ command }

func (r *cluster) startWorker() worker {
	return worker{r.start("worker", "--json", "--workers", "1").untilSays(`"ready"`)}
}

// attempt is a line of a worker's log.
type attempt struct {
	Task, Of string
	Attempt  int
}

func (w worker) logged(message string) (attempts []attempt) {
	for line := range strings.Lines(w.Stderr.String()) {
		var entry struct {
			Msg string
			attempt
		}
		if json.Unmarshal([]byte(line), &entry) == nil && entry.Msg == message {
			attempts = append(attempts, entry.attempt)
		}
	}
	return attempts
}

// unfinished returns what the worker has started and not yet finished.
func (w worker) unfinished() []attempt {
	started := w.logged("started")
	ended := append(w.logged("finished"), w.logged("gave up")...)
	return slices.DeleteFunc(started, func(a attempt) bool { return slices.Contains(ended, a) })
}
