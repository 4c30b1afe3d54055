package testbed

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"

	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

// Temporal is a dev server with a database file.
type Temporal struct {
	Address string

	program, dir, port string
	process            *Process
}

// StartTemporal returns once the server takes work.
func StartTemporal(t testing.TB) *Temporal {
	t.Helper()
	s := &Temporal{program: testenv.Program(t, "temporal"), dir: t.TempDir()}
	s.process = serve(t, "temporal", func() *Process {
		s.port = FreePorts(t, 1)[0]
		s.Address = "127.0.0.1:" + s.port
		return s.start(t)
	}, s.ready)
	return s
}

// Kill ends the server as a crash would.
func (s *Temporal) Kill() { s.process.Kill() }

// Restart starts a killed server again, on its port and its database.
func (s *Temporal) Restart(t testing.TB) {
	t.Helper()
	s.process = serve(t, "temporal", func() *Process { return s.start(t) }, s.ready)
}

// start turns off the web UI and the daily version check, which would call out.
func (s *Temporal) start(t testing.TB) *Process {
	return Start(t, s.dir, Env(t, "TEMPORAL_VERSION_CHECK_DISABLED=1"), s.program, "server", "start-dev",
		"--ip", "127.0.0.1", "--port", s.port, "--headless", "--db-filename", "temporal.db",
		"--sqlite-pragma", "journal_mode=wal", "--sqlite-pragma", "synchronous=normal",
		"--dynamic-config-value", "frontend.enableServerVersionCheck=false")
}

func (s *Temporal) dial(ctx context.Context) (client.Client, error) {
	return client.DialContext(ctx, client.Options{
		HostPort: s.Address, Logger: log.NewStructuredLogger(slog.New(slog.DiscardHandler)),
	})
}

func (s *Temporal) ready() bool {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	c, err := s.dial(ctx)
	if err != nil {
		return false
	}
	defer c.Close()
	_, err = c.DescribeTaskQueue(ctx, "ready", enums.TASK_QUEUE_TYPE_WORKFLOW)
	return err == nil
}

// Client returns a client that closes with the test.
func (s *Temporal) Client(t testing.TB) client.Client {
	t.Helper()
	c, err := s.dial(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}
