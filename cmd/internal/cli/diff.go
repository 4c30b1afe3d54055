package cli

import (
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/internal/output"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

// DiffFlags are the flags of a comparison.
type DiffFlags struct{ Area, Preview string }

// Add gives the flags to a command.
func (f *DiffFlags) Add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.Area, "area", "", "compare every tile whose centre is in `X0,Y0,X1,Y1`, in metres")
	cmd.Flags().StringVar(&f.Preview, "preview", "", "draw the changes from above into `PNG`")
}

// Run compares two worlds and prints the counts. It returns ErrFailed if they differ.
func (f *DiffFlags) Run(ctx context.Context, app *App, oldPath, newPath string) error {
	area, err := parseArea(f.Area)
	if err != nil {
		return err
	}
	paths := ScatterPaths{Preview: f.Preview}
	if err := paths.checkPreview(); err != nil {
		return err
	}
	before, err := app.OpenAsBuilt(ctx, oldPath, ScatterWorld)
	if err != nil {
		return err
	}
	after, err := app.Open(ctx, newPath, ScatterWorld)
	if err != nil {
		return err
	}
	if err := paths.spare(slices.Concat(before.Files, after.Files)); err != nil {
		return err
	}
	comparison, err := scatter.Compare(before, after, area)
	if err != nil {
		return err
	}
	var difference *scatter.Difference
	bar := app.Progress("diff", comparison.Tiles())
	err = app.fillOutput(f.Preview, func(picture io.Writer) (err error) {
		difference, err = comparison.Run(ctx, picture, scatter.Options{Workers: app.Workers, Progress: bar.Add})
		return err
	})
	bar.Close()
	if err != nil {
		return err
	}
	if app.JSON {
		err = output.WriteJSON(app.Stdout, difference)
	} else {
		_, err = io.WriteString(app.Stdout, difference.String()+paths.written())
	}
	if err == nil && difference.Any() {
		return ErrFailed
	}
	return err
}
