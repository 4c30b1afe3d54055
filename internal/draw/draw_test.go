package draw

import "testing"

func TestStreamIsSplitMix64(t *testing.T) {
	var s Stream
	for _, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := s.Uint64(); got != want {
			t.Errorf("got %#x, want %#x", got, want)
		}
	}
}

func TestKeyDependsOnOrder(t *testing.T) {
	if Key(1, 2) == Key(2, 1) {
		t.Error("swapped parts give the same key")
	}
}

func TestUnitStaysBelowOne(t *testing.T) {
	if got := Unit(1<<64 - 1); got >= 1 {
		t.Errorf("got %v", got)
	}
}
