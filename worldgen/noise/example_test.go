package noise_test

import (
	"fmt"

	"github.com/staffa-sim/staffa/worldgen/noise"
)

func Example() {
	field := noise.New(0)
	raw := field.At(0.5, 0.5)
	fmt.Printf("%.6f, or %.6f on [0, 1]\n", raw, noise.Normalize(raw))
	// Output: -0.775290, or 0.052332 on [0, 1]
}

// Heights for many points come from one call, with the bits that Sum would give.
func ExampleNoise_SumBatch() {
	terrain := noise.New(2)
	hills := noise.Octaves{Frequency: 0.004, Count: 4}
	xs, ys := []float64{10, 110, 210}, []float64{-40, -40, -40}

	heights := make([]float64, len(xs))
	terrain.SumBatch(hills, xs, ys, heights)
	for i, height := range heights {
		fmt.Printf("%.2f m %v\n", 80*height, height == terrain.Sum(hills, xs[i], ys[i]))
	}
	// Output:
	// 27.35 m true
	// 21.93 m true
	// -7.49 m true
}
