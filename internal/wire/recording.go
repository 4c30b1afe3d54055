package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// A recording is a script that is written as a game runs. How long a load takes is
// known only later, so two comments mark its ends, and [ReadRecording] makes a disk.Time of them.
const (
	RecordingMagic   = "# staffa recording "
	RecordingVersion = 1
)

// RecordingHeader is a recording's second line.
type RecordingHeader struct {
	World     string   `json:"world"` // Empty is the demo.
	Sets      []string `json:"sets"`
	Seed      int64    `json:"disk_seed"`
	TickRate  int      `json:"tick_rate"`
	LevelHash uint64   `json:"level_hash,string"`
	// Paced is missing in a recording from before the kernel took velocities from moves.
	Paced bool `json:"paced"`
	// SolidProps is missing in one in which pawns passed through every hex layer.
	SolidProps bool `json:"solid_props,omitzero"`
	// Start is the first pawn's. A recording without it began at worldgen's World.LegacyStart.
	Start *geom.Vec3 `json:"start,omitempty"`
}

// String gives the first two lines.
func (h *RecordingHeader) String() string {
	encoded, _ := json.Marshal(h) // It is all strings and finite numbers.
	return fmt.Sprintf("%s%d\n#: %s\n", RecordingMagic, RecordingVersion, encoded)
}

// LoadMark is something that happens to a real load.
type LoadMark string

// The marks.
const (
	Began     LoadMark = "began"
	Resumed   LoadMark = "resumed" // It began before the recording did.
	Ended     LoadMark = "ended"
	Failed    LoadMark = "failed"
	Cancelled LoadMark = "cancelled"
)

// Mark adds the comment for a mark.
func (w *Writer) Mark(mark LoadMark, p components.Package, tick int64) {
	var l line
	l.put("# " + string(mark))
	l.markFields(&p, &tick)
	w.line(string(l.out))
}

func (l *line) markFields(p *components.Package, tick *int64) {
	l.cellPackage(p)
	whole(l, tick, 0, 1<<53)
}

// Comment adds a command as a comment, for people to read.
func (w *Writer) Comment(command components.GameCommand) { w.line("# " + string(write(command).out)) }

// Take returns the text so far, and forgets it. Steps that no line has followed yet wait, unless all is asked for.
func (w *Writer) Take(into []byte, all bool) []byte {
	if all {
		w.Lines()
	}
	for _, line := range w.lines {
		into = append(append(into, line...), '\n')
	}
	w.lines = w.lines[:0]
	return into
}

// Cut lets what follows be read without what went before.
func (w *Writer) Cut() { w.pawn = "\x00" }

// Recording is what [ReadRecording] found.
type Recording struct {
	RecordingHeader
	// Script has the file's lines, each in its place, with disk.Time where a load began.
	Script string
	Loads  []TimedLoad // Those that were seen from their start to a good end.
}

// TimedLoad is how long a load took.
type TimedLoad struct {
	Proxy bool
	Ticks int64
}

// ReadRecording reads up to the last whole line, as a crash may have cut the rest.
func ReadRecording(content string) (*Recording, error) {
	lines := strings.Split(content, "\n")
	lines = lines[:len(lines)-1]
	header, err := readHeader(lines)
	if err != nil {
		return nil, err
	}
	timer := loadTimer{lines: lines, open: map[components.Package]openLoad{}}
	for i := range lines {
		if err := timer.see(i); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	for p, load := range timer.open {
		timer.leaveUnended(p, load)
	}
	script := strings.Join(lines, "\n")
	if !header.Paced {
		script = IgnoringMoves(script)
	}
	return &Recording{RecordingHeader: header, Script: script, Loads: timer.timed}, nil
}

func readHeader(lines []string) (header RecordingHeader, err error) {
	if len(lines) < 2 {
		return header, errors.New("it is cut short within its header; record again")
	}
	version := strings.TrimPrefix(strings.TrimSpace(lines[0]), RecordingMagic)
	if version != strconv.Itoa(RecordingVersion) {
		return header, fmt.Errorf("line 1: it is a recording of version %.20s, and this Staffa reads %d; upgrade Staffa",
			version, RecordingVersion)
	}
	err = json.Unmarshal([]byte(strings.TrimPrefix(lines[1], "#: ")), &header)
	if err != nil || header.TickRate < 1 {
		return header, errors.New("line 2: the header is damaged; use a good copy")
	}
	return header, nil
}

// loadTimer replaces the mark at which each load began by a disk.Time.
type loadTimer struct {
	lines   []string
	open    map[components.Package]openLoad
	timed   []TimedLoad
	steps   int64 // So far.
	longest int64 // Of timed.
}

// openLoad is where a load began.
type openLoad struct {
	line        int
	tick, steps int64
	resumed     bool
}

func (t *loadTimer) see(i int) error {
	if count, isStep := strings.CutPrefix(t.lines[i], "sim.Step "); isStep {
		n, _ := parseWhole(strings.TrimSpace(count), 0, MaxSteps) // Playing it will name a bad one.
		t.steps += n
	}
	mark, p, tick, err := readMark(t.lines[i])
	if mark == "" || err != nil {
		return err
	}
	load, isOpen := t.open[p]
	switch {
	case mark == Began || mark == Resumed:
		if isOpen {
			t.leaveUnended(p, load) // A save was loaded while it was in flight.
		}
		t.open[p] = openLoad{line: i, tick: tick, steps: t.steps, resumed: mark == Resumed}
	case isOpen:
		delete(t.open, p)
		t.end(p, load, mark, tick)
	}
	return nil
}

func (t *loadTimer) end(p components.Package, load openLoad, mark LoadMark, tick int64) {
	ticks := min(max(tick-load.tick, 1), MaxSteps-1)
	if mark == Cancelled {
		ticks++ // All that is known is that it would have taken longer.
	}
	if mark == Ended && !load.resumed {
		t.timed = append(t.timed, TimedLoad{p.Proxy, ticks})
		t.longest = max(t.longest, ticks)
	}
	t.lines[load.line] = string(write(components.TimeLoad{Package: p, Ticks: ticks, Fails: mark == Failed}).out)
}

// leaveUnended has a load outlast the recording so far, and be no quicker than the slowest that has ended.
func (t *loadTimer) leaveUnended(p components.Package, load openLoad) {
	ticks := min(max(t.steps-load.steps+1, t.longest), MaxSteps)
	t.lines[load.line] = string(write(components.TimeLoad{Package: p, Ticks: ticks}).out)
}

// readMark gives no mark for any other line.
func readMark(text string) (mark LoadMark, p components.Package, tick int64, err error) {
	comment, isComment := strings.CutPrefix(text, "# ")
	word, rest, _ := strings.Cut(comment, " ")
	if !isComment || !slices.Contains([]LoadMark{Began, Resumed, Ended, Failed, Cancelled}, LoadMark(word)) {
		return "", p, 0, nil
	}
	a := NewArguments(word, "CELL full|proxy TICK", strings.Fields(rest), State{})
	fields := line{in: a}
	fields.markFields(&p, &tick)
	return LoadMark(word), p, tick, a.Finish()
}
