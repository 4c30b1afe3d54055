package wire

import (
	"encoding/base64"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/components"
)

// RestoreWord is followed by a whole save, so its line may be of any length.
const RestoreWord = "sim.Restore"

// IgnoreMovesWord starts the script of a recording or a replay whose header does not say that velocities came from moves.
const IgnoreMovesWord = "sim.IgnoreMoves"

var packageKinds = []string{"full", "proxy"}

// RecordedWords repeat what happened in a recorded run.
var RecordedWords = []Word{
	sends("disk.Time", "CELL full|proxy TICKS [fail]", "Makes each load of a package take that long. 0 leaves it to the disk again.", func(a *Arguments) components.Command {
		return components.TimeLoad{Package: a.pack(), Ticks: a.whole(0, MaxSteps), Fails: a.More() && a.Choice("fail") == 0}
	}),
	sends("hex.Stall", "LAYER N", "Lets the next tick apply at most N chunks of a layer's pass.", func(a *Arguments) components.Command {
		return components.StallPass{Layer: a.Text(), Chunks: a.count()}
	}),
	sends(IgnoreMovesWord, "", "Takes no velocity from pawn.Move.", func(*Arguments) components.Command { return components.IgnoreMoves{} }),
	sends("sim.At", "STAGE COMMAND...", "Sends a command from a stage of the next tick.", parseAt),
	sends(RestoreWord, "BASE64", "Replaces the state with a save.", func(a *Arguments) components.Command {
		save, err := base64.StdEncoding.DecodeString(a.Text())
		if err != nil {
			a.Refuse("give a save in Base64")
		}
		return components.LoadSave{Save: string(save)}
	}),
}

func (a *Arguments) pack() components.Package {
	return components.Package{Cell: a.Cells().ID, Proxy: a.Choice(packageKinds...) == 1}
}

func parseAt(a *Arguments) components.Command {
	at := components.AtStage{Stage: a.Text()}
	if w := findWord(a.Text()); w != nil {
		at.Command = w.Parse(a).Command
	}
	if at.Command == nil {
		a.Refuse("follow the stage by a command to the kernel")
	}
	return at
}

func spellPackage(p components.Package) string {
	if p.Proxy {
		return " " + p.Cell.String() + " proxy"
	}
	return " " + p.Cell.String() + " full"
}

func spellRecordedCommand(command components.Command) string {
	switch c := command.(type) {
	case components.TimeLoad:
		line := "disk.Time" + spellPackage(c.Package) + " " + strconv.FormatInt(c.Ticks, 10)
		if c.Fails {
			line += " fail"
		}
		return line
	case components.StallPass:
		return "hex.Stall" + names(c.Layer) + numbers(float64(c.Chunks))
	case components.IgnoreMoves:
		return IgnoreMovesWord
	case components.LoadSave:
		return RestoreWord + names(base64.StdEncoding.EncodeToString([]byte(c.Save)))
	}
	return ""
}

// Sets returns settings as KEY=VALUE, for a world file.
func (s Settings) Sets() (sets []string) {
	for _, each := range slices.Concat(appendSettings(nil, "streaming.", reflect.ValueOf(s.Streaming)), appendSettings(nil, "disk.", reflect.ValueOf(s.Disk))) {
		sets = append(sets, each.key+"="+each.value)
	}
	return sets
}

// IgnoringMoves makes an older script play as it did. Its first line, which is a comment, gives way, so that the others keep their numbers.
func IgnoringMoves(script string) string {
	if !strings.Contains(script, "pawn.Move ") {
		return script
	}
	_, rest, _ := strings.Cut(script, "\n")
	return IgnoreMovesWord + "\n" + rest
}
