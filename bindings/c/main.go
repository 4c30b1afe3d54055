// The C library carries the boundary to C. staffa.h describes each function.
package main

/*
#include <stdlib.h>

#include "staffa.h"

// With these, cgo's own prototypes match the header's, and the compiler compares the two.
typedef const char text;
typedef const void data;
typedef const double number;
typedef const staffa_options choices;
typedef const staffa_event event;
typedef const staffa_request request;
typedef const staffa_actor_pose pose;
typedef const staffa_far_file far_file;
typedef const int32_t whole;

void staffa_keep_error(const char *text, int size);
static inline void keep_error(_GoString_ s) { staffa_keep_error(_GoStringPtr(s), (int)_GoStringLen(s)); }
*/
import "C"

import (
	"cmp"
	"io"
	"os"
	"unsafe"

	"github.com/staffa-sim/staffa/bindings/internal/boundary"
	"github.com/staffa-sim/staffa/internal/filekind"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/shipped"
)

func main() {}

type session = *boundary.Session

// try refuses a call for which a pointer is null.
func try(null error, call func() error) C.staffa_status {
	status, message := boundary.Try(func() error {
		if null != nil {
			return null
		}
		return call()
	})
	if status < boundary.OK {
		C.keep_error(message)
	}
	return C.staffa_status(status)
}

func use(kernel C.staffa_kernel, null error, call func(session) error) C.staffa_status {
	return try(null, func() error { return boundary.Use(boundary.Handle(kernel), call) })
}

func serve(kernel C.staffa_kernel, null error, call func(session) error) C.staffa_status {
	return try(null, func() error { return boundary.Serve(boundary.Handle(kernel), call) })
}

func need(name string, given bool) error {
	if given {
		return nil
	}
	return boundary.Errorf(boundary.NullPointer, "%s is a null pointer; pass one", name)
}

// point stores a pointer as a number, since the collector must not look at what C left there.
func point[To, From any](to **To, at *From) {
	*(*uintptr)(unsafe.Pointer(to)) = uintptr(unsafe.Pointer(at))
}

func list[To, From any](to **To, count *C.size_t, items []From) error {
	point(to, unsafe.SliceData(items))
	*count = C.size_t(len(items))
	return nil
}

// hand returns what passes a call's bytes on. Either place may be nil.
func hand[To any](s session, to **To, size *C.size_t) func([]byte, error) error {
	return func(data []byte, err error) error {
		if to != nil {
			point(to, s.Hand(data))
		}
		if size != nil {
			*size = C.size_t(len(data))
		}
		return err
	}
}

//export staffa_open
func staffa_open(path *C.text, options *C.choices, kernel *C.staffa_kernel) C.staffa_status {
	o := cmp.Or(options, &C.choices{})
	null := cmp.Or(
		need("path", path != nil),
		need("kernel", kernel != nil),
		need("options.sets", o.sets != nil || o.set_count == 0),
	)
	return try(null, func() error {
		*kernel = 0
		opening := shipped.Options{Floors: !bool(o.skip_floors)}
		for _, set := range unsafe.Slice(o.sets, o.set_count) {
			if set == nil {
				return need("one of options.sets", false)
			}
			opening.Sets = append(opening.Sets, C.GoString(set))
		}
		world, folder, err := openWorld(C.GoString(path), opening, int(o.workers))
		if err != nil {
			return err
		}
		handle, err := boundary.Open(world, folder, boundary.Options{
			RealTime: bool(o.real_time), HostLoads: bool(o.host_loads), Workers: int(o.workers),
		})
		*kernel = C.staffa_kernel(handle)
		return err
	})
}

//export staffa_close
func staffa_close(kernel C.staffa_kernel) C.staffa_status {
	return try(nil, func() error { return boundary.Close(boundary.Handle(kernel)) })
}

//export staffa_send
func staffa_send(kernel C.staffa_kernel, command C.int32_t, record *C.data, size C.size_t) C.staffa_status {
	return use(kernel, nil, func(s session) error {
		return s.SendRecord(int(command), unsafe.Pointer(record), uintptr(size))
	})
}

//export staffa_step
func staffa_step(kernel C.staffa_kernel) C.staffa_status { return use(kernel, nil, session.Step) }

//export staffa_events
func staffa_events(kernel C.staffa_kernel, events **C.event, count *C.size_t) C.staffa_status {
	return serve(kernel, need("events or count", events != nil && count != nil), func(s session) error {
		return list(events, count, s.Events())
	})
}

//export staffa_resync
func staffa_resync(kernel C.staffa_kernel, events **C.event, count *C.size_t) C.staffa_status {
	return use(kernel, need("events or count", events != nil && count != nil), func(s session) error {
		return list(events, count, s.Resync())
	})
}

//export staffa_poses
func staffa_poses(kernel C.staffa_kernel, poses **C.pose, count *C.size_t) C.staffa_status {
	return use(kernel, need("poses or count", poses != nil && count != nil), func(s session) error {
		return list(poses, count, s.Poses())
	})
}

//export staffa_requests
func staffa_requests(kernel C.staffa_kernel, requests **C.request, count *C.size_t) C.staffa_status {
	return serve(kernel, need("requests or count", requests != nil && count != nil), func(s session) error {
		return list(requests, count, s.Requests())
	})
}

//export staffa_answer
func staffa_answer(kernel C.staffa_kernel, request C.uint32_t, failure *C.text) C.staffa_status {
	return serve(kernel, nil, func(s session) error {
		if failure == nil {
			return s.Answer(uint32(request), "")
		}
		return s.Answer(uint32(request), cmp.Or(C.GoString(failure), "the host could not load it"))
	})
}

