package boundary

import (
	"fmt"
	"reflect"
	"runtime"
	"unsafe"
)

// A record is a Go struct as C lays it out, field by field. An int is an int64_t, a string is a pointer
// to text that ends with a zero byte, and a slice is a pointer and a count.

const (
	word = unsafe.Sizeof(uintptr(0))
	// maxItems is past every limit of the kernel's. It stops a count that was never set.
	maxItems = 1 << 24
)

// Measure returns the size and the alignment of a type's record.
func Measure(t reflect.Type) (size, align uintptr) {
	switch t.Kind() {
	case reflect.String:
		return word, word
	case reflect.Slice:
		return 2 * word, word
	case reflect.Int:
		return 8, unsafe.Alignof(int64(0))
	case reflect.Struct:
		align = 1
		for i := range t.NumField() {
			fieldSize, fieldAlign := Measure(t.Field(i).Type)
			size = alignUp(size, fieldAlign) + fieldSize
			align = max(align, fieldAlign)
		}
		return alignUp(size, align), align
	}
	return t.Size(), uintptr(t.Align())
}

func alignUp(offset, align uintptr) uintptr { return (offset + align - 1) / align * align }

// eachLeaf visits what is no struct, with its place in the record.
func eachLeaf(v reflect.Value, at unsafe.Pointer, visit func(reflect.Value, unsafe.Pointer) error) error {
	if v.Kind() != reflect.Struct {
		return visit(v, at)
	}
	var offset uintptr
	for i := range v.NumField() {
		size, align := Measure(v.Field(i).Type())
		offset = alignUp(offset, align)
		if err := eachLeaf(v.Field(i), unsafe.Add(at, offset), visit); err != nil {
			return err
		}
		offset += size
	}
	return nil
}

func checkRecord(t reflect.Type, record unsafe.Pointer, size uintptr) error {
	switch want, _ := Measure(t); {
	case record == nil && want > 0:
		return Errorf(NullPointer, "the pointer to a staffa_%s is null; pass one", Snake(t.Name()))
	case size != want:
		return fmt.Errorf("a staffa_%s has %d bytes, not %d; use the staffa.h that came with this library",
			Snake(t.Name()), want, size)
	}
	return nil
}

// readRecord fills a value from a record. A null string is empty.
func readRecord(into reflect.Value, record unsafe.Pointer, size uintptr) error {
	if err := checkRecord(into.Type(), record, size); err != nil {
		return err
	}
	return eachLeaf(into, record, readLeaf)
}

func readLeaf(v reflect.Value, at unsafe.Pointer) error {
	switch v.Kind() {
	case reflect.String:
		v.SetString(goText(*(**byte)(at)))
	case reflect.Bool:
		v.SetBool(*(*byte)(at) != 0)
	case reflect.Int:
		v.SetInt(*(*int64)(at))
	case reflect.Slice:
		return readList(v, *(*unsafe.Pointer)(at), *(*uintptr)(unsafe.Add(at, word)))
	default:
		v.Set(reflect.NewAt(v.Type(), at).Elem())
	}
	return nil
}

func readList(v reflect.Value, items unsafe.Pointer, count uintptr) error {
	switch {
	case count == 0:
		return nil
	case items == nil:
		return Errorf(NullPointer, "a list has %d items and a null pointer; pass them, or a count of 0", count)
	case count > maxItems:
		return fmt.Errorf("a list has %d items; set its count", count)
	}
	v.Set(reflect.MakeSlice(v.Type(), int(count), int(count)))
	size, _ := Measure(v.Type().Elem())
	for i := range count {
		if err := eachLeaf(v.Index(int(i)), unsafe.Add(items, i*size), readLeaf); err != nil {
			return err
		}
	}
	return nil
}

// writeRecord takes a value with no lists. Its text lasts until the pins are pulled.
func writeRecord(from reflect.Value, record unsafe.Pointer, size uintptr, pins *runtime.Pinner) error {
	if err := checkRecord(from.Type(), record, size); err != nil {
		return err
	}
	return eachLeaf(from, record, func(v reflect.Value, at unsafe.Pointer) error {
		switch v.Kind() {
		case reflect.String:
			// As a number, since the collector must not look at what C left there.
			*(*uintptr)(at) = uintptr(unsafe.Pointer(pinText(pins, v.String())))
		case reflect.Int:
			*(*int64)(at) = v.Int()
		default:
			reflect.NewAt(v.Type(), at).Elem().Set(v)
		}
		return nil
	})
}

// goText copies text that ends with a zero byte. Nil is empty.
func goText(start *byte) string {
	length := 0
	for start != nil && *(*byte)(unsafe.Add(unsafe.Pointer(start), length)) != 0 {
		length++
	}
	return string(unsafe.Slice(start, length))
}
