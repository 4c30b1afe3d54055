package units

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestNumbersAsPeopleWriteThem(t *testing.T) {
	for _, c := range []struct {
		measure       *Measure
		written, want string
	}{
		{Metres, "33.3cm", "0.333"},
		{Metres, "-0.0", "0"},
		{Metres, "1_000 km", "1e+06"},
		{Seconds, "0.07 MIN", "4.2"},
		{Fraction, "7%", "0.07"},
		{ByteSize, "1.5KiB", "1536"},
		{ByteSize, "0x10", "16"},
		{Metres, "1,5", "the comma could mark"},
		{Metres, "-.Inf", "finite"},
		{Metres, "1e999999999", "too large"},
		{Metres, "3 feet", "give metres"},
		{ByteRate, "100Mb/s", "may mean bits"},
		{ByteRate, "100 mbps", "may mean bits"},
	} {
		var value float64
		err := c.measure.Store(c.written, reflect.ValueOf(&value).Elem())
		if err == nil && fmt.Sprint(value) != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s is %v, %v; want %s", c.written, value, err, c.want)
		}
	}
}

func TestWholeNumbersAreExact(t *testing.T) {
	for written, want := range map[string]string{
		"9223372036854775807": "9223372036854775807", "2.5e3": "2500", "3.0": "3",
		"1.5": "; give a whole number", "1e19": errTooLarge.Error(),
	} {
		var value int64
		err := None.Store(written, reflect.ValueOf(&value).Elem())
		if err == nil && fmt.Sprint(value) != want || err != nil && err.Error() != want {
			t.Errorf("%s is %v, %v; want %s", written, value, err, want)
		}
	}
}
