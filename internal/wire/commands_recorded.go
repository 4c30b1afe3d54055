package wire

import (
	"encoding/base64"
	"strings"

	"github.com/staffa-sim/staffa/components"
)

// RestoreWord is followed by a whole save, so its line may be of any length.
const RestoreWord = "sim.Restore"

// ignoreMovesWord starts a recording or a replay whose header does not say that velocities came from moves.
const ignoreMovesWord = "sim.IgnoreMoves"

// recordedCommands repeat what happened in a recorded run.
var recordedCommands = []Description{
	describe(goOnly, syntax[components.TimeLoad]{
		usage: "disk.Time CELL full|proxy TICKS [fail]",
		help:  "Makes each load of a package take that long. 0 leaves it to the disk again.",
		fields: func(l *line, c *components.TimeLoad) {
			l.cellPackage(&c.Package)
			whole(l, &c.Ticks, 0, MaxSteps)
			if l.optional(c.Fails) {
				choice(l, &c.Fails, []string{"fail"}, []bool{true})
			}
		},
	}),
	describe(goOnly, syntax[components.StallPass]{
		usage: "hex.Stall LAYER N",
		help:  "Lets the next tick apply at most N chunks of a layer's pass.",
		fields: func(l *line, c *components.StallPass) {
			l.text(&c.Layer)
			l.count(&c.Chunks)
		},
	}),
	describe(goOnly, syntax[components.IgnoreMoves]{
		usage:  ignoreMovesWord,
		help:   "Takes no velocity from pawn.Move.",
		fields: noFields[components.IgnoreMoves],
	}),
	describe(goOnly, syntax[components.AtStage]{
		usage: "sim.At STAGE COMMAND...",
		help:  "Sends a command from a stage of the next tick.",
		fields: func(l *line, c *components.AtStage) {
			l.text(&c.Stage)
			l.command(&c.Command)
		},
	}),
	describe(goOnly, syntax[components.LoadSave]{
		usage:  RestoreWord + " BASE64",
		help:   "Replaces the state with a save.",
		fields: func(l *line, c *components.LoadSave) { l.base64(&c.Save) },
	}),
}

func (l *line) base64(save *string) {
	if !l.reading() {
		l.put(Quote(base64.StdEncoding.EncodeToString([]byte(*save))))
		return
	}
	decoded, err := base64.StdEncoding.DecodeString(l.in.Text())
	if err != nil {
		l.in.Refuse("give a save in Base64")
	}
	*save = string(decoded)
}

// IgnoringMoves makes an older script play as it did.
// Its first line, which is a comment, gives way, so that the others keep their numbers.
func IgnoringMoves(script string) string {
	if !strings.Contains(script, "pawn.Move ") {
		return script
	}
	_, rest, _ := strings.Cut(script, "\n")
	return ignoreMovesWord + "\n" + rest
}
