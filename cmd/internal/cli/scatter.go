package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/internal/filekind"
	"github.com/staffa-sim/staffa/internal/output"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

// ScatterWorld leaves out of a world what scatter and explain do not need.
var ScatterWorld = worldgen.Options{SkipProxies: true, SkipFloors: true}

// standardOutput is the path that stands for it.
const standardOutput = "-"

// ScatterFlags are the flags of an export, on one machine or on many.
type ScatterFlags struct {
	Area, Format string
	ScatterPaths
}

// ScatterPaths say where an export goes. Either may be empty.
type ScatterPaths struct {
	Output  string `json:"output"`
	Preview string `json:"preview"`
}

// Add gives the flags to a command.
func (f *ScatterFlags) Add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Area, "area", "", "export every tile whose centre is in `X0,Y0,X1,Y1`, in metres")
	flags.StringVar(&f.Format, "format", "",
		"write `FORMAT`: csv, glb, glb-nodes, godot, unreal or unity (default: by the extension)")
	flags.StringVarP(&f.Output, "output", "o", "", "write the instances to `PATH`; - is standard output")
	flags.StringVar(&f.Preview, "preview", "", "draw the area from above into `PNG`")
	formats := []string{
		string(scatter.CSV), string(scatter.GLB), string(scatter.GLBNodes), string(scatter.Godot),
		string(scatter.Unreal), string(scatter.Unity),
	}
	// It fails only for an unknown flag.
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
}

// ScatterJob is an export whose flags and world have been checked.
type ScatterJob struct {
	World  *worldgen.World
	Spec   scatter.Spec
	Export *scatter.Export
	ScatterPaths
}

// Open checks the flags, and opens the world among a command's arguments.
func (f *ScatterFlags) Open(ctx context.Context, app *App, args []string) (job *ScatterJob, err error) {
	job = &ScatterJob{ScatterPaths: f.ScatterPaths}
	job.Spec, err = f.spec()
	if err != nil {
		return nil, err
	}
	job.World, err = app.Open(ctx, WorldArg(args), ScatterWorld)
	if err != nil {
		return nil, err
	}
	if err := f.spare(job.World.Files); err != nil {
		return nil, err
	}
	job.Export, err = scatter.New(job.World, job.Spec)
	return job, err
}

func (f *ScatterFlags) spec() (spec scatter.Spec, err error) {
	spec.Area, err = parseArea(f.Area)
	if err != nil {
		return spec, err
	}
	spec.Preview = f.Preview != ""
	if err := f.checkPreview(); err != nil {
		return spec, err
	}
	switch {
	case f.Output == "" && (f.Format != "" || !spec.Preview):
		err = errors.New("give -o PATH for the instances, such as -o forest.glb, or only --preview PNG for a picture")
	case f.Format != "":
		spec.Format, err = scatter.ParseFormat(f.Format)
	case f.Output != "":
		var known bool
		spec.Format, known = scatter.FormatOf(f.Output)
		if !known {
			err = fmt.Errorf("cannot tell the format of %s; end it in .csv, .glb or .tscn, or give --format", f.Output)
		}
	}
	return spec, err
}

func parseArea(flag string) (hexa.Rect, error) {
	var corners [4]float64
	err := ParseMetres("--area", "X0,Y0,X1,Y1", flag, corners[:])
	return hexa.Rect{Min: geom.Vec2{X: corners[0], Y: corners[1]}, Max: geom.Vec2{X: corners[2], Y: corners[3]}}, err
}

func (p *ScatterPaths) checkPreview() error {
	if p.Preview == standardOutput || p.Preview != "" && sameFile(p.Preview, p.Output) {
		return errors.New("--preview needs a file of its own; name one, such as preview.png")
	}
	return nil
}

// ParseMetres reads a flag's value of lengths between commas, and fills all of into. Form names them, for messages.
func ParseMetres(flag, form, value string, into []float64) error {
	if value == "" {
		return fmt.Errorf("give %s %s, in metres", flag, form)
	}
	words := strings.Split(strings.Trim(value, "[]() "), ",")
	if len(words) != len(into) {
		return fmt.Errorf("%s %q needs %d numbers between commas, not %d; write it as %s, with . for decimals",
			flag, value, len(into), len(words), form)
	}
	for i, word := range words {
		var err error
		into[i], err = strconv.ParseFloat(strings.TrimSpace(word), 64)
		if err != nil {
			return fmt.Errorf("%s has %q, which is not a number; write it as %s, in metres", flag, word, form)
		}
	}
	return nil
}

// spare refuses to write over what the world is made from, such as its heightmap, or a file of another kind.
func (p *ScatterPaths) spare(inputs []string) error {
	for _, input := range inputs {
		for _, path := range []string{p.Output, p.Preview} {
			if sameFile(path, input) {
				return fmt.Errorf("%s is one of the world's own files; write to another name", path)
			}
		}
	}
	// Staffa wrote a committed level too, so its first bytes are like an export's.
	if p.Output != "" && bake.HasBackup(p.Output) {
		return fmt.Errorf("%s is a committed level, and would be lost; choose another name", p.Output)
	}
	if p.Output == standardOutput {
		return filekind.Preview.Check(p.Preview)
	}
	return errors.Join(filekind.Export.Check(p.Output), filekind.Preview.Check(p.Preview))
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	if errFirst == nil && errSecond == nil {
		return os.SameFile(first, second)
	}
	a, errFirst = filepath.Abs(a)
	b, errSecond = filepath.Abs(b)
	return errFirst == nil && errSecond == nil && a == b
}

// Finish opens the outputs for run, which is Export.Write or Export.Join, and
// prints its report. If run fails, files from an earlier export stay whole.
func (j *ScatterJob) Finish(app *App, run func(scatter.Output, scatter.Options) (*scatter.Report, error)) error {
	var report *scatter.Report
	app.Warn(j.Export.Warnings())
	bar := app.Progress("scatter", j.Export.Tiles())
	err := app.fillOutput(j.Output, func(data io.Writer) error {
		return app.fillOutput(j.Preview, func(preview io.Writer) (err error) {
			report, err = run(scatter.Output{Data: data, Preview: preview}, scatter.Options{
				Workers: app.Workers, Progress: bar.Add,
			})
			return err
		})
	})
	bar.Close()
	if err != nil {
		return err
	}
	return j.print(app, report)
}

func (a *App) fillOutput(path string, fill func(io.Writer) error) error {
	switch path {
	case "":
		return fill(nil)
	case standardOutput:
		return fill(a.Stdout)
	}
	return atomicfile.Write(path, fill)
}

func (j *ScatterJob) print(app *App, report *scatter.Report) error {
	var instances int64
	for _, layer := range report.Layers {
		instances += layer.Placed + layer.Ghosts
	}
	if instances == 0 {
		app.Warn([]components.Warning{
			{
				Kind: "nothing-placed",
				Message: "no layer placed anything in this area; " +
					"check that it lies on the terrain, or ask staffa explain --at X,Y",
			},
		})
	}
	out := app.Stdout
	if j.Output == standardOutput {
		out = app.Stderr
	}
	if app.JSON {
		return output.WriteJSON(out, report)
	}
	_, err := io.WriteString(out, report.String()+j.written())
	return err
}

func (p *ScatterPaths) written() (lines string) {
	for _, path := range []string{p.Output, p.Preview} {
		if path != "" && path != standardOutput {
			lines += "Wrote " + path + "\n"
		}
	}
	return lines
}
