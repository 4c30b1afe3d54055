package loadtimes

import (
	"fmt"
	"strings"
	"testing"
)

const unreal = "NameOnDisk\tNameInMemory\tTimeQueuedForLoadingMS\tTimeLoadingMS\tTimeQueuedForAddToWorldMS\tTimeAddingToWorldMS\tTimeInWorldS\t" +
	"TimeQueuedForRemoveFromWorldMS\tTimeRemovingFromWorldMS\tStreamInDistance_Cell\tStreamInDistance_Content\tStreamInSourceLocation\tCellBounds\tContentBounds\tbIsHLOD\n" +
	"/Game/A\t/Memory/A\t100.0\t1000.0\t150.0\t250.0\t9.0\t\t\t512.0\t600.0\t1,2,3\t0,0,0,9,9,9\t\t0\n" +
	"/Game/B\t/Memory/B\t50.0\t200.0\t\t\t\t\t\t\t\t\t\t\t0\n" +
	"/Game/Unfinished\tNone\t50.0\t\t\t\t\t\t\t\t\t\t\t\t0\n" +
	"/Game/H\t/Memory/H\t0.0\t125.0\t0.0\t0.0\t1.0\t\t\t\t\t\t\t\t1\n" +
	"[platform]\tWindows\t[config]\tTest\t\n"

const recording = "# staffa recording 1\n#: {\"tick_rate\":40}\n# resumed 0,0,9 full 0\n# began 0,0,1 full 0\n# began 0,0,2 full 0\n# began 0,0,1 proxy 0\n# began 0,0,3 full 0\n" +
	"# ended 0,0,1 proxy 5\n# failed 0,0,3 full 6\n# ended 0,0,9 full 7\n# ended 0,0,2 full 10\n# ended 0,0,1 full 60\n# began 0,0,4 fu"

var files = map[string]string{
	"seconds,proxy\n1.5,0\n0.125,1\n0.25,\n":                                                           "&{[0.25 1.5] [0.125]}",
	"\ufeffMy laptop\r\n\r\nCell;Load time (s);HLOD\r\na;1,5;no\r\nb;0,25;NO\r\nc;0,125;yes\r\n;;\r\n": "&{[0.25 1.5] [0.125]}",
	unreal:                                "&{[0.25 1.5] [0.125]}",
	recording:                             "&{[0.25 1.5] [0.125]}",
	"seconds,proxy\n1.5,0.0\n0.125,1.0\n": "&{[1.5] [0.125]}",
	"ms;proxy\n1500;0,0\n125;1,0\n":       "&{[1.5] [0.125]}",
	"cell,seconds\na,1.5\nb,0.25\nTotal,1.75\n": "&{[0.25 1.5] []}",
	"cell,ms\na,10\nb,20\nc,40\nSumme,70\n":     "line 5 is the sum of the rows above",
	"load_ms\n1500\n250\n":                      "&{[0.25 1.5] []}",
	"seconds\n1,5\n0,25\n":                      "&{[0.25 1.5] []}",
	"ms\n\"1,500.0\"\n250\nms\n":                "&{[0.25 1.5] []}",
	"ms\n1,500\n":                               "line 2: 1,500 may be a fraction or thousands",
	"cell,seconds\na,1,5\n":                     "line 2 has more cells than the header",
	"time\n1.5\n":                               "head the load times with their unit",
	"":                                          "head the load times with their unit",
	"seconds\n1\n#N/A\n":                        `line 3: "#n/a" is no time`,
	"seconds\n-1\n":                             "is no time from 0 to 3600 s",
	"seconds,proxy\n1,maybe\n":                  "write 1 or 0",
	"seconds,proxy\n1,1\n":                      "no finished load of a cell",
}

func TestProfiles(t *testing.T) {
	for content, want := range files {
		times, err := parse([]byte(content))
		got := fmt.Sprint(times)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%.60q: got %s, want %s", content, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for content := range files {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if times, err := parse(data); err == nil && !(times.Full[0] >= 0 && times.Full[len(times.Full)-1] <= maxSeconds) {
			t.Errorf("got %v", times)
		}
	})
}
