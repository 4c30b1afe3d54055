package cli

import "runtime/debug"

// version is set for a release with
// -ldflags "-X github.com/staffa-sim/staffa/cmd/internal/cli.version=v1.2.3".
var version string

// Version names this build: its release, else the module version that Go recorded.
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
