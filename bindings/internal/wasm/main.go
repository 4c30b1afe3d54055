//go:build wasip1

// Wasm carries the boundary to JavaScript. Before a call, JavaScript writes its bytes where input says.
// Each call returns a status, and leaves its answer, or its error's message, where output says.
package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/staffa-sim/staffa/bindings/internal/boundary"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/shipped"
)

func main() {}

// A collection takes the page's time, so there are few: the first comes at a heap of 16 MB.
func init() { debug.SetGCPercent(400) }

// place is where some bytes or records lie, as JavaScript reads it.
type place struct {
	start unsafe.Pointer
	count int
}

var (
	in  []byte
	out place
	// supplied are the files for the next opening.
	supplied = folder{}
	// lastRead is the one that an opening read last, and so the one that it found damaged, if any.
	lastRead string
)

func leave[T any](items []T) { out = place{unsafe.Pointer(unsafe.SliceData(items)), len(items)} }

//go:wasmexport input
func input(size uint32) unsafe.Pointer {
	const kept = 1 << 20
	if cap(in) > kept {
		in = nil
	}
	// A capacity of at least 16 keeps it aligned for numbers.
	in = slices.Grow(in[:0], max(int(size), 16))[:size]
	return unsafe.Pointer(unsafe.SliceData(in))
}

//go:wasmexport output
func output() unsafe.Pointer { return unsafe.Pointer(&out) }

func try(call func() error) int32 {
	out = place{}
	status, message := boundary.Try(call)
	if status < boundary.OK {
		leave([]byte(message))
	}
	return int32(status)
}

type session = *boundary.Session

func use(handle uint32, call func(session) error) int32 {
	return try(func() error { return boundary.Use(boundary.Handle(handle), call) })
}

func serve(handle uint32, call func(session) error) int32 {
	return try(func() error { return boundary.Serve(boundary.Handle(handle), call) })
}

func says(data []byte, err error) error {
	leave(data)
	return err
}

// folder holds what JavaScript has fetched. It names what it lacks.
type folder map[string][]byte

func (f folder) Open(string) (fs.File, error) { return nil, fs.ErrInvalid }

func (f folder) ReadFile(path string) ([]byte, error) {
	lastRead = path
	data, ok := f[path]
	if !ok {
		leave([]byte(path))
		return nil, boundary.Errorf(boundary.Pending, "%s has not been supplied", path)
	}
	return data, nil
}

// supply takes a path and then the file.
//
//go:wasmexport supply
func supply(_, pathSize uint32) int32 {
	return try(func() error {
		supplied[string(in[:pathSize])] = in[pathSize:]
		in = nil
		return nil
	})
}

//go:wasmexport last_read
func nameLastRead(uint32) int32 {
	return try(func() error { return says([]byte(lastRead), nil) })
}

// open answers with a handle, or with the path of a file to supply before it is called again.
//
//go:wasmexport open
func open(uint32) int32 {
	return try(func() error {
		var o struct {
			boundary.Options
			Floors bool
			Sets   []string
			Name   string
		}
		if err := json.Unmarshal(in, &o); err != nil {
			return fmt.Errorf("an option is not of its type: %w", err)
		}
		files, err := shipped.Open(supplied)
		if err != nil {
			return err
		}
		world, err := files.World(shipped.Options{Floors: o.Floors, Sets: o.Sets})
		if err != nil {
			return err
		}
		world.Source.Path = o.Name
		supplied = folder{}
		if o.RealTime {
			warm(world, files)
		}
		handle, err := boundary.Open(world, files, o.Options)
		return says(strconv.AppendUint(nil, uint64(handle), 10), err)
	})
}

//go:wasmexport close
func end(handle uint32) int32 {
	return try(func() error { return boundary.Close(boundary.Handle(handle)) })
}

//go:wasmexport describe
func describe(handle uint32) int32 {
	return serve(handle, func(s session) error { return says(s.Describe()) })
}

//go:wasmexport send
func send(handle uint32) int32 { return use(handle, func(s session) error { return s.SendJSON(in) }) }

// movePawn and setVelocity take the pawn's name. A game sends them in every tick, so they go without JSON.
//
//go:wasmexport move_pawn
func movePawn(handle uint32, x, y, z float64) int32 {
	return use(handle, func(s session) error {
		return s.Send(components.MovePawn{Pawn: string(in), To: geom.Vec3{X: x, Y: y, Z: z}})
	})
}

