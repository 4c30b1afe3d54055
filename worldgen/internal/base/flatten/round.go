package flatten

import "math"

// Round rounds numbers to multiples of the largest power of two within a step. That clears their low bits, so they pack well.
func Round(numbers []float32, step float64) {
	if !(step > 0) {
		return
	}
	_, exponent := math.Frexp(step)
	step = math.Ldexp(0.5, exponent)
	for i, number := range numbers {
		numbers[i] = float32(math.Round(float64(number)/step) * step)
		if numbers[i] == 0 {
			numbers[i] = 0 // Not -0.
		}
	}
}
