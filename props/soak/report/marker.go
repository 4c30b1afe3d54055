package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/worldgen"
)

// The classes of the markers that are no findings.
const (
	startClass  = "start"
	islandClass = "island"
)

// marker is a finding, the start or an island on a picture.
type marker struct {
	X, Y         float64
	Class, Title string
	Label        string // A finding's number, or a letter. A marker with none is a small dot.
	Trail        string // The path of the fall that led there, or the outline of the cell that it is about.
}

// IsLandmark reports whether it is the start or an island, which are drawn square.
func (m marker) IsLandmark() bool { return m.Class == startClass || m.Class == islandClass }

// pin is a marker that is still in the world, and on no picture.
type pin struct {
	marker
	at       geom.Vec3
	sighting *finding.Sighting // Nil for a landmark.
}

// pins lists what the pictures of the level mark, the most important first.
func pins(world *worldgen.World, r *finding.Result) (list []pin) {
	add := func(s *finding.Sighting, label string) {
		list = append(list, pin{marker{Class: string(s.Kind), Title: s.Message, Label: label}, s.Spot(world.Level), s})
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		if !f.Kind.HasPlace() {
			continue
		}
		add(&f.Sighting, strconv.Itoa(i+1))
		for j := range f.Places[:min(len(f.Places), maxPlaces)] {
			add(&f.Places[j], "")
		}
	}
	start := marker{Class: startClass, Title: "The start, at " + finding.Coordinates(world.Start), Label: "S"}
	list = append(list, pin{marker: start, at: world.Start})
	for i, island := range r.Coverage.Islands {
		title := fmt.Sprintf("An island of %s, at %s", squareMetres(island.Area), finding.Coordinates(island.At))
		list = append(list, pin{marker: marker{Class: islandClass, Title: title, Label: islandLabel(i)}, at: island.At})
	}
	return list
}

func islandLabel(index int) string { return string(rune('A' + index)) }

// markerRoom is the width of a marker with a label, in pixels.
const markerRoom = 20

// addMarker puts dots under labels. Labels that would cover each other stand side by side, towards the middle.
func addMarker(markers []marker, m marker, middle float64) []marker {
	if m.Label == "" {
		return slices.Insert(markers, 0, m)
	}
	covers := func(o marker) bool { return o.Label != "" && max(math.Abs(o.X-m.X), math.Abs(o.Y-m.Y)) < markerRoom-2 }
	step := math.Copysign(markerRoom, middle-m.X)
	for slices.ContainsFunc(markers, covers) {
		m.X += step
	}
	return append(markers, m)
}
