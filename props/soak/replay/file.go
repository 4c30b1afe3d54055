package replay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/internal/filekind"
	"github.com/staffa-sim/staffa/internal/relpath"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/trial"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Suffix ends a replay's file name.
const Suffix = ".replay"

// A replay is a console script whose first comments are a version, the finding in words, and a header in JSON.
const (
	replayMagic    = "# staffa replay "
	replayVersion  = 1
	headerPrefix   = "#: "
	maxReplayBytes = 256 << 20
	// fingerprintVersion goes up when the same world gets another fingerprint, as with a new key of the world file.
	fingerprintVersion = 2
)

// Header is what a replay says of its world and its finding.
type Header struct {
	World *location `json:"world"` // Nil is the demo.
	Sets  []string  `json:"sets"`
	// SetFiles are the files that Sets name, by the end of the path as it was typed in another working directory.
	SetFiles    map[string]location `json:"set_files,omitempty"`
	Fingerprint string              `json:"fingerprint"`
	// FingerprintVersion is missing in the first.
	FingerprintVersion int              `json:"fingerprint_version,omitempty"`
	Seed               int64            `json:"disk_seed"`
	Chaos              bool             `json:"chaos"`
	Game               bool             `json:"game,omitempty"` // It needs a game's own code.
	Finding            finding.Sighting `json:"finding"`
	Commands           int              `json:"commands,omitempty"`   // How many were written.
	Paced              bool             `json:"paced"`                // As in a recording's.
	Start              *geom.Vec3       `json:"start,omitempty"`      // Likewise.
	SolidProps         bool             `json:"solid_props,omitzero"` // Likewise.

	// A recording has no finding, and the hash of its level in place of a fingerprint.
	recorded  bool
	levelHash uint64
}

// location finds a file from a replay.
type location struct {
	Relative string `json:"relative"`
	// Elsewhere is a second place to look: the path in a recording, or in a replay of an earlier release.
	// It is never written.
	Elsewhere string `json:"absolute,omitempty"`
}

func locate(path, replay string) location {
	return location{Relative: relpath.From(filepath.Dir(replay), path)}
}

// resolve looks beside the replay, and then from the working directory, for a replay that was moved alone, as from CI.
func (l location) resolve(replay string) string {
	beside := filepath.Join(filepath.Dir(replay), filepath.FromSlash(l.Relative))
	candidates := []string{beside, l.Elsewhere, relpath.Tail(l.Relative)}
	if l.Relative == "" {
		candidates = []string{l.Elsewhere}
	}
	for _, candidate := range candidates {
		if found, err := filepath.Abs(candidate); err == nil && text.Disk.Exists(candidate) {
			return found
		}
	}
	return candidates[0]
}

func fingerprint(world *worldgen.World) string { return fmt.Sprintf("%016x", world.Fingerprint()) }

// Write writes a replay, and fills in what its header says of the world.
func Write(path string, world *worldgen.World, h Header, lines []string) error {
	h.Fingerprint = fingerprint(world)
	h.FingerprintVersion = fingerprintVersion
	h.SetFiles = map[string]location{}
	h.Commands = len(lines)
	h.Sets = relpath.InSets(h.Sets)
	h.Paced = true
	h.SolidProps = !world.NoSolidProps
	h.Start = &world.Start
	if source := world.Config.Source; source != "" {
		h.World = new(locate(source, path))
	}
	for _, file := range world.Files {
		end := relpath.Tail(relpath.From(".", file)) // What the path ends with, from whichever directory it is resolved.
		namesFile := func(set string) bool { return strings.Contains(filepath.ToSlash(set), end) }
		if end != "" && slices.ContainsFunc(h.Sets, namesFile) {
			h.SetFiles[end] = locate(file, path)
		}
	}
	encoded, err := json.Marshal(h)
	if err != nil {
		return err
	}
	if err := filekind.Replay.Check(path); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, fmt.Appendf(nil, "%s%d\n# %s: %s\n%s%s\n%s\n",
		replayMagic, replayVersion, h.Finding.Kind, text.Printable(h.Finding.Message), headerPrefix, encoded,
		strings.Join(lines, "\n")))
}

