package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/staffa-sim/staffa/internal/simd"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/walk"
)

// Run is [Main] on other streams and arguments.
func (a *App) Run(root *cobra.Command, args []string, commands ...NewCommand) int {
	ctx, stop := a.interrupts.watch(context.Background())
	defer stop()
	a.assemble(root, commands)
	root.SetArgs(append([]string{}, args...)) // Cobra takes nil to mean os.Args.
	err := execute(walk.WithProgress(ctx, a.graphProgress()), root)
	err = errors.Join(err, a.profile.finish())
	code := ExitCode(err)
	if err != nil && ctx.Err() != nil && code != ExitInternal {
		code = ExitInterrupted
		err = errors.New("interrupted")
	}
	a.printError(root.Name(), err)
	return code
}

func (a *App) assemble(root *cobra.Command, commands []NewCommand) {
	a.addFlags(root)
	root.Version = Version()
	root.SetVersionTemplate("{{.Name}} {{.Version}}\n")
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	root.SetFlagErrorFunc(flagError)
	root.PersistentPreRunE = func(command *cobra.Command, args []string) error {
		if err := errors.Join(refuseEmpty(command, args), simd.CheckEnv(), a.settleWorkers()); err != nil {
			return err
		}
		return a.profile.start(a.Profile)
	}
	for _, newCommand := range commands {
		command := newCommand(a)
		showUsageOnBadArgs(command)
		completeArgument(command)
		root.AddCommand(command)
	}
	root.SetGlobalNormalizationFunc(flagName)
	refuseUnknownHelp(root)
}

// refuseEmpty stops an unset shell variable from choosing a default, as in staffa soak "$LEVEL".
func refuseEmpty(command *cobra.Command, args []string) error {
	if command.Name() == cobra.ShellCompRequestCmd {
		return nil // The word that is being completed may be empty.
	}
	const fix = "if it is a shell variable, check that it is set"
	if slices.Contains(args, "") {
		return fmt.Errorf("an argument is empty; %s; usage: %s", fix, command.UseLine())
	}
	var err error
	command.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Value.Type() == "string" && flag.Value.String() == "" {
			err = fmt.Errorf("--%s is empty; %s, or leave the flag out", flag.Name, fix)
		}
	})
	return err
}

// flagName lets --out stand for --output, and an underscore for a hyphen.
func flagName(_ *pflag.FlagSet, name string) pflag.NormalizedName {
	if name == "out" {
		return "output"
	}
	return pflag.NormalizedName(strings.ReplaceAll(name, "_", "-"))
}

// refuseUnknownHelp makes "help sok" the mistake that "sok" is.
func refuseUnknownHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil && help != root {
		help.Args = func(_ *cobra.Command, topic []string) error {
			_, _, err := root.Find(topic)
			return err
		}
	}
}

func execute(ctx context.Context, root *cobra.Command) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = Internal(fmt.Errorf("internal error: %v\nThis is a bug; "+
				"please report it with the command and this trace:\n%s", cause, debug.Stack()))
		}
	}()
	return root.ExecuteContext(ctx)
}

func flagError(command *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var known []string
		command.Flags().VisitAll(func(flag *pflag.Flag) { known = append(known, "--"+flag.Name) })
		hint := text.Suggest("--"+unknown.GetSpecifiedName(), known)
		if hint != "" && unknown.GetSpecifiedShortnames() == "" {
			return fmt.Errorf("%w%s", err, hint)
		}
	}
	return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
}

func showUsageOnBadArgs(command *cobra.Command) {
	check := command.Args
	if check == nil {
		return
	}
	command.Args = func(command *cobra.Command, args []string) error {
		if err := check(command, args); err != nil {
			return fmt.Errorf("%w; usage: %s", err, command.UseLine())
		}
		return nil
	}
}

func (a *App) printError(program string, err error) {
	if err == nil || err.Error() == ErrFailed.Error() {
		return
	}
	lines := strings.Split(strings.TrimSpace(err.Error()), "\n")
	for i, line := range lines {
		lines[i] = text.Printable(strings.ReplaceAll(line, "\t", "    "))
	}
	fmt.Fprintf(a.Stderr, "%s: %s\n", program, strings.Join(lines, "\n"))
}
