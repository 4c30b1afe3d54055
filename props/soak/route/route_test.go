package route

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
)

func read(t *testing.T, content string) ([]Point, error) {
	path := filepath.Join(t.TempDir(), "run.csv")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	r, err := Read(path, zUp)
	return r.Points, err
}

var spellings = map[string]string{
	"plain":         "time,x,y,z\n0,1,-2,3\n0.5,1250.25,0,4\n",
	"no header":     "10,1,-2,3\n10.5,1250.25,0,4",
	"German Excel":  "\ufeffLauf 3;;;\r\n;;;\r\nTime (s);X;Y;Z\r\n0;1;-2;3\r\n;;;\r\n0,5;1.250,25;0;4\r\n;;;\r\n",
	"quoted commas": "t,x,y,z\n0,1,-2,3\n\"0,5\",\"1250,25\",0,4\n",
	"thousands":     "sep=,\nt,x,y,z\n0,1,-2,3\n0.5,\"1,250.25\",0,4\n",
	"French":        "t;x;y;z\n0;1;−2;3\n0,5;1\u202f250,25;0;4\n",
	"tabs and more": "frame\t\tpos_z\tpos_y\tpos_x\ttime_ms\tnote\n1\t\t3\t-2\t1\t1000\ta, b\n" +
		"2\t\t4\t0\t1.25025e3\t1500\n",
	"spaces and clock": "# recorded today\ntime  x y z\n0:01:00   1 -2 3\n0:01:00.5 1250.25 0 4\n",
	"comments":         "# t x y z\n0 1 -2 3\n# lap 2\n0.5 1250.25 0 4\n",
	"centimetres":      "t,X [cm],Y [cm],Z (m)\n0,100,-200,3\n0.5,125025,0,4\n",
	"repeated header":  "t, x, y, z\n0, 1, -2, 3\nt, x, y, z\n0.5, 1250.25, 0, 4\n",
}

func TestSpellingsOfOneRoute(t *testing.T) {
	want := []Point{{0, geom.Vec3{X: 1, Y: -2, Z: 3}}, {0.5, geom.Vec3{X: 1250.25, Z: 4}}}
	for name, content := range spellings {
		if got, err := read(t, content); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestBadRoutesNameThePlace(t *testing.T) {
	for content, want := range map[string]string{
		"":                                    "no row names the columns",
		"t,x,y\n0,1,2\n1,2,3":                 "no row names the columns",
		"frame,x,y,z\n0,1,2,3\n1,1,2,3":       `line 1: the heading "frame" is not known`,
		"t,x,y,z,pos_x\n0,1,2,3,4\n1,1,2,3,4": "line 1: two columns could be x",
		"t,x,y,z\n0,1,2,3":                    "fewer than two",
		"t,x,y,z\n0,1,2,3\n\n1,1,two,3":       `line 4: y is "two"`,
		"t,x,y,z\n0,1,2,3\n1,1,NaN,3":         `line 3: y is "NaN"`,
		"t,x,y,z\n#N/A,1,2,3\n1,1,2,3":        `line 2: time is "#N/A"`,
		"t,x,y,z\n0,1,2,3\n1,1,2":             "line 3: z is missing",
		"t,x,y,z\n2,1,2,3\n1,1,2,3":           "line 3: the time goes back",
		"t,x,y,z\n0,1,2,3\n1,1e9,2,3":         "line 3: the position is outside",
		"t,x,y,z\n0,1,2,3\n1e9,1,2,3":         "the limit is a week",
		"t;x;y;z\n0;1;2;3\n1;1,250;2;3":       "line 3: 1,250 may be a fraction or thousands",
		"t;x;y;z\n0,5;1;2;3\n1;1.25;2;3":      `line 3: x is "1.25"`,
		"t,x,y,z\n0,1,2,3\n0,5,1,25,2,5,3,5":  "line 3: it has more cells than the header",
	} {
		if _, err := read(t, content); err == nil || !strings.Contains(err.Error(), "run.csv: ") ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestAxes(t *testing.T) {
	for engine, theirs := range map[string]geom.Vec3{
		"Unreal":  {X: 100, Y: -200, Z: 300},
		"godot":   {X: 1, Y: 3, Z: -2},
		"unity":   {X: -1, Y: 3, Z: -2},
		"blender": {X: 1, Y: 2, Z: 3},
	} {
		if axes, err := AxesOf(engine); err != nil || axes(theirs) != (geom.Vec3{X: 1, Y: 2, Z: 3}) {
			t.Errorf("%s: %v", engine, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, content := range spellings {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		points, _ := parse(content, zUp)
		for i, p := range points {
			if !p.At.Finite() || !(p.Time >= points[max(i-1, 0)].Time && p.Time <= maxSeconds) {
				t.Fatalf("point %d is %v", i, p)
			}
		}
	})
}
