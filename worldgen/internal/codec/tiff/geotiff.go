package tiff

import (
	"encoding/xml"
	"math"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/samples"
)

// The GeoKeys that are read, from OGC GeoTIFF 1.1.
const (
	keyModelType     = 1024
	keyAngularUnits  = 2054
	keyProjection    = 3072
	keyLinearUnits   = 3076
	keyVerticalUnits = 4099
)

// Values of those keys. All but the first two are EPSG codes.
const (
	projected   = 1
	geographic  = 2
	webMercator = 3857
	degree      = 9102
)

const (
	foot       = 0.3048
	surveyFoot = 1200.0 / 3937
)

// unitCodes gives the metres in each unit of length, by its EPSG code. A file that names none has metres.
var unitCodes = map[uint64]float64{0: 1, 9001: 1, 9002: foot, 9003: surveyFoot}

// unitNames does the same for the names that GDAL's users give a band's unit.
var unitNames = map[string]float64{
	"m": 1, "metre": 1, "metres": 1, "meter": 1, "meters": 1, "dm": 0.1, "cm": 0.01, "mm": 0.001,
	"ft": foot, "foot": foot, "feet": foot, "us survey foot": surveyFoot,
}

// georeference returns nil for a plain picture.
func (p *picture) georeference() *samples.Georeference {
	band, spacing := p.bandMetadata(), p.spacing()
	if spacing == nil && band["scale"] == "" && band["offset"] == "" && band["unittype"] == "" {
		return nil
	}
	unit := unitCodes[p.geoKey(keyVerticalUnits)]
	if name := band["unittype"]; name != "" {
		unit = unitNames[strings.ToLower(name)]
	}
	scale, offset := numberOr(band["scale"], 1), numberOr(band["offset"], 0)
	return &samples.Georeference{Scale: scale * unit, Offset: offset * unit, Spacing: spacing}
}

func numberOr(text string, absent float64) float64 {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return absent
	}
	return number
}

// bandMetadata returns what GDAL says of the first band, by the role of each item.
func (p *picture) bandMetadata() map[string]string {
	var metadata struct {
		Item []struct {
			Sample string `xml:"sample,attr"`
			Role   string `xml:"role,attr"`
			Value  string `xml:",chardata"`
		}
	}
	_ = xml.Unmarshal([]byte(p.text(tagMetadata)), &metadata) // Most files have none.
	band := map[string]string{}
	for _, item := range metadata.Item {
		if item.Sample == "0" {
			band[item.Role] = strings.TrimSpace(item.Value)
		}
	}
	return band
}

// geoKey returns a key that is one number, or 0 if it is absent.
// After a header of four numbers, each key has four: its id, where its value is, a count and the value.
func (p *picture) geoKey(id uint64) uint64 {
	for i := 4; i+3 < p.count(tagGeoKeys); i += 4 {
		if p.at(tagGeoKeys, i) == id && p.at(tagGeoKeys, i+1) == 0 {
			return p.at(tagGeoKeys, i+3)
		}
	}
	return 0
}

// spacing is that of [samples.Georeference], at the middle of the picture.
func (p *picture) spacing() *geom.Vec2 {
	step, north, found := p.grid()
	if !found {
		return nil
	}
	// With no model the unit is not said. A step this small is surely in degrees.
	const finestSurvey = 0.01
	model, angle := p.geoKey(keyModelType), p.geoKey(keyAngularUnits)
	switch {
	case model == geographic && (angle == 0 || angle == degree) && math.Abs(north) < 90:
		return new(samples.DegreesToMetres(step, north))
	case model == projected && p.geoKey(keyProjection) == webMercator:
		return new(step.Scale(1 / mercatorStretch(north)))
	case model == projected, model == 0 && step.Y >= finestSurvey:
		return new(step.Scale(unitCodes[p.geoKey(keyLinearUnits)]))
	}
	return &geom.Vec2{}
}

// grid returns the size of a pixel, and how far north the middle of the picture is, both in the file's own unit.
func (p *picture) grid() (step geom.Vec2, north float64, found bool) {
	middle := geom.Vec2{X: float64(p.width), Y: float64(p.height)}.Scale(0.5)
	switch {
	case p.count(tagPixelScale) >= 2:
		east, south := p.double(tagPixelScale, 0), p.double(tagPixelScale, 1)
		tiedRow, tiedNorth := p.double(tagTiepoint, 1), p.double(tagTiepoint, 4)
		return geom.Vec2{X: math.Abs(east), Y: math.Abs(south)}, tiedNorth - float64((middle.Y-tiedRow)*south), true
	case p.count(tagTransformation) == 16:
		at := func(row, column int) float64 { return p.double(tagTransformation, 4*row+column) }
		along, down := geom.Vec2{X: at(0, 0), Y: at(1, 0)}, geom.Vec2{X: at(0, 1), Y: at(1, 1)}
		north = at(1, 3) + middle.Dot(geom.Vec2{X: along.Y, Y: down.Y})
		return geom.Vec2{X: along.Length(), Y: down.Length()}, north, true
	}
	return step, 0, false
}

// mercatorStretch returns how many of Web Mercator's metres cover one on the ground.
// That is a hyperbolic cosine, summed here because math.Cosh differs between machines.
func mercatorStretch(north float64) float64 {
	x := north / samples.EarthRadius
	sum, term := 1.0, 1.0
	for n := 2.0; n <= 30; n += 2 {
		term = term * x * x / (n * (n - 1))
		sum += term
	}
	return sum
}
