package noise

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/staffa-sim/staffa/internal/simd"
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
		requireBits(t, r.xs, r.ys, eachPoint(r.xs, r.ys, n.At), r.want)
	}
}

func TestBatchMatchesReference(t *testing.T) {
	references := readReferences(t)
	atEachLevel(t, func(t *testing.T, level simd.Level) {
		for seed, r := range references {
			got := make([]float64, len(r.want))
			newAt(level, seed).Batch(r.xs, r.ys, got)
			requireBits(t, r.xs, r.ys, got, r.want)
		}
	})
}
