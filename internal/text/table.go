package text

import (
	"encoding/csv"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Table is a CSV file as a spreadsheet or an engine saves it: with any separator, and perhaps under a title.
type Table struct {
	Titles []Row // Those above the table.
	Header Row   // It has no cells if the table starts with data.
	Rows   []Row // Without repeats of the header.
}

// Row is a line that is not empty, with its cells trimmed.
type Row struct {
	Line      int
	Cells     []string
	Separator rune
}

// TableFormat says how to find a table.
type TableFormat struct {
	Separators string // Tried in this order.
	MaxTitles  int    // How many rows may be looked at for its start; 0 is all.
	// Starts reports whether a row is the table's first: its header or, with NoHeader, its first row of data.
	Starts   func(Row) bool
	NoHeader bool
}

// Find returns the table by the first separator under which some row starts one.
func (f TableFormat) Find(content string) (*Table, bool) {
	for _, separator := range f.Separators {
		if table, found := f.findWith(content, separator); found {
			return table, true
		}
	}
	return nil, false
}

func (f TableFormat) findWith(content string, separator rune) (table *Table, found bool) {
	table = &Table{}
	for row := range rows(content, separator) {
		switch {
		case found:
			if !slices.Equal(row.Cells, table.Header.Cells) {
				table.Rows = append(table.Rows, row)
			}
		case f.Starts(row):
			found = true
			if f.NoHeader {
				table.Rows = append(table.Rows, row)
			} else {
				table.Header = row
			}
		default:
			table.Titles = append(table.Titles, row)
			if len(table.Titles) == f.MaxTitles {
				return nil, false
			}
		}
	}
	return table, found
}

func rows(content string, separator rune) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		reader := csv.NewReader(strings.NewReader(content))
		reader.Comma = separator
		reader.FieldsPerRecord = -1
		reader.LazyQuotes = true
		reader.TrimLeadingSpace = separator != '\t'
		for {
			cells, err := reader.Read()
			if err != nil {
				return // With lazy quotes and rows of any length, only the end is an error.
			}
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			line, _ := reader.FieldPos(0)
			if strings.Join(cells, "") != "" && !yield(Row{line, cells, separator}) {
				return
			}
		}
	}
}

// Cell is empty for a column that the row does not reach.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Overflows reports whether a row has filled cells beyond the header, as decimal commas between commas make.
func (t *Table) Overflows(r Row) bool {
	width := len(t.Header.Cells)
	return width > 0 && len(r.Cells) > width && strings.Join(r.Cells[width:], "") != ""
}

// DecimalMark returns a point or a comma, by the first number in some columns that can be read only one way.
// It returns an error if the numbers leave that open.
func (t *Table) DecimalMark(columns ...int) (byte, error) {
	var doubt error
	for _, row := range t.Rows {
		for _, column := range columns {
			cell := row.Cell(column)
			last := strings.LastIndexAny(cell, ".,")
			switch {
			case last < 0:
			case !grouped(cell, cell[last]):
				return cell[last], nil
			case doubt == nil && (cell[last] == ',' || row.Separator == ';'):
				doubt = fmt.Errorf("line %d: %s may be a fraction or thousands; "+
					"save the numbers with no thousands separator, or with other than three decimals", row.Line, cell)
			}
		}
	}
	return '.', doubt
}
