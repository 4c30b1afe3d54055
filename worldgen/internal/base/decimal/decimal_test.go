package decimal

import (
	"math"
	"regexp"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

func init() { testenv.SeedProperties() }

func TestExamples(t *testing.T) {
	for _, c := range []struct {
		value     float64
		four, six string
	}{
		{0, "0", "0"},
		{-1e-9, "0", "0"},
		{-0.00001, "0", "-0.00001"},
		{1, "1", "1"},
		{0.99999999, "1", "1"},
		{-10.5, "-10.5", "-10.5"},
		{0.70710678, "0.7071", "0.707107"},
		{1000000.03, "1000000.03", "1000000.03"},
		{99999999.25, "99999999.25", "99999999.25"},
		{-100000000.25, "-100000000.25", "-100000000.25"},
		{1e18, "1000000000000000000", "1000000000000000000"},
	} {
		if got := string(Append4([]byte("x"), c.value)); got != "x"+c.four {
			t.Errorf("Append4(%g) = %s, want x%s", c.value, got, c.four)
		}
		if got := string(Append6(nil, c.value)); got != c.six {
			t.Errorf("Append6(%g) = %s, want %s", c.value, got, c.six)
		}
	}
}

func TestEveryFourDigitsInBothHalvesOfAWord(t *testing.T) {
	for n := range int32(10000) {
		if got, want := string(AppendInt(nil, n*10001)), strconv.Itoa(int(n*10001)); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}

func TestReadsBackWithinHalfAPlace(t *testing.T) {
	shortest := regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d*[1-9])?$`)
	rapid.Check(t, func(t *rapid.T) {
		v := rapid.Float64Range(-1e9, 1e9).Draw(t, "v")
		for place, text := range map[float64][]byte{1e-4: Append4(nil, v), 1e-6: Append6(nil, v)} {
			got, err := strconv.ParseFloat(string(text), 64)
			if err != nil || !shortest.Match(text) || math.Abs(got-v) > place/2+math.Abs(v)*1e-15 {
				t.Fatalf("%v became %s", v, text)
			}
		}
		n := rapid.Int32().Draw(t, "n")
		if got := string(AppendInt(nil, n)); got != strconv.Itoa(int(n)) {
			t.Fatalf("%d became %s", n, got)
		}
	})
}

func BenchmarkAppend(b *testing.B) {
	var draws draw.Stream
	var values [4096]float64
	for i := range values {
		values[i] = draws.Between(-2000, 2000)
	}
	run := func(name string, write func([]byte, float64) []byte) {
		b.Run(name, func(b *testing.B) {
			buffer := make([]byte, 0, 64)
			for i := 0; b.Loop(); i++ {
				write(buffer, values[i%len(values)])
			}
		})
	}
	run("decimal", Append4)
	run("strconv", func(b []byte, v float64) []byte { return strconv.AppendFloat(b, v, 'f', 4, 64) })
}