// IsAt reports whether a path names a replay, by its suffix or its first line.
func IsAt(path string) bool {
	if strings.EqualFold(filepath.Ext(path), Suffix) {
		return true
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	var start [64]byte
	n, _ := file.Read(start[:])
	return strings.Contains(string(start[:n]), replayMagic) || isRecording(start[:n])
}

func isRecording(data []byte) bool {
	return bytes.Contains(data[:min(len(data), 64)], []byte(wire.RecordingMagic))
}

func readReplay(path string) (h Header, content string, err error) {
	data, err := text.Disk.ReadBytes(path, maxReplayBytes)
	if err != nil {
		return h, "", err
	}
	parse := parseReplay
	if isRecording(data) {
		parse = parseRecording
	}
	h, content, err = parse(data)
	if err != nil {
		return h, "", fmt.Errorf("%s: %w", path, err)
	}
	return h, content, nil
}

func parseReplay(data []byte) (h Header, content string, err error) {
	content, err = text.Decode(data)
	if err != nil {
		return h, "", err
	}
	h, err = parseHeader(content)
	if !h.Paced {
		content = wire.IgnoringMoves(content)
	}
	return h, content, err
}

// differs reports whether a world is known not to be the one that the replay was made in.
func (h *Header) differs(world *worldgen.World) bool {
	if h.recorded {
		return world.Level.Hash != h.levelHash
	}
	world = trial.WorldWith(world, func(w *components.World) { w.NoSolidProps = !h.SolidProps })
	return h.FingerprintVersion == fingerprintVersion && fingerprint(world) != h.Fingerprint
}

// startIn returns where the first pawn began, unless the world's settings now say.
func (h *Header) startIn(world *worldgen.World) geom.Vec3 {
	switch {
	case world.Config.Pawn.Start != nil:
		return world.Start
	case h.Start != nil:
		return *h.Start
	case world.Floors != nil:
		return world.LegacyStart()
	}
	return world.Start
}

func parseHeader(content string) (h Header, err error) {
	first, _, _ := strings.Cut(content, "\n")
	written, ok := strings.CutPrefix(strings.TrimSpace(first), replayMagic)
	if !ok {
		return h, fmt.Errorf("line 1 is not %q, so this is no replay; "+
			"give one that staffa soak wrote, or use staffa run --script", replayMagic+strconv.Itoa(replayVersion))
	}
	if written != strconv.Itoa(replayVersion) {
		return h, fmt.Errorf("line 1: it is of version %.20s, and this Staffa reads %d; "+
			"use the Staffa that wrote it, or soak again", written, replayVersion)
	}
	_, encoded, _ := strings.Cut(content, "\n"+headerPrefix)
	encoded, _, _ = strings.Cut(encoded, "\n")
	err = json.Unmarshal([]byte(encoded), &h)
	if kind := h.Finding.Kind; err != nil || !slices.Contains(finding.Kinds(), kind) && kind != finding.ReachedGoal {
		return h, fmt.Errorf("the header, the line that starts %q, is missing or damaged; soak again for a new replay",
			headerPrefix)
	}
	return h, nil
}

// config reads the replay's world file, or the one that stands in for it.
func (h *Header) config(replay, world string) (*worldfile.Config, error) {
	if world == "" && h.World != nil {
		world = h.World.resolve(replay)
		if _, err := os.Stat(world); err != nil {
			return nil, fmt.Errorf("%s: its world, %s, is not there; name it with staffa replay --world", replay, world)
		}
	}
	config, err := worldfile.Read(world, h.Sets...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", replay, err)
	}
	config.Relocate(func(path string) string {
		longest := ""
		for end := range h.SetFiles {
			if strings.HasSuffix(filepath.ToSlash(path), "/"+end) && len(end) > len(longest) {
				longest = end
			}
		}
		if longest == "" {
			return path
		}
		return h.SetFiles[longest].resolve(replay)
	})
	return config, nil
}

// checkWhole refuses a verdict on a replay that was cut short. A cure may shorten
// the waits, so the tick binds only a run that is as it was found.
func (r *Replay) checkWhole(result *finding.Result, lastTick int64) error {
	const fix = "so it was cut short; copy it again, or soak again for a new replay"
	// Where the fingerprint cannot tell, the count of commands serves, if there is one.
	mayBeCured := r.WorldChanged || r.otherFingerprint && r.commands > 0
	asFound := !mayBeCured && !r.overridden && !result.Game
	switch {
	case r.recorded || result.Broken():
		return nil
	case asFound && lastTick < r.Finding.Tick:
		return fmt.Errorf("%s ends at tick %d, before its finding at tick %d, %s", r.path, lastTick, r.Finding.Tick, fix)
	case len(result.Findings) == 0 && len(r.Lines) < r.commands:
		return fmt.Errorf("%s has %d of its %d commands, %s", r.path, len(r.Lines), r.commands, fix)
	}
	return nil
}
