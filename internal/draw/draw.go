// Package draw makes random numbers from keys instead of a shared stream, so
// that no result depends on the order in which it was asked for.
package draw

import "github.com/zeebo/xxh3"

const golden = 0x9e3779b97f4a7c15

// Mix scrambles the bits of x one to one. It is SplitMix64's finaliser.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Key hashes numbers, in order, into one.
func Key(parts ...uint64) uint64 {
	var key uint64
	for _, part := range parts {
		key = Mix(key + golden + part)
	}
	return key
}

// Name turns a name into a part of a key.
func Name(name string) uint64 { return xxh3.HashString(name) }

// Unit maps a key to [0, 1).
func Unit(key uint64) float64 { return float64(float64(int64(key>>11)) * 0x1p-53) }

// Stream is a sequence of draws for one owner, such as a bot. Its value is its
// whole state; start it from a Key.
type Stream uint64

// Uint64 returns the next 64 bits.
func (s *Stream) Uint64() uint64 {
	*s += golden
	return Mix(uint64(*s))
}

// Unit returns the next draw in [0, 1).
func (s *Stream) Unit() float64 { return Unit(s.Uint64()) }

// Between returns the next draw in [low, high).
func (s *Stream) Between(low, high float64) float64 { return low + float64((high-low)*s.Unit()) }

// Below returns the next draw in [0, n).
func (s *Stream) Below(n int) int { return int(s.Uint64() % uint64(n)) }
