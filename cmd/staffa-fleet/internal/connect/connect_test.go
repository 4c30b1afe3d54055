package connect

import (
	"context"
	"encoding/pem"
	"log/slog"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"go.temporal.io/api/workflowservice/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

// listener stands in for a hosted Temporal, as the dev server has no TLS. It notes each caller's namespace and key.
type listener struct {
	workflowservice.UnimplementedWorkflowServiceServer
	heard chan string
}

func (l *listener) DescribeWorkflowExecution(
	ctx context.Context, r *workflowservice.DescribeWorkflowExecutionRequest,
) (*workflowservice.DescribeWorkflowExecutionResponse, error) {
	l.heard <- r.GetNamespace() + ", " + strings.Join(metadata.ValueFromIncomingContext(ctx, "authorization"), "")
	return nil, status.Error(codes.NotFound, "no such workflow")
}

func TestFlagsBeatVariablesBeatTheFileOverTLS(t *testing.T) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "TEMPORAL_") {
			t.Setenv(name, "")
			_ = os.Unsetenv(name)
		}
	}
	l := &listener{heard: make(chan string, 1)}
	service := grpc.NewServer()
	workflowservice.RegisterWorkflowServiceServer(service, l)
	server := httptest.NewUnstartedServer(service)
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()

	write := func(name string, data []byte) string {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	authority := write("ca.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	t.Setenv("TEMPORAL_CONFIG_FILE", write("temporal.toml",
		[]byte("[profile.default]\naddress = '"+server.Listener.Addr().String()+
			"'\nnamespace = 'file'\napi_key = 'file-key'\n")))

	dial := func(args ...string) error {
		var flags Flags
		set := pflag.NewFlagSet("", pflag.ContinueOnError)
		flags.Add(set)
		if err := set.Parse(args); err != nil {
			return err
		}
		c, err := flags.Dial(t.Context(), "test", slog.New(slog.DiscardHandler))
		if err == nil {
			c.Close()
		}
		return err
	}
	expect := func(want string, args ...string) {
		t.Helper()
		if err := dial(append(args, "--tls-ca-path", authority)...); err != nil {
			t.Fatal(err)
		}
		if got := <-l.heard; got != want {
			t.Errorf("the server heard %q, want %q", got, want)
		}
	}
	expect("file, Bearer file-key")
	t.Setenv("TEMPORAL_NAMESPACE", "variable")
	t.Setenv("TEMPORAL_API_KEY", "variable-key")
	expect("variable, Bearer variable-key")
	expect("flag, Bearer flag-key", "--tls", "--namespace", "flag", "--api-key", "flag-key")

	if err := dial(); err == nil || !strings.Contains(err.Error(), "certificate") ||
		strings.Contains(err.Error(), "variable-key") {
		t.Errorf("a server that nobody vouches for gave %v", err)
	}
}
