package loadtimes

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/internal/text"
)

// layout is which columns of a table add up to a load's time.
type layout struct {
	times     []int // The first is empty for a load that did not end.
	perSecond float64
	proxy     int // -1 if there is none.
	unreal    bool
}

var (
	// A heading may be such as "seconds", "load_ms" or "Load time (s)".
	timeHeading = regexp.MustCompile(`^(?:(?:load|time|duration|latency)[ _]*)*[(\[]?(s|sec|secs|seconds|ms|milliseconds)[)\]]?$`)
	// In Unreal a level is solid once it has been loaded and added to the world, and it queues for each.
	unrealTimes = []string{"timeloadingms", "timequeuedforloadingms", "timequeuedforaddtoworldms", "timeaddingtoworldms"}
)

func layoutOf(headings []string) (l layout, ok bool) {
	l = layout{perSecond: 1000, unreal: slices.Contains(headings, unrealTimes[0])}
	l.proxy = slices.IndexFunc(headings, func(h string) bool { return h == "proxy" || h == "hlod" || h == "bishlod" })
	for _, name := range unrealTimes {
		if i := slices.Index(headings, name); i >= 0 && l.unreal {
			l.times = append(l.times, i)
		}
	}
	if i := slices.IndexFunc(headings, timeHeading.MatchString); i >= 0 && !l.unreal {
		l.times = []int{i}
		if timeHeading.FindStringSubmatch(headings[i])[1][0] == 's' {
			l.perSecond = 1
		}
	}
	return l, len(l.times) > 0
}

// tableFormat starts at the first line that names a time. A comma is tried last, since with one column it may be decimal.
var tableFormat = text.TableFormat{Separators: "\t;|,", Starts: namesTime}

func namesTime(r text.Row) bool {
	_, ok := layoutOf(r.Cells)
	return ok
}

var summaryLabel = regexp.MustCompile(`^(?:(?:grand |sub)?totals?|sum|average|mean|median):?$`)

// isLoad is false for a load that did not end, a spreadsheet's total, and Unreal's last row, whose keys are in brackets.
func (l layout) isLoad(r text.Row) bool {
	if l.unreal && strings.HasPrefix(r.Cells[0], "[") {
		return false
	}
	return r.Cell(l.times[0]) != "" && !slices.ContainsFunc(r.Cells, summaryLabel.MatchString)
}

func readTable(content string, add func(proxy bool, seconds float64)) error {
	table, found := tableFormat.Find(strings.ToLower(content))
	if !found {
		return errors.New("no column is headed seconds, ms or TimeLoadingMS, and it is no recording; " +
			"head the load times with their unit")
	}
	l, _ := layoutOf(table.Header.Cells)
	table.Rows = slices.DeleteFunc(table.Rows, func(r text.Row) bool { return !l.isLoad(r) })
	rows := table.Rows
	if i := slices.IndexFunc(rows, table.Overflows); i >= 0 && !l.unreal {
		return fmt.Errorf("line %d has more cells than the header; "+
			"if its commas are decimal, part the cells with semicolons", rows[i].Line)
	}
	mark, err := table.DecimalMark(append(l.times, l.proxy)...)
	if err != nil {
		return err
	}
	var total float64
	for i, r := range rows {
		seconds, err := l.seconds(r, mark)
		if err != nil {
			return err
		}
		// A total may have no label, or one in another language. Under three rows, chance explains it as well.
		if i == len(rows)-1 && i >= 3 && total > 0 && math.Abs(seconds-total) <= total/1e6 {
			return fmt.Errorf("line %d is the sum of the rows above; delete it or, if it is a load, move it up", r.Line)
		}
		total += seconds
		proxy, ok := parseFlag(r.Cell(l.proxy), mark)
		if !ok {
			return fmt.Errorf("line %d: %.40q does not say whether it is a proxy; write 1 or 0", r.Line, r.Cell(l.proxy))
		}
		add(proxy, seconds)
	}
	return nil
}

func (l layout) seconds(r text.Row, mark byte) (float64, error) {
	var sum float64
	for _, column := range l.times {
		value, ok := text.Decimal(cmp.Or(r.Cell(column), "0"), mark)
		sum += value
		if !ok || value < 0 || sum > maxSeconds*l.perSecond {
			return 0, fmt.Errorf("line %d: %.40q is no time from 0 to %d s; correct it, or delete the row", r.Line, r.Cell(column), maxSeconds)
		}
	}
	return sum / l.perSecond, nil
}

// parseFlag takes 1.0 for 1, since that is how a table with empty cells comes back from pandas or a spreadsheet.
func parseFlag(cell string, mark byte) (value, ok bool) {
	switch cell {
	case "", "false", "no":
		return false, true
	case "true", "yes":
		return true, true
	}
	number, ok := text.Decimal(cell, mark)
	return number == 1, ok && (number == 0 || number == 1)
}
