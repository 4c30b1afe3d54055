package staffa

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/relpath"
	"github.com/staffa-sim/staffa/internal/wire"
)

// Record starts to write the run to w, from this tick on: every command, and the ticks at
// which real loads and passes ended. staffa replay repeats it with no game, finds its
// faults and shrinks them. What has been written opens even if the game then crashes.
//
// Any earlier recording ends. Call it between steps.
func (k *Kernel) Record(w io.Writer) *Recorder {
	if k.recorder != nil {
		_ = k.recorder.Close() // Its owner can still ask for the error.
	}
	r := &Recorder{kernel: k, out: w, err: k.betweenTicks()}
	if r.err == nil && k.stepping {
		r.err = errors.New("a recording cannot start within a Step; start it between two")
	}
	if r.err != nil {
		return r
	}
	world := k.World()
	source := world.Source.Path
	if filepath.IsAbs(source) {
		source = relpath.From(".", source) // Players send their recordings to others.
	}
	sets := slices.Concat(relpath.InSets(world.Source.Sets), wire.Settings{Streaming: k.run.Resolve(world.Streaming), Disk: world.Disk}.Sets())
	r.header = (&wire.RecordingHeader{
		World: source, Sets: sets, Seed: world.Seed, TickRate: world.TickRate, LevelHash: world.Level.Hash,
		Paced: !k.run.IgnoresMoves, SolidProps: !world.NoSolidProps, Start: &world.Start,
	}).String()
	k.recorder = r
	k.watch(r.noteLoad, r.noteStall)
	r.parts = []part{{}}
	if k.used {
		r.parts[0].opening = r.present()
	}
	return r
}

// Recorder is a recording under way. Like its kernel, it is for one goroutine.
type Recorder struct {
	kernel *Kernel
	out    io.Writer
	err    error
	header string // Empty once it has been written.
	script wire.Writer
	steps  int64
	keep   int64  // Steps; 0 keeps all, by writing it at once.
	parts  []part // What is not yet written.
	closed bool
}

// part is a stretch of a recording.
type part struct {
	start   int64  // In steps.
	opening []byte // Brings a fresh kernel to its start. Only the first part's is written.
	lines   []byte
}

// KeepLast holds the recording back in memory, and forgets all but the last stretch of
// simulated time, or up to half as much again. Close writes that. It costs a save in
// every half of the stretch. Call it before the next Step.
func (r *Recorder) KeepLast(stretch time.Duration) *Recorder {
	if r.steps > 0 {
		r.fail(errors.New("KeepLast came after the recording had been written to; call it straight after Record"))
	} else {
		r.keep = max(int64(stretch.Seconds()*float64(r.kernel.World().TickRate)), 2)
	}
	return r
}

// WriteTo writes what KeepLast holds now as a whole recording, and goes on recording.
func (r *Recorder) WriteTo(w io.Writer) (int64, error) {
	if r.err == nil && r.keep == 0 {
		return 0, errors.New("this recording is written as it goes; call KeepLast to hold it back")
	}
	if r.err != nil {
		return 0, r.err
	}
	return bytes.NewReader(r.held(true)).WriteTo(w)
}

// Close ends the recording, writes the rest, and returns the first error that it met.
// A recording that fails stops at once, and the game goes on. Closing the kernel closes it too.
func (r *Recorder) Close() error {
	if !r.closed && r.err == nil {
		r.flush(true)
	}
	r.fail(nil)
	return r.err
}

// fail ends the recording.
func (r *Recorder) fail(err error) {
	r.err = cmp.Or(r.err, err)
	r.closed = true
	if k := r.kernel; k.recorder == r {
		k.recorder = nil
		k.watch(nil, nil)
	}
}

func (r *Recorder) held(all bool) []byte {
	last := &r.parts[len(r.parts)-1]
	last.lines = r.script.Take(last.lines, all)
	text := append([]byte(r.header), r.parts[0].opening...)
	for _, p := range r.parts {
		text = append(text, p.lines...)
	}
	return text
}

func (r *Recorder) flush(all bool) {
	if text := r.held(all); len(text) > 0 {
		if _, err := r.out.Write(text); err != nil {
			r.fail(err)
		}
	}
	if r.keep == 0 {
		r.header, r.parts[0] = "", part{lines: r.parts[0].lines[:0]}
	}
}

// present returns the lines that bring any kernel to where this one is.
func (r *Recorder) present() []byte {
	var save bytes.Buffer
	if err := r.kernel.Save(&save); err != nil {
		r.fail(err)
	}
	var opening wire.Writer
	_ = opening.Command(components.LoadSave{Save: save.String()})
	for p := range r.kernel.streaming.RealLoads {
		opening.Mark(wire.Resumed, p, r.kernel.Tick())
	}
	r.script.Cut()
	return opening.Take(nil, true)
}

// watch has the kernel tell a recorder what only real time decides. Nil ends that.
func (k *Kernel) watch(onLoad func(wire.LoadMark, components.Package), onStall func(components.StallPass)) {
	k.run.OnLoad = onLoad
	k.run.OnStall = onStall
	k.scatter.OnStall(onStall)
}

func (r *Recorder) noteLoad(mark wire.LoadMark, p components.Package) {
	if r.kernel.run.RealTime {
		r.script.Mark(mark, p, r.kernel.Tick())
	} else if mark == wire.Failed {
		r.sent(components.TimeLoad{Package: p, Fails: true}, "")
	}
}

func (r *Recorder) noteStall(stall components.StallPass) { r.sent(stall, "") }

// sent notes a command that the kernel accepted, from a stage or from outside.
func (r *Recorder) sent(command components.Command, stage string) {
	switch c := command.(type) {
	case components.GameCommand:
		r.script.Comment(c) // The commands that its handler sent are there already.
		return
	case components.LoadSave, components.AtStage:
		return // What they come to is noted.
	case components.SetStreaming:
		// A replay is not in real time, where auto would be off.
		command = components.SetStreaming{Streaming: r.kernel.Streaming()}
	case components.ReplaceWorld:
		if r.Close() == nil {
			r.err = errors.New("the recording ended where the world was replaced; start another")
		}
		return
	}
	if stage != "" {
		command = components.AtStage{Stage: stage, Command: command}
	}
	if err := r.script.Command(command); err != nil {
		r.fail(err)
	}
}

// loaded follows a load, which a replay could not make by itself.
func (r *Recorder) loaded() {
	last := &r.parts[len(r.parts)-1]
	last.lines = append(r.script.Take(last.lines, true), r.present()...)
}

func (r *Recorder) stepped() {
	r.steps++
	r.script.Step(1)
	if r.kernel.loadedInStep {
		r.loaded()
	}
	last := &r.parts[len(r.parts)-1]
	switch {
	case r.keep == 0:
		// Idle steps run together, but a crash loses at most a second of them.
		r.flush(r.steps%int64(r.kernel.World().TickRate) == 0)
	case r.steps-last.start >= r.keep/2:
		last.lines = r.script.Take(last.lines, true)
		r.parts = append(r.parts, part{start: r.steps, opening: r.present()})
		for r.steps-r.parts[1].start >= r.keep {
			r.parts = slices.Delete(r.parts, 0, 1)
		}
	}
}
