package route

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/internal/text"
)

// table is the rows of numbers, and which of their cells hold the time, X, Y and Z.
type table struct {
	*text.Table
	columns   [4]int
	perSecond float64 // Units of the time column.
	// metres is the unit of X, Y and Z where their headings give one, and otherwise 0.
	metres [3]float64
}

var columnNames = [4]string{"time", "x", "y", "z"}

var errNoTable = errors.New("no row names the columns time, x, y and z, and none is four numbers; " +
	"add that header above the rows")

// findTable looks for a header, and then for bare numbers.
func findTable(content string) (*table, error) {
	format := text.TableFormat{Separators: ";\t|, ", MaxTitles: 100, Starts: isHeader}
	if found, ok := format.Find(content); ok {
		t, err := readHeader(found.Header)
		t.Table = withoutComments(found)
		return t, err
	}
	format.Starts = isFourNumbers
	format.NoHeader = true
	found, ok := format.Find(content)
	if !ok {
		return nil, errNoTable
	}
	t := &table{Table: withoutComments(found), perSecond: 1}
	columns, _ := numberColumns(found.Rows[0])
	copy(t.columns[:], columns)
	for _, title := range slices.Backward(found.Titles) {
		if _, allNumbers := numberColumns(title); !allNumbers {
			return t, checkTitle(title)
		}
	}
	return t, nil
}

// withoutComments takes only "# " to start one: #N/A is a spreadsheet's error, and a row that must not go missing.
func withoutComments(t *text.Table) *text.Table {
	t.Rows = slices.DeleteFunc(t.Rows, func(r text.Row) bool {
		return r.Cells[0] == "#" || strings.HasPrefix(r.Cells[0], "# ")
	})
	return t
}

var (
	// A heading may be such as "Time (s)", "pos_x", "Location.X" or "Z [cm]".
	timeHeading = regexp.MustCompile(`^(?:(?:game|world|elapsed)[ _.]?)?` +
		`(?:t|time|timestamp|seconds?|secs?|elapsed)(?:[ _]*[(\[]?(s|sec|seconds|ms)[)\]]?)?$`)
	axisHeading = regexp.MustCompile(
		`^(?:(?:pos|position|loc|location|world)[ _.:]?)?([xyz])(?:[ _]*[(\[]?(m|cm|uu)[)\]]?)?$`,
	)
)

var metresIn = map[string]float64{"m": 1, "cm": 0.01, "uu": 0.01}

func isHeader(r text.Row) bool {
	t, _ := readHeader(r)
	return !slices.Contains(t.columns[:], -1)
}

// readHeader gives -1 for a column that a row does not name, and an error if it names one twice.
func readHeader(r text.Row) (t *table, err error) {
	if r.Cells[0] == "#" && r.Separator == ' ' {
		r.Cells = r.Cells[1:]
	}
	t = &table{columns: [4]int{-1, -1, -1, -1}}
	for i, cell := range slices.Backward(r.Cells) {
		heading := strings.ToLower(strings.TrimPrefix(cell, "# "))
		if match := timeHeading.FindStringSubmatch(heading); match != nil {
			t.columns[0] = i
			t.perSecond = 1
			if match[1] == "ms" {
				t.perSecond = 1000
			}
		} else if match := axisHeading.FindStringSubmatch(heading); match != nil {
			axis := match[1][0] - 'x'
			if t.columns[1+axis] >= 0 {
				err = fmt.Errorf("line %d: two columns could be %s; rename or delete one", r.Line, match[1])
			}
			t.columns[1+axis] = i
			t.metres[axis] = metresIn[match[2]]
		}
	}
	return t, err
}

func isFourNumbers(r text.Row) bool {
	columns, _ := numberColumns(r)
	return len(columns) == 4
}

// numberColumns lists the cells that are filled, if all of them are numbers.
func numberColumns(r text.Row) (columns []int, allNumbers bool) {
	for i, cell := range r.Cells {
		if cell == "" {
			continue
		}
		if !numberLike.MatchString(cell) {
			return nil, false
		}
		columns = append(columns, i)
	}
	return columns, true
}

// checkTitle refuses a row above bare numbers that names some of the columns. It is a header with a
// heading that is not known, such as frame, so the numbers may be in another order or unit.
func checkTitle(r text.Row) error {
	headings := slices.DeleteFunc(slices.Clone(r.Cells), func(cell string) bool { return cell == "" })
	isKnown := func(cell string) bool {
		return timeHeading.MatchString(strings.ToLower(cell)) || axisHeading.MatchString(strings.ToLower(cell))
	}
	unknown := slices.IndexFunc(headings, func(cell string) bool { return !isKnown(cell) })
	if len(headings) != len(columnNames) || !slices.ContainsFunc(headings, isKnown) {
		return nil
	}
	const fix = "head the columns time (or time_ms), x, y and z"
	if unknown < 0 {
		return fmt.Errorf("line %d: a heading is repeated; %s", r.Line, fix)
	}
	return fmt.Errorf("line %d: the heading %.40q is not known; %s", r.Line, headings[unknown], fix)
}
