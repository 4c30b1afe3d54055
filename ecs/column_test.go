package ecs

import (
	"reflect"
	"testing"
	"unsafe"
)

func TestHoldsPointers(t *testing.T) {
	type numbers struct {
		Flag  bool
		Parts [2]complex128
		Owner Entity
	}
	type nested struct {
		Count int
		Names [2]struct{ Text string }
	}
	for want, values := range map[bool][]any{
		false: {struct{}{}, 1, 1.5, uintptr(0), numbers{}},
		true: {
			"", new(int), []int{}, map[int]int{}, make(chan int), func() {},
			unsafe.Pointer(nil), [1]error{}, nested{},
		},
	} {
		for _, value := range values {
			if got := holdsPointers(reflect.TypeOf(value)); got != want {
				t.Errorf("%T: got %v, want %v", value, got, want)
			}
		}
	}
}
