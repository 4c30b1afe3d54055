package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

var worldExtensions = []string{".glb", ".gltf", ".yaml", ".yml", ".json"}

// completeArgument has the shell offer only what the first argument in a command's usage can be.
func completeArgument(command *cobra.Command) {
	_, usage, _ := strings.Cut(command.Use, " ")
	switch {
	case strings.HasPrefix(usage, "DIR"):
		command.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case strings.HasPrefix(usage, "[WORLD]"):
		var extensions []string
		for _, extension := range worldExtensions {
			extensions = append(extensions, extension[1:], strings.ToUpper(extension[1:]))
		}
		command.ValidArgsFunction = cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
	}
}
