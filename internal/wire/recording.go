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
	// Start is the first pawn's. It is missing in a recording from when the default was the lowest perch.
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
	w.line("# " + string(mark) + spellPackage(p) + " " + strconv.FormatInt(tick, 10))
}

// Comment adds a command as a comment, for people to read.
func (w *Writer) Comment(command components.GameCommand) { w.line("# " + spellGameCommand(command)) }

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
	lines, r := strings.Split(content, "\n"), &Recording{}
	lines = lines[:len(lines)-1]
	if len(lines) < 2 {
		return nil, errors.New("it is cut short within its header; record again")
	}
	if version := strings.TrimPrefix(strings.TrimSpace(lines[0]), RecordingMagic); version != strconv.Itoa(RecordingVersion) {
		return nil, fmt.Errorf("line 1: it is a recording of version %.20s, and this Staffa reads %d; upgrade Staffa", version, RecordingVersion)
	}
	if err := json.Unmarshal([]byte(strings.TrimPrefix(lines[1], "#: ")), &r.RecordingHeader); err != nil || r.TickRate < 1 {
		return nil, errors.New("line 2: the header is damaged; use a good copy")
	}
	type start struct {
		line        int
		tick, steps int64
		whole       bool
	}
	open, steps, longest := map[components.Package]start{}, int64(0), int64(0)
	// A load with no end outlasts the recording so far, and is no quicker than the slowest that has one.
	unended := func(p components.Package, from start) {
		lines[from.line] = spellRecordedCommand(components.TimeLoad{Package: p, Ticks: min(max(steps-from.steps+1, longest), MaxSteps)})
	}
	for i, line := range lines {
		if count, isStep := strings.CutPrefix(line, "sim.Step "); isStep {
			n, _ := parseWhole(strings.TrimSpace(count), 0, MaxSteps) // Playing it will name a bad one.
			steps += n
		}
		mark, p, tick, err := readMark(line)
		from, known := open[p]
		switch {
		case err != nil:
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		case mark == Began || mark == Resumed:
			if known {
				unended(p, from) // A save was loaded while it was in flight.
			}
			open[p] = start{i, tick, steps, mark == Began}
		case mark != "" && known:
			delete(open, p)
			ticks := min(max(tick-from.tick, 1), MaxSteps-1)
			if mark == Cancelled {
				ticks++ // All that is known is that it would have taken longer.
			} else if mark == Ended && from.whole {
				r.Loads, longest = append(r.Loads, TimedLoad{p.Proxy, ticks}), max(longest, ticks)
			}
			lines[from.line] = spellRecordedCommand(components.TimeLoad{Package: p, Ticks: ticks, Fails: mark == Failed})
		}
	}
	for p, from := range open {
		unended(p, from)
	}
	r.Script = strings.Join(lines, "\n")
	if !r.Paced {
		r.Script = IgnoringMoves(r.Script)
	}
	return r, nil
}

// readMark gives no mark for any other line.
func readMark(line string) (mark LoadMark, p components.Package, tick int64, err error) {
	comment, isComment := strings.CutPrefix(line, "# ")
	word, rest, _ := strings.Cut(comment, " ")
	if !isComment || !slices.Contains([]LoadMark{Began, Resumed, Ended, Failed, Cancelled}, LoadMark(word)) {
		return "", p, 0, nil
	}
	a := NewArguments(word, "CELL full|proxy TICK", strings.Fields(rest), State{})
	p, tick = a.pack(), a.whole(0, 1<<53)
	return LoadMark(word), p, tick, a.Finish()
}
