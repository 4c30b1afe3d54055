package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/bake"
)

func init() { register(newBuildCommand) }

func newBuildCommand(app *cli.App) *cobra.Command {
	var dir, only string
	var options bake.Options
	command := &cobra.Command{
		Use:   "build [WORLD] -o DIR",
		Short: "Bake a level into a package for each cell, with proxies",
		Long: `Bake a level into DIR: descriptor.json, manifest.json, persistent.glb, cells/*.glb
and proxies/*.glb. Run again, it makes only what has changed. The source is left alone.`,
		Example: `  staffa build tower.glb -o built
  staffa build staffa.yaml -o built --only proxies --set partition.proxy.method=merged`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if dir == "" {
				return errors.New("build needs a folder to write in; add -o DIR")
			}
			options.OnlyProxies = strings.EqualFold(only, "proxies")
			if only != "" && !options.OnlyProxies {
				return fmt.Errorf("--only is %q; write --only proxies, or leave it out", only)
			}
			return build(cmd, app, cli.WorldArg(args), dir, options)
		},
	}
	flags := command.Flags()
	flags.StringVarP(&dir, "output", "o", "", "write in the folder `DIR`")
	flags.StringVar(&only, "only", "", "make just the `proxies` again")
	flags.BoolVar(&options.Force, "force", false, "make everything again, and overwrite files that no build wrote")
	return command
}

func build(cmd *cobra.Command, app *cli.App, world, dir string, options bake.Options) error {
	config, err := app.ReadConfig(world)
	if err != nil {
		return err
	}
	var bar cli.Progress
	var start sync.Once
	options.Workers = app.Workers
	options.Progress = func(_, total int) {
		start.Do(func() { bar = app.Progress("baking", int64(total)) })
		bar.Add(1)
	}
	report, err := bake.Build(cmd.Context(), config, dir, options)
	bar.Close()
	whole := !errors.Is(err, bake.ErrNotWhole)
	if err != nil && whole {
		return err
	}
	app.Warn(report.Warnings)
	if !whole {
		err = printResult(app, report, "%s is as it was, since the build is not whole. Mend the cause, and build again.",
			dir)
		return cmp.Or(err, cli.ErrFailed)
	}
	return printResult(app, report, "%s: rebuilt %d of %d cells; %s triangles, %s in the finest proxies; %s%s", dir,
		report.Rebuilt, report.Cells,
		humanize.Comma(int64(report.Triangles)), humanize.Comma(int64(report.ProxyTriangles)),
		humanize.Bytes(uint64(report.Bytes)), describeProxies(report))
}

func describeProxies(report *bake.Report) string {
	if len(report.ProxyLevels) == 0 {
		return ""
	}
	pixels := make([]string, len(report.ProxyLevels))
	for i, level := range report.ProxyLevels {
		pixels[i] = fmt.Sprintf("%.1f", level.Error)
	}
	return fmt.Sprintf("; proxy draws: %s; error by level: %s px",
		humanize.Comma(int64(report.ProxyDraws)), strings.Join(pixels, ", "))
}

// printResult prints a result as JSON, or as one line.
func printResult[Result any](app *cli.App, result Result, format string, values ...any) error {
	if app.JSON {
		return app.PrintJSON(result)
	}
	_, err := fmt.Fprintln(app.Stdout, text.Printable(fmt.Sprintf(format, values...)))
	return err
}
