package noise

import (
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/staffa-sim/staffa/internal/simd"
)

// A kernel that read past the last sample would fault on the page after it.
func TestBatchReadsOnlyItsOwnLength(t *testing.T) {
	page := os.Getpagesize()
	memory := must(unix.Mmap(-1, 0, 2*page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE))
	defer func() { _ = unix.Munmap(memory) }()
	if err := unix.Mprotect(memory[page:], unix.PROT_NONE); err != nil {
		t.Fatal(err)
	}
	floats := unsafe.Slice((*float64)(unsafe.Pointer(&memory[0])), page/8)
	xs, _ := randomPoints(len(floats), 100)
	copy(floats, xs)

	atEachLevel(t, func(t *testing.T, level simd.Level) {
		n := newAt(level, 1)
		for count := range 150 {
			last := floats[len(floats)-count:]
			requireBatchIsScalar(t, n, Octaves{Frequency: 1, Count: 1}, last, last)
		}
	})
}