//go:wasmexport set_velocity
func setVelocity(handle uint32, x, y, z float64) int32 {
	return use(handle, func(s session) error {
		return s.Send(components.SetVelocity{Pawn: string(in), Velocity: geom.Vec3{X: x, Y: y, Z: z}})
	})
}

//go:wasmexport do
func do(handle uint32) int32 {
	return use(handle, func(s session) error { return says(s.Do(string(in))) })
}

//go:wasmexport resume
func resume(handle uint32) int32 {
	return serve(handle, func(s session) error { return says(s.Resume()) })
}

//go:wasmexport step
func step(handle uint32) int32 {
	// There is one thread, so the collector's goroutines run only if they are let.
	defer runtime.Gosched()
	return use(handle, session.Step)
}

// steps returns a count, and no status. It leaves the last answer where it is.
//
//go:wasmexport steps
func steps(handle uint32) (count uint32) {
	_ = boundary.Serve(boundary.Handle(handle), func(s session) error {
		count = s.Steps()
		return nil
	}) // A stale handle takes none.
	return count
}

//go:wasmexport tick
func tick(handle uint32) int32 {
	return use(handle, func(s session) error { return says(strconv.AppendInt(in[:0], s.Kernel().Tick(), 10), nil) })
}

//go:wasmexport hash
func hash(handle uint32) int32 {
	return use(handle, func(s session) error { return says(fmt.Appendf(nil, "%016x", s.Kernel().Hash()), nil) })
}

//go:wasmexport events
func events(handle uint32) int32 {
	return serve(handle, func(s session) error {
		leave(s.Events())
		return nil
	})
}

//go:wasmexport resync
func resync(handle uint32) int32 {
	return use(handle, func(s session) error {
		leave(s.Resync())
		return nil
	})
}

//go:wasmexport poses
func poses(handle uint32) int32 {
	return use(handle, func(s session) error {
		leave(s.Poses())
		return nil
	})
}

//go:wasmexport requests
func requests(handle uint32) int32 {
	return serve(handle, func(s session) error {
		leave(s.Requests())
		return nil
	})
}

//go:wasmexport answer
func answer(handle, request uint32) int32 {
	return serve(handle, func(s session) error { return s.Answer(request, string(in)) })
}

// check takes a path and then a piece of the file.
//
//go:wasmexport check
func check(handle, pathSize, number, last uint32) int32 {
	return serve(handle, func(s session) error { return s.Check(number, string(in[:pathSize]), in[pathSize:], last != 0) })
}

// query takes its name, a space, and what it is about.
//
//go:wasmexport query
func query(handle uint32) int32 {
	what, name, _ := strings.Cut(string(in), " ")
	return use(handle, func(s session) error { return says(s.Query(what, name)) })
}

// far takes the indices of the loaded groups, as 32-bit numbers.
//
//go:wasmexport far
func far(handle uint32) int32 {
	return use(handle, func(s session) error {
		leave(s.Far(unsafe.Slice((*int32)(unsafe.Pointer(unsafe.SliceData(in))), len(in)/4)))
		return nil
	})
}

// heights takes all the xs and then all the ys.
//
//go:wasmexport heights
func heights(handle uint32) int32 {
	return use(handle, func(s session) error {
		numbers := unsafe.Slice((*float64)(unsafe.Pointer(unsafe.SliceData(in))), len(in)/8)
		found := make([]float64, len(numbers)/2)
		s.Heights(numbers[:len(found)], numbers[len(found):], found)
		leave(found)
		return nil
	})
}

//go:wasmexport save
func save(handle uint32) int32 { return use(handle, func(s session) error { return says(s.Save()) }) }

//go:wasmexport load
func load(handle uint32) int32 { return use(handle, func(s session) error { return says(s.Load(in)) }) }

//go:wasmexport record
func record(handle uint32, keepLast float64) int32 {
	return use(handle, func(s session) error { return s.Record(nil, keepLast) })
}

//go:wasmexport recording
func recording(handle, stop uint32) int32 {
	return use(handle, func(s session) error { return says(s.Recording(stop != 0)) })
}
