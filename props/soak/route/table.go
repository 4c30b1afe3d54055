package route

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// row is a line of the file that is not empty.
type row struct {
	line  int
	cells []string
}

// table is the rows of numbers, and which of their cells hold the time, X, Y and Z.
type table struct {
	rows      []row
	columns   [4]int
	width     int     // Cells in the header; 0 with none.
	perSecond float64 // Units of the time column.
	// metres is the unit of X, Y and Z where their headings give one, and otherwise 0.
	metres    [3]float64
	separator rune
	doubt     error // Why the table cannot be read in only one way.
}

var columnNames = [4]string{"time", "x", "y", "z"}

var errNoTable = errors.New("no row names the columns time, x, y and z, and none is four numbers; add that header above the rows")

// findTable tries each separator, first for a header and then for bare numbers.
func findTable(content string) (*table, error) {
	for _, start := range []func(*table, row) (isStart, isData bool){(*table).header, (*table).bareNumbers} {
		for _, separator := range ";\t|, " {
			t := &table{separator: separator, perSecond: 1}
			if found, err := t.read(content, start); found {
				return t, cmp.Or(err, t.doubt)
			}
		}
	}
	return nil, errNoTable
}

// maxTitleRows is how far down a file its table may start.
const maxTitleRows = 100

func (t *table) read(content string, start func(*table, row) (bool, bool)) (found bool, err error) {
	reader := csv.NewReader(strings.NewReader(content))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = t.separator, -1, true
	reader.TrimLeadingSpace = t.separator != '\t'
	var header []string
	for titles := 0; titles < maxTitleRows; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return found, fmt.Errorf("%w; save it again as CSV", err)
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		r := row{cells: cells}
		r.line, _ = reader.FieldPos(0)
		// Only "# " starts a comment: #N/A is a spreadsheet's error, and a row that must not go missing.
		comment := found && (cells[0] == "#" || strings.HasPrefix(cells[0], "# "))
		isData := strings.Join(cells, "") != "" && !slices.Equal(cells, header) && !comment
		if isData && !found {
			titles++
			if found, isData = start(t, r); found && !isData {
				header, t.width = cells, len(cells)
			}
		}
		if isData {
			t.rows = append(t.rows, r)
		}
	}
	return found, nil
}

var (
	// A heading may be such as "Time (s)", "pos_x", "Location.X" or "Z [cm]".
	timeHeading = regexp.MustCompile(`^(?:(?:game|world|elapsed)[ _.]?)?(?:t|time|timestamp|seconds?|secs?|elapsed)(?:[ _]*[(\[]?(s|sec|seconds|ms)[)\]]?)?$`)
	axisHeading = regexp.MustCompile(`^(?:(?:pos|position|loc|location|world)[ _.:]?)?([xyz])(?:[ _]*[(\[]?(m|cm|uu)[)\]]?)?$`)
)

var metresIn = map[string]float64{"m": 1, "cm": 0.01, "uu": 0.01}

func (t *table) header(r row) (isStart, isData bool) {
	if r.cells[0] == "#" && t.separator == ' ' {
		r.cells = r.cells[1:]
	}
	t.columns, t.metres, t.doubt = [4]int{-1, -1, -1, -1}, [3]float64{}, nil
	for i, cell := range slices.Backward(r.cells) {
		heading := strings.ToLower(strings.TrimPrefix(cell, "# "))
		if match := timeHeading.FindStringSubmatch(heading); match != nil {
			t.columns[0], t.perSecond = i, 1
			if match[1] == "ms" {
				t.perSecond = 1000
			}
		} else if match := axisHeading.FindStringSubmatch(heading); match != nil {
			axis := match[1][0] - 'x'
			if t.columns[1+axis] >= 0 {
				t.doubt = fmt.Errorf("line %d: two columns could be %s; rename or delete one", r.line, match[1])
			}
			t.columns[1+axis], t.metres[axis] = i, metresIn[match[2]]
		}
	}
	return !slices.Contains(t.columns[:], -1), false
}

func (t *table) bareNumbers(r row) (isStart, isData bool) {
	var filled []int
	for i, cell := range r.cells {
		if cell == "" {
			continue
		}
		if !numberLike.MatchString(cell) {
			t.doubt = doubtTitle(r)
			return false, false
		}
		filled = append(filled, i)
	}
	copy(t.columns[:], filled)
	return len(filled) == 4, len(filled) == 4
}

// doubtTitle refuses a row above bare numbers that names some of the columns. It is a header with a
// heading that is not known, such as frame, so the numbers may be in another order or unit.
func doubtTitle(r row) error {
	headings := slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
	isKnown := func(cell string) bool {
		return timeHeading.MatchString(strings.ToLower(cell)) || axisHeading.MatchString(strings.ToLower(cell))
	}
	unknown := slices.IndexFunc(headings, func(cell string) bool { return !isKnown(cell) })
	if len(headings) != len(columnNames) || !slices.ContainsFunc(headings, isKnown) {
		return nil
	}
	const fix = "head the columns time (or time_ms), x, y and z"
	if unknown < 0 {
		return fmt.Errorf("line %d: a heading is repeated; %s", r.line, fix)
	}
	return fmt.Errorf("line %d: the heading %.40q is not known; %s", r.line, headings[unknown], fix)
}
