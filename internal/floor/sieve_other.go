//go:build !amd64 || noasm

package floor

// hasSieve is false, as a sieve gains nothing without vectors.
const hasSieve = false

func sift(*laneBoxes, *sieveBlock, *sieveQuery) uint64 { panic("this build has no sieve") }
