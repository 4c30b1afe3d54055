package field

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/worldgen/internal/land/terrain"
)

// tags are a TIFF's fields. Each is a []uint16, a []float64 or a string.
type tags map[uint16]any

const (
	stripOffsets, stripBytes, sampleFormat        = 273, 279, 339
	pixelScale, tiepoint, transformation, geoKeys = 33550, 33922, 34264, 34735
	gdalMetadata, gdalNoData                      = 42112, 42113
)

// survey returns a TIFF of 2 × 2 samples of 16 bits, with a strip for each row.
func survey(samples [4]uint16, more tags) string {
	fields := tags{
		256: []uint16{2}, 257: []uint16{2}, 258: []uint16{16}, 278: []uint16{1},
		stripOffsets: []uint16{8, 12}, stripBytes: []uint16{4, 4},
	}
	maps.Copy(fields, more)
	little := binary.LittleEndian
	file, _ := binary.Append([]byte("II*\x00...."), little, samples)
	directory := little.AppendUint16(nil, uint16(len(fields)))
	for _, tag := range slices.Sorted(maps.Keys(fields)) {
		kind, size, value := uint16(3), 2, fields[tag]
		switch typed := value.(type) {
		case []float64:
			kind, size = 12, 8
		case string:
			kind, size, value = 2, 1, []byte(typed+"\x00")
		}
		data, _ := binary.Append(nil, little, value)
		directory = little.AppendUint16(little.AppendUint16(directory, tag), kind)
		directory = little.AppendUint32(directory, uint32(len(data)/size))
		if len(data) <= 4 {
			directory = append(directory, append(data, 0, 0, 0)[:4]...)
		} else {
			directory, file = little.AppendUint32(directory, uint32(len(file))), append(file, data...)
		}
	}
	little.PutUint32(file[4:], uint32(len(file)))
	return string(append(file, directory...))
}

// placed gives a survey square pixels whose middle is at a northing, and GeoKeys as ids and values.
func placed(pixel, north float64, keys ...uint16) tags {
	directory := []uint16{1, 1, 0, uint16(len(keys) / 2)}
	for pair := range slices.Chunk(keys, 2) {
		directory = append(directory, pair[0], 0, 1, pair[1])
	}
	return tags{pixelScale: []float64{pixel, pixel, 0}, tiepoint: []float64{0, 0, 0, 7, north + pixel, 0}, geoKeys: directory}
}

func band(items ...string) tags {
	text := ""
	for pair := range slices.Chunk(items, 2) {
		text += `<Item name="` + strings.ToUpper(pair[0]) + `" sample="0" role="` + pair[0] + `">` + pair[1] + "</Item>"
	}
	return tags{gdalMetadata: "<GDALMetadata>" + text + "</GDALMetadata>"}
}

func (fields tags) and(more tags) tags {
	maps.Copy(fields, more)
	return fields
}

func utm() tags { return placed(30, 5e6, 1024, 1, 3072, 32633, 3076, 9001) }

func TestASurveyGivesItsOwnHeightsUnlessAKeySaysOtherwise(t *testing.T) {
	signed := tags{sampleFormat: []uint16{2}}
	for _, c := range []struct {
		name, keys string
		fields     tags
		sample     uint16
		want       float64
	}{
		{"unsigned", "", utm(), 1027, 1027},
		{"unsigned, with no place", "", nil, 1027, 1027},
		{"a terrain tool's", "", nil, 13107, 20},
		{"scaled", "", band("scale", "0.1", "offset", "0").and(signed), 10268, 1026.8},
		{"scaled and unsigned", "", band("scale", "0.1", "offset", "-500"), 15268, 1026.8},
		{"in feet, by GDAL", "", band("unittype", "ft"), 10000, 3048},
		{"in feet, by GeoKey", "", placed(30, 0, 1024, 1, 4099, 9002).and(signed), 10000, 3048},
		{"with a range", ", range: [0, 655.35]", utm().and(band("scale", "0.1")), 1027, 10.27},
		{"with a range and voids", ", range: [0, 655.35]", tags{gdalNoData: "1"}, 1027, 10.27},
		{"for an engine", ", engine: unreal, origin: [0, -1]", utm(), 32768 + 128, 1},
	} {
		ground := mustBuild(t, heightmapOf("h.tif"+c.keys), "h.tif", survey([4]uint16{1, 1, c.sample, 1}, c.fields)).Terrain
		if got := at(ground.Heights, 0, 0); !(math.Abs(got-c.want) < 1e-6) {
			t.Errorf("%s: got %g, want %g", c.name, got, c.want)
		}
	}
}