//export staffa_far
func staffa_far(
	kernel C.staffa_kernel, loaded *C.whole, loadedCount C.size_t, files **C.far_file, count *C.size_t,
) C.staffa_status {
	null := need("loaded, files or count", (loaded != nil || loadedCount == 0) && files != nil && count != nil)
	return use(kernel, null, func(s session) error {
		return list(files, count, s.FarFiles(unsafe.Slice((*int32)(unsafe.Pointer(loaded)), loadedCount)))
	})
}

//export staffa_check
func staffa_check(kernel C.staffa_kernel, path *C.text, bytes *C.data, size C.size_t) C.staffa_status {
	return serve(kernel, need("path or bytes", path != nil && (bytes != nil || size == 0)), func(s session) error {
		return s.Check(0, C.GoString(path), unsafe.Slice((*byte)(unsafe.Pointer(bytes)), size), true)
	})
}

//export staffa_unpack
func staffa_unpack(
	kernel C.staffa_kernel, path *C.text, packed *C.data, size C.size_t, plain *unsafe.Pointer, plainSize *C.size_t,
) C.staffa_status {
	null := need("path, packed, plain or plain_size", path != nil && packed != nil && plain != nil && plainSize != nil)
	return try(null, func() error {
		fetched := unsafe.Slice((*byte)(unsafe.Pointer(packed)), size)
		err := boundary.Serve(boundary.Handle(kernel), func(s session) error {
			return s.Check(0, C.GoString(path), fetched, true)
		})
		if err != nil {
			return err
		}
		// The kernel is free again, so a game may step while its loaders unpack.
		file, err := worldgen.Unpack(fetched)
		if err != nil {
			return boundary.Errorf(boundary.Refused, "%s: %w", C.GoString(path), err)
		}
		*plain, *plainSize = C.CBytes(file), C.size_t(len(file))
		return nil
	})
}

//export staffa_free
func staffa_free(plain unsafe.Pointer) { C.free(plain) }

//export staffa_do
func staffa_do(kernel C.staffa_kernel, line *C.text, json **C.text) C.staffa_status {
	return use(kernel, need("line", line != nil), func(s session) error {
		return hand(s, json, nil)(s.Do(C.GoString(line)))
	})
}

//export staffa_resume
func staffa_resume(kernel C.staffa_kernel, json **C.text) C.staffa_status {
	return serve(kernel, nil, func(s session) error { return hand(s, json, nil)(s.Resume()) })
}

//export staffa_query
func staffa_query(kernel C.staffa_kernel, what, name *C.text, json **C.text) C.staffa_status {
	return use(kernel, need("what or json", what != nil && json != nil), func(s session) error {
		return hand(s, json, nil)(s.Query(C.GoString(what), C.GoString(name)))
	})
}

//export staffa_get
func staffa_get(kernel C.staffa_kernel, what, name *C.text, record unsafe.Pointer, size C.size_t) C.staffa_status {
	return use(kernel, need("what", what != nil), func(s session) error {
		return s.QueryRecord(C.GoString(what), C.GoString(name), record, uintptr(size))
	})
}

//export staffa_hash
func staffa_hash(kernel C.staffa_kernel, hash *C.uint64_t) C.staffa_status {
	return use(kernel, need("hash", hash != nil), func(s session) error {
		*hash = C.uint64_t(s.Kernel().Hash())
		return nil
	})
}

//export staffa_heights
func staffa_heights(kernel C.staffa_kernel, xs, ys *C.number, heights *C.double, count C.size_t) C.staffa_status {
	null := need("xs, ys or heights", xs != nil && ys != nil && heights != nil || count == 0)
	return use(kernel, null, func(s session) error {
		s.Heights(
			unsafe.Slice((*float64)(xs), count), unsafe.Slice((*float64)(ys), count),
			unsafe.Slice((*float64)(heights), count),
		)
		return nil
	})
}

//export staffa_save
func staffa_save(kernel C.staffa_kernel, bytes **C.data, size *C.size_t) C.staffa_status {
	return use(kernel, need("bytes or size", bytes != nil && size != nil), func(s session) error {
		return hand(s, bytes, size)(s.Save())
	})
}

//export staffa_load
func staffa_load(kernel C.staffa_kernel, bytes *C.data, size C.size_t, json **C.text) C.staffa_status {
	return use(kernel, need("bytes", bytes != nil), func(s session) error {
		return hand(s, json, nil)(s.Load(unsafe.Slice((*byte)(unsafe.Pointer(bytes)), size)))
	})
}

//export staffa_record
func staffa_record(kernel C.staffa_kernel, path *C.text, keepLast C.double) C.staffa_status {
	return use(kernel, nil, func(s session) (err error) {
		var file io.WriteCloser
		if path != nil {
			if err := filekind.Recording.Check(C.GoString(path)); err != nil {
				return boundary.Errorf(boundary.Refused, "%w", err)
			}
			file, err = os.Create(C.GoString(path))
			if err != nil {
				return boundary.Errorf(boundary.Refused, "%w; record to another file", err)
			}
		}
		return s.Record(file, float64(keepLast))
	})
}

//export staffa_recording
func staffa_recording(kernel C.staffa_kernel, stop C.bool, bytes **C.data, size *C.size_t) C.staffa_status {
	return use(kernel, need("bytes or size", bytes != nil && size != nil), func(s session) error {
		return hand(s, bytes, size)(s.Recording(bool(stop)))
	})
}
