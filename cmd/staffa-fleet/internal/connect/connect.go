// Package connect reaches a Temporal server by Temporal's usual settings: flags
// over TEMPORAL_* variables over the profile in temporal.toml.
package connect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/spf13/pflag"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"
)

const dialTimeout = 15 * time.Second

// settings have the temporal command's names, but for --profile, which here is pprof's.
var settings = []struct{ flag, variable, usage string }{
	{"address", "TEMPORAL_ADDRESS", "reach Temporal at `HOST:PORT`, by default " + client.DefaultHostPort},
	{"namespace", "TEMPORAL_NAMESPACE", "use the Temporal namespace `NAME`"},
	{"api-key", "TEMPORAL_API_KEY", "send `KEY` to Temporal, over TLS"},
	{"tls", "TEMPORAL_TLS", "reach Temporal over TLS"},
	{"tls-ca-path", "TEMPORAL_TLS_SERVER_CA_CERT_PATH", "trust the certificate authority in `FILE`"},
	{"tls-cert-path", "TEMPORAL_TLS_CLIENT_CERT_PATH", "show the client certificate in `FILE`"},
	{"tls-key-path", "TEMPORAL_TLS_CLIENT_KEY_PATH", "read that certificate's key from `FILE`"},
	{"tls-server-name", "TEMPORAL_TLS_SERVER_NAME", "expect `NAME` in the server's certificate"},
	{"config-file", "TEMPORAL_CONFIG_FILE", "read Temporal's settings from the TOML `FILE`"},
	{"config-profile", "TEMPORAL_PROFILE", "use that file's profile `NAME`"},
}

// Flags are the settings that were given as flags.
type Flags struct{ given overrides }

// overrides is the environment, with the variables that flags stand for replaced.
type overrides map[string]string

func (overrides) Environ() []string { return os.Environ() }

func (o overrides) LookupEnv(name string) (string, bool) {
	if value, ok := o[name]; ok {
		return value, true
	}
	return os.LookupEnv(name)
}

// Add gives the flags to a command.
func (f *Flags) Add(flags *pflag.FlagSet) {
	f.given = overrides{}
	for _, setting := range settings {
		define := flags.Func
		if setting.flag == "tls" {
			define = flags.BoolFunc
		}
		define(setting.flag, setting.usage+" ($"+setting.variable+")", func(value string) error {
			f.given[setting.variable] = value
			return nil
		})
	}
}

// Dial connects, and checks that the namespace exists. The server knows this process by identity.
func (f *Flags) Dial(ctx context.Context, identity string, logger *slog.Logger) (client.Client, error) {
	options, err := envconfig.LoadClientOptions(envconfig.LoadClientOptionsRequest{EnvLookup: f.given})
	if err != nil {
		return nil, fmt.Errorf("cannot use Temporal's settings: %w", err)
	}
	options.HostPort = cmp.Or(options.HostPort, client.DefaultHostPort)
	options.Namespace = cmp.Or(options.Namespace, client.DefaultNamespace)
	options.Identity = identity
	options.Logger = log.NewStructuredLogger(logger)
	options.ConnectionOptions.GetSystemInfoTimeout = dialTimeout
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	c, err := client.DialContext(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("cannot reach Temporal at %s; "+
			"start it with: temporal server start-dev, or check --address, --tls and --api-key\n%w", options.HostPort, err)
	}
	_, err = c.DescribeWorkflow(ctx, "staffa-fleet/no-such-campaign", "")
	if _, unknown := errors.AsType[*serviceerror.NamespaceNotFound](err); unknown {
		c.Close()
		return nil, fmt.Errorf("the server at %s has no namespace %q; correct --namespace, or create it",
			options.HostPort, options.Namespace)
	}
	return c, nil
}