func TestASurveyGivesItsOwnSpacingUnlessAKeySaysOtherwise(t *testing.T) {
	tile := strings.Repeat("\x00", 2*1201*1201)
	tiff := func(fields tags) string { return survey([4]uint16{1, 2, 3, 4}, fields) }
	turned := tags{transformation: []float64{3, 8, 0, 0, 4, -6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}}
	// A degree is 55,800 m by 111,412 m at 60°, and 111,315 m by 110,574 m half a degree from the equator.
	for _, c := range []struct {
		name, keys, content string
		east, north         float64
	}{
		{"metres", "h.tif", tiff(utm()), 30, 30},
		{"feet", "h.tif", tiff(placed(100, 0, 1024, 1, 3076, 9002)), 30.48, 30.48},
		{"degrees", "h.tif", tiff(placed(0.001, 60, 1024, 2)), 55.8, 111.412},
		{"Web Mercator at 60°", "h.tif", tiff(placed(20, 8_399_738, 1024, 1, 3072, 3857)), 10, 10},
		{"a matrix", "h.tif", tiff(turned), 5, 10},
		{"a key", "h.tif, spacing: 2", tiff(utm()), 2, 2},
		{"a plain picture", "h.tif", tiff(nil), 1, 1},
		{"a tile", "s01e033.hgt", tile, 111_315, 110_574},
		{"a tile with a key", "S01E033.hgt, spacing: 90", tile, 108_000, 108_000},
	} {
		size := mustBuild(t, heightmapOf(c.keys), fileOf(c.keys), c.content).Terrain.(*terrain.Heightmap).Size()
		if !(math.Abs(size.X/c.east-1) < 1e-5 && math.Abs(size.Y/c.north-1) < 1e-5) {
			t.Errorf("%s: got %v, want %g by %g", c.name, size, c.east, c.north)
		}
	}
	ground := mustBuild(t, heightmapOf("h.tif"), "h.tif", tiff(turned)).Terrain
	if got := at(ground.Heights, 2.5, 10); got != 1.5 {
		t.Errorf("halfway along the northern edge it is %g m high", got)
	}
}

func TestNoDataAndBlocksThatAreLeftOutAreVoids(t *testing.T) {
	sparse := func() tags { return tags{stripOffsets: []uint16{0, 12}, stripBytes: []uint16{0, 4}} }
	for _, c := range []struct {
		name   string
		fields tags
		want   float64
	}{
		{"unsigned", tags{gdalNoData: "65535"}, math.NaN()},
		{"sparse", sparse().and(tags{gdalNoData: "9"}), math.NaN()},
		{"sparse and signed", sparse().and(tags{gdalNoData: "-9999", sampleFormat: []uint16{2}}), math.NaN()},
		{"sparse, with no such value", sparse(), 0},
	} {
		ground := mustBuild(t, heightmapOf("h.tif"), "h.tif", survey([4]uint16{65535, 65535, 70, 80}, c.fields.and(utm()))).Terrain
		north, south := at(ground.Heights, 15, 30), at(ground.Heights, 15, 0)
		if south != 75 || cmp.Compare(north, c.want) != 0 {
			t.Errorf("%s: got %g in the north and %g in the south", c.name, north, south)
		}
	}
}

func TestASurveyWhoseUnitIsInDoubtNamesTheKey(t *testing.T) {
	for _, c := range []struct {
		name, key string
		fields    tags
		sample    uint16
	}{
		{"stretched over 16 bits", "range", utm(), 65535},
		{"fathoms", "range", band("unittype", "fathom"), 5},
		{"chains", "spacing", placed(1, 0, 1024, 1, 3076, 9097), 5},
		{"degrees that are not said", "spacing", placed(0.0003, 44), 5},
	} {
		_, err := build(t, heightmapOf("h.tif"), "h.tif", survey([4]uint16{c.sample}, c.fields))
		if err == nil || !strings.Contains(err.Error(), "terrain.heightmap."+c.key) {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}

func TestHashFollowsASurveysOwnScales(t *testing.T) {
	hashes := map[uint64]bool{}
	for _, fields := range []tags{utm(), placed(10, 0, 1024, 1), utm().and(band("scale", "2"))} {
		hashes[mustBuild(t, heightmapOf("h.tif"), "h.tif", survey([4]uint16{5}, fields)).Hash] = true
	}
	if len(hashes) != 3 {
		t.Errorf("three terrains have %d hashes", len(hashes))
	}
}
