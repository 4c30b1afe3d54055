package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func init() { register(newInitCommand) }

const (
	schemaName     = "staffa.schema.json"
	schemaTitle    = `"title": "Staffa world file"`
	maxSchemaBytes = 1 << 20
)

type initResult struct {
	WorldFile  string  `json:"world_file"`
	Schema     string  `json:"schema"`
	CellHeight float64 `json:"cell_height"`

	area string // Of a heightmap, as --area takes it.
}

func newInitCommand(app *cli.App) *cobra.Command {
	var path string
	var force bool
	command := &cobra.Command{
		Use:   "init [LEVEL or HEIGHTMAP]",
		Short: "Write a commented world file and its JSON Schema",
		Long: `Init writes a world file with every setting and a comment on each, and beside it
` + schemaName + `, with which an editor checks and completes it.
With a HEIGHTMAP (.png, .tif, .exr, .r16, .r32, .raw, .hgt) it puts the demo's layers
on that terrain, and with neither it writes the demo's settings.`,
		Example: `  staffa init tower.glb
  staffa init hills.png --set terrain.heightmap.spacing=2 -o hills.yaml`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			result := initResult{WorldFile: path, Schema: filepath.Join(filepath.Dir(path), schemaName)}
			level := "" // The demo, and never the world file that this is about to write.
			if len(args) > 0 {
				level = args[0]
			}
			if err := result.write(command.Context(), app, level, force); err != nil {
				return err
			}
			if app.JSON {
				return app.PrintJSON(result)
			}
			fmt.Fprintf(app.Stdout, "Wrote %s and %s", text.Printable(result.WorldFile), text.Printable(result.Schema))
			next := text.Command("staffa", "soak", path)
			if isHeightmap(level) {
				fmt.Fprintln(app.Stdout, ". Check spacing and range under terrain.")
				next = text.Command("staffa", "scatter", path, "--area", result.area, "--preview", "preview.png")
			} else {
				fmt.Fprintf(app.Stdout, ", with cells %v m high.\n", result.CellHeight)
			}
			fmt.Fprintln(app.Stdout, "Next:", text.Printable(next))
			return nil
		},
	}
	command.Flags().StringVarP(&path, "output", "o", cli.DefaultWorldFile, "write the world file to `FILE`")
	command.Flags().BoolVar(&force, "force", false, "replace files that are already there")
	return command
}

func (r *initResult) write(ctx context.Context, app *cli.App, level string, force bool) error {
	schema, err := worldfile.Schema()
	if err != nil {
		return cli.Internal(err)
	}
	if err := r.checkPaths(force); err != nil {
		return err
	}
	world, err := openForInit(ctx, app, level)
	if err != nil {
		return err
	}
	r.area = firstArea(world)
	// A number, unlike auto, keeps the cells where they are as the level grows.
	config := *world.Config
	r.CellHeight = world.Level.Grid.Height
	config.Partition.CellHeight = r.CellHeight
	settings, err := config.MarshalCommented(filepath.Dir(r.WorldFile))
	if err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(r.Schema, schema); err != nil {
		return err
	}
	const header = "# yaml-language-server: $schema=" + schemaName + "\n" +
		"# Every key is optional. Lengths are metres and times seconds, or carry a unit: 150cm, 20ms.\n\n"
	return atomicfile.WriteBytes(r.WorldFile, append([]byte(header), settings...))
}

func openForInit(ctx context.Context, app *cli.App, path string) (*worldgen.World, error) {
	options := worldgen.Options{SkipProxies: true, SkipFloors: true}
	read := configureHeightmap
	if path == "" {
		read = func(_ string, sets []string) (*worldfile.Config, error) { return worldfile.Demo().With(sets...) }
	} else if !isHeightmap(path) {
		return app.Open(ctx, path, options)
	}
	config, err := read(path, app.Overrides())
	if err != nil {
		return nil, err
	}
	world, err := worldgen.Generate(ctx, config, options)
	if err == nil {
		app.Warn(world.Warnings)
		spellOutRange(world.Config.Terrain.Heightmap)
	}
	return world, err
}

// checkPaths lets a schema that any release wrote be renewed, as several world files may share it.
func (r *initResult) checkPaths(force bool) error {
	if extension := strings.ToLower(filepath.Ext(r.WorldFile)); extension != ".yaml" && extension != ".yml" {
		return fmt.Errorf("%s is no name for a YAML file; end it with .yaml", r.WorldFile)
	}
	if force {
		return nil
	}
	paths := []string{r.WorldFile}
	if present, err := text.ReadFile(r.Schema, maxSchemaBytes); err != nil || !strings.Contains(present, schemaTitle) {
		paths = append(paths, r.Schema)
	}
	for _, path := range paths {
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s is already there; pass --force to replace it, or -o to write elsewhere", path)
		}
	}
	return nil
}
