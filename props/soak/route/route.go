// Package route reads a recorded path from CSV, as engines and spreadsheets save it.
package route

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/text"
)

const (
	maxBytes = 64 << 20
	// maxSeconds is the longest route: a week.
	maxSeconds = 7 * 24 * 3600
)

// Route is where a pawn was, and when.
type Route struct {
	Name   string  `json:"name"`
	Points []Point `json:"points"` // At least two, by time; the first is at 0.
	// AxesAssumed means that no engine was named for it.
	AxesAssumed bool `json:"-"`
}

// Point is a position in Staffa's axes, some seconds into a route.
type Point struct {
	Time float64   `json:"time"`
	At   geom.Vec3 `json:"at"`
}

// Axes turns an engine's position into Staffa's.
type Axes func(geom.Vec3) geom.Vec3

func zUp(p geom.Vec3) geom.Vec3 { return p }
func yUp(p geom.Vec3) geom.Vec3 { return geom.Vec3{X: p.X, Y: -p.Z, Z: p.Y} }

var engines = map[string]Axes{
	"staffa": zUp, "blender": zUp, "gltf": yUp, "godot": yUp,
	"unity":  func(p geom.Vec3) geom.Vec3 { return geom.Vec3{X: -p.X, Y: -p.Z, Z: p.Y} },
	"unreal": func(p geom.Vec3) geom.Vec3 { return geom.Vec3{X: p.X / 100, Y: -p.Y / 100, Z: p.Z / 100} },
}

// Engines lists the names that [AxesOf] knows.
func Engines() []string { return slices.Sorted(maps.Keys(engines)) }

// AxesOf returns an engine's axes and unit.
func AxesOf(engine string) (Axes, error) {
	if axes, ok := engines[strings.ToLower(engine)]; ok {
		return axes, nil
	}
	return nil, fmt.Errorf("%q is no engine; use one of %s", engine, strings.Join(Engines(), ", "))
}

// Read reads a route from a file.
func Read(path string, axes Axes) (Route, error) {
	content, err := text.ReadFile(path, maxBytes)
	if err != nil {
		return Route{}, err
	}
	points, err := parse(content, axes)
	if err != nil {
		return Route{}, fmt.Errorf("%s: %w", path, err)
	}
	return Route{Name: path, Points: points}, nil
}

// ReadAll reads routes that use the axes of one engine, or Staffa's if engine is empty.
func ReadAll(paths []string, engine string) (routes []Route, err error) {
	axes, err := AxesOf(cmp.Or(engine, "staffa"))
	if err != nil {
		return nil, fmt.Errorf("--route-axes: %w", err)
	}
	for _, path := range paths {
		r, err := Read(path, axes)
		if err != nil {
			return nil, err
		}
		r.AxesAssumed = engine == ""
		routes = append(routes, r)
	}
	return routes, nil
}
