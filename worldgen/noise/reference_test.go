package noise

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"testing"
)

// reference holds the outputs of opensimplex-go, built with GOAMD64=v1, for one seed.
type reference struct{ xs, ys, want []float64 }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readReferences(t *testing.T) map[int64]reference {
	t.Helper()
	file := must(os.Open("testdata/opensimplex2d.csv"))
	defer func() { _ = file.Close() }()
	rows := must(csv.NewReader(file).ReadAll())[1:]
	if len(rows) != 602 {
		t.Fatalf("read %d reference values, want 602", len(rows))
	}
	bySeed := map[int64]reference{}
	for _, row := range rows {
		seed := must(strconv.ParseInt(row[0], 10, 64))
		r := bySeed[seed]
		r.xs = append(r.xs, must(strconv.ParseFloat(row[1], 64)))
		r.ys = append(r.ys, must(strconv.ParseFloat(row[2], 64)))
		r.want = append(r.want, math.Float64frombits(must(strconv.ParseUint(row[4], 16, 64))))
		bySeed[seed] = r
	}
	return bySeed
}

func TestAtMatchesReference(t *testing.T) {
	for seed, r := range readReferences(t) {
		n := New(seed)
		for i, want := range r.want {
			if got := n.At(r.xs[i], r.ys[i]); math.Float64bits(got) != math.Float64bits(want) {
				t.Errorf("seed %d at (%v, %v): got %v, want %v", seed, r.xs[i], r.ys[i], got, want)
			}
		}
	}
}
