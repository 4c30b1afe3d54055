package boundary

import (
	"cmp"
	"errors"
	"maps"
	"runtime"
	"slices"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen/shipped"
)

// Request asks the host to load a package, or to release it. It is staffa_request in C.
type Request struct {
	// Paths has the package's files, textures and shared meshes, in that order.
	// Each is ended by a zero byte. A release has none.
	Paths    *byte
	Handle   uint32
	Release  int32
	Cell     components.CellID
	Index    int32 // Into the world's cells.
	Proxy    int32
	Files    int32
	Textures int32
	Meshes   int32
}

// load is a package that the host has been asked for.
type load struct {
	components.Package
	handle   uint32
	answered bool
	err      error
	// It is kept while the kernel has it, or a dry run has shown that the kernel will.
	forKernel, forDryRun bool
}

// hostLoader turns the kernel's calls into requests. It never blocks: the session does not
// call the kernel while that might wait. It does nothing if it has no folder.
type hostLoader struct {
	level    *components.Level
	folder   *shipped.Folder
	realTime bool
	loads    map[components.Package]*load
	last     uint32
	fresh    []*load // The host has not heard of these.
	dropped  []*load // Nor that these may have gone.
	requests []Request
	pins     runtime.Pinner
}

func (l *hostLoader) want(p components.Package) *load {
	// One that a call releases and loads again, as loading a save does, stays with the host.
	if old := l.loads[p]; old != nil && (old.err == nil || old.forDryRun) {
		return old
	}
	l.last++
	l.loads[p] = &load{Package: p, handle: l.last}
	l.fresh = append(l.fresh, l.loads[p])
	return l.loads[p]
}

func (l *hostLoader) Load(p components.Package) { l.want(p).forKernel = true }

func (l *hostLoader) Poll(p components.Package, wait bool) (done bool, err error) {
	job := l.loads[p]
	if wait && !job.answered {
		return true, errors.New("the host has not answered, and the kernel cannot wait")
	}
	return job.answered, job.err
}

func (l *hostLoader) Release(p components.Package) {
	l.loads[p].forKernel = false
	l.dropped = append(l.dropped, l.loads[p])
}

// waiting reports whether a request of the kernel's, or else of a dry run's, has no answer.
func (l *hostLoader) waiting(forDryRun bool) bool {
	for _, job := range l.loads {
		if !job.answered && (forDryRun && job.forDryRun || !forDryRun && job.forKernel) {
			return true
		}
	}
	return false
}

// dryRun makes a call on a scratch kernel, and asks the host for each package that it waited for.
func (l *hostLoader) dryRun(world *components.World, call func(*staffa.Kernel) error) error {
	if l.folder == nil {
		return nil
	}
	var needed waitLog
	k, err := staffa.New(world, staffa.Options{Workers: 1, Loader: &needed})
	if err != nil {
		return err
	}
	defer k.Close()
	if call != nil {
		if err := call(k); err != nil {
			return err
		}
	}
	for _, p := range needed {
		l.want(p).forDryRun = true
	}
	return nil
}

func (l *hostLoader) endDryRun() {
	byHandle := func(a, b *load) int { return cmp.Compare(a.handle, b.handle) }
	for _, job := range slices.SortedFunc(maps.Values(l.loads), byHandle) {
		if job.forDryRun {
			job.forDryRun = false
			l.dropped = append(l.dropped, job)
		}
	}
}

// waitLog notes what a kernel waits for, and says that it is there.
type waitLog []components.Package

func (*waitLog) Load(components.Package)    {}
func (*waitLog) Release(components.Package) {}

func (u *waitLog) Poll(p components.Package, _ bool) (bool, error) {
	*u = append(*u, p)
	return true, nil
}

// Requests returns what the host has not yet been asked: releases first, then loads, the most needed first.
func (s *Session) Requests() []Request {
	l := &s.loader
	l.pins.Unpin()
	l.requests = l.requests[:0]
	for _, job := range l.dropped {
		if job.forKernel || job.forDryRun || job.handle == 0 {
			continue
		}
		if unheard := slices.Index(l.fresh, job); unheard >= 0 {
			l.fresh = slices.Delete(l.fresh, unheard, unheard+1)
		} else {
			l.requests = append(l.requests, l.request(job, true))
		}
		job.handle = 0
		if l.loads[job.Package] == job {
			delete(l.loads, job.Package)
		}
	}
	for _, job := range l.fresh {
		l.requests = append(l.requests, l.request(job, false))
	}
	l.fresh = nil
	l.dropped = nil
	if len(l.requests) > 0 {
		l.pins.Pin(&l.requests[0])
	}
	return l.requests
}

func (l *hostLoader) request(job *load, release bool) Request {
	index, _ := l.level.FindCell(job.Cell)
	r := Request{Handle: job.handle, Release: flag(release), Cell: job.Cell, Index: int32(index), Proxy: flag(job.Proxy)}
	if release {
		return r
	}
	files := l.folder.Cells[index]
	if job.Proxy {
		files = l.folder.Proxies[index]
	}
	var paths string
	for _, path := range slices.Concat(files.Files, files.Textures, files.Meshes) {
		paths += path + "\x00"
	}
	r.Paths = pinText(&l.pins, paths)
	r.Files = int32(len(files.Files))
	r.Textures = int32(len(files.Textures))
	r.Meshes = int32(len(files.Meshes))
	return r
}

// Answer ends a request to load. An empty failure means that the package is ready.
func (s *Session) Answer(request uint32, failure string) error {
	for _, job := range s.loader.loads {
		if job.handle == request && !job.answered {
			job.answered = true
			if failure != "" {
				job.err = errors.New(failure)
			}
			return nil
		}
	}
	return Errorf(StaleHandle, "the request %d is stale: it has been answered or released; answer each once", request)
}

// Check takes the next piece of one of the folder's files, and after the last says whether it is as the build left it.
// The pieces of one file share a number of the host's choice.
func (s *Session) Check(number uint32, path string, piece []byte, last bool) (err error) {
	if s.folder == nil {
		return errors.New("this world has no files to check; open a built folder")
	}
	check := s.checks[number]
	if check == nil {
		check, err = s.folder.Check(path)
		if err != nil {
			return err
		}
		s.checks[number] = check
	}
	if _, err := check.Write(piece); err != nil || !last {
		return err
	}
	delete(s.checks, number)
	return check.Close()
}
