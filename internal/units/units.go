// Package units reads numbers as people write them, such as 20ms or 2GiB.
package units

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/staffa-sim/staffa/internal/text"
)

// unit is a suffix, worth times/per of a measure's plain number.
type unit struct {
	suffix     string
	times, per int64
}

// Measure is what a number counts.
type Measure struct {
	Wanted string // Completes "give ...".
	units  []unit
}

// The measures.
var (
	None     = &Measure{Wanted: "a number"}
	Metres   = &Measure{"metres, or a length such as 150cm", []unit{{"mm", 1, 1000}, {"cm", 1, 100}, {"m", 1, 1}, {"km", 1000, 1}}}
	Seconds  = &Measure{"seconds, or a time such as 20ms", []unit{{"us", 1, 1e6}, {"ms", 1, 1000}, {"s", 1, 1}, {"m", 60, 1}, {"min", 60, 1}, {"h", 3600, 1}}}
	Degrees  = &Measure{"degrees", []unit{{"deg", 1, 1}, {"°", 1, 1}}}
	Fraction = &Measure{"a share, such as 0.2 or 20%", []unit{{"%", 1, 100}}}
	Percent  = &Measure{"a percentage", []unit{{"%", 1, 1}}}
	ByteSize = &Measure{"bytes, or a size such as 500MB or 2GiB", []unit{
		{"B", 1, 1}, {"kB", 1e3, 1}, {"MB", 1e6, 1}, {"GB", 1e9, 1}, {"TB", 1e12, 1},
		{"KiB", 1 << 10, 1}, {"MiB", 1 << 20, 1}, {"GiB", 1 << 30, 1}, {"TiB", 1 << 40, 1},
	}}
	ByteRate        = ByteSize.perSecond("bytes a second, or a rate such as 100MB/s")
	MetresPerSecond = Metres.perSecond("metres a second")
)

func (m *Measure) perSecond(wanted string) *Measure {
	rate := &Measure{Wanted: wanted}
	for _, u := range m.units {
		rate.units = append(rate.units, unit{u.suffix + "/s", u.times, u.per})
	}
	return rate
}

const numeralPattern = `[-+]?(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`

var (
	leadingNumeral = regexp.MustCompile("^" + numeralPattern)
	commaInNumber  = regexp.MustCompile(`^[-+]?[\d.]*\d,\d`)
	notANumber     = regexp.MustCompile(`(?i)^[-+]?\.?(?:nan|inf|infinity)$`)
	// bitUnit finds such as Mb, Gib/s, kbps and Mbit.
	bitUnit = regexp.MustCompile(`^(?:[KMGT]i?b(?:/s)?$|(?i:[kmgt]?(?:bps|bit)))`)
)

// exact goes through int64 or float64, which bounds the work that 1e999999999 can ask for.
func exact(numeral string) (*big.Rat, error) {
	if whole, err := strconv.ParseInt(numeral, 10, 64); err == nil {
		return big.NewRat(whole, 1), nil
	}
	rounded, err := strconv.ParseFloat(numeral, 64)
	if err != nil {
		return nil, errTooLarge
	}
	value, _ := new(big.Rat).SetString(strconv.FormatFloat(rounded, 'e', -1, 64)) // It has just been written.
	return value, nil
}

// parse returns the exact value of a numeral and its unit, so that 33.3cm is 0.333.
// Its errors follow "KEY is VALUE".
func (m *Measure) parse(written string) (*big.Rat, error) {
	written = strings.Replace(strings.TrimSpace(width.Fold.String(written)), "−", "-", 1)
	numeral := leadingNumeral.FindString(written)
	suffix := strings.TrimSpace(written[len(numeral):])
	switch {
	case commaInNumber.MatchString(written):
		return nil, errors.New(", where the comma could mark decimals or thousands; write 1.5 or 1500")
	case notANumber.MatchString(written):
		return nil, errors.New("; give a finite number")
	case numeral == "":
		return nil, errors.New("; give " + m.Wanted)
	case bitUnit.MatchString(suffix) && (m == ByteSize || m == ByteRate):
		return nil, errors.New(", which may mean bits; give " + m.Wanted)
	}
	if hex, err := strconv.ParseInt(written, 0, 64); err == nil && strings.ContainsAny(written, "xX") {
		return big.NewRat(hex, 1), nil
	}
	value, err := exact(strings.ReplaceAll(numeral, "_", ""))
	if err != nil || suffix == "" {
		return value, err
	}
	for _, u := range m.units {
		if strings.EqualFold(u.suffix, suffix) {
			return value.Mul(value, big.NewRat(u.times, u.per)), nil
		}
	}
	return nil, fmt.Errorf("; give %s", m.Wanted)
}

var errTooLarge = errors.New(", which is too large; give a smaller number")

// Format writes sizes with the largest unit that leaves them whole.
func (m *Measure) Format(value float64) string {
	best := unit{times: 1}
	if value > 0 && value < 1<<53 && (m == ByteSize || m == ByteRate) {
		for _, u := range m.units {
			if u.times > best.times && math.Mod(value, float64(u.times)) == 0 {
				best = u
			}
		}
	}
	return text.Number(value/float64(best.times)) + best.suffix
}

// Store reads a number into a float or a whole number. Its errors follow "KEY is VALUE".
func (m *Measure) Store(written string, into reflect.Value) error {
	value, err := m.parse(written)
	if err != nil {
		return err
	}
	if into.CanFloat() {
		nearest, _ := value.Float64()
		into.SetFloat(nearest)
		return nil
	}
	whole := new(big.Int).Quo(value.Num(), value.Denom())
	switch {
	case !value.IsInt() && m != ByteSize:
		return errors.New("; give a whole number")
	case !whole.IsInt64() || into.OverflowInt(whole.Int64()):
		return errTooLarge
	}
	into.SetInt(whole.Int64())
	return nil
}

// Pattern is a regular expression for a number with its unit, or "" if the measure has no units.
func (m *Measure) Pattern() string {
	if len(m.units) == 0 {
		return ""
	}
	suffixes := make([]string, len(m.units))
	for i, u := range m.units {
		suffixes[i] = u.suffix
	}
	return "^" + numeralPattern + " *(" + strings.Join(suffixes, "|") + ")?$"
}
