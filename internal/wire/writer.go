package wire

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/text"
)

// Writer turns commands and steps into the lines that send exactly them again
// in a new session. The zero Writer is ready.
type Writer struct {
	lines []string
	pawn  string // Of the last pawn.Use.
	steps int64  // Not yet written, so that runs of them make one line.
}

// Step adds some ticks.
func (w *Writer) Step(ticks int64) { w.steps += ticks }

// Settle adds a wait for the world to come to rest.
func (w *Writer) Settle() { w.line("sim.Settle") }

func (w *Writer) line(line string) { w.lines = append(w.Lines(), line) }

// Lines returns the lines so far.
func (w *Writer) Lines() []string {
	for w.steps > 0 {
		ticks := min(w.steps, MaxSteps)
		w.lines, w.steps = append(w.lines, "sim.Step "+strconv.FormatInt(ticks, 10)), w.steps-ticks
	}
	return w.lines
}

// Command adds a command that a kernel accepted. Only ReplaceWorld has no spelling.
func (w *Writer) Command(command components.Command) error {
	inner, prefix := command, ""
	if at, ok := command.(components.AtStage); ok {
		inner, prefix = at.Command, "sim.At"+names(at.Stage)+" "
	}
	line, pawn := spellPawnCommand(inner)
	if pawn = cmp.Or(pawn, components.Player); line != "" && pawn != cmp.Or(w.pawn, components.Player) {
		w.pawn = pawn
		w.line("pawn.Use " + Quote(pawn))
	}
	line = cmp.Or(line, spellStreamingCommand(inner), spellHexCommand(inner), spellWorldCommand(inner), spellGameCommand(inner), spellRecordedCommand(inner))
	if line == "" {
		return fmt.Errorf("%T cannot be written as a console line", command)
	}
	if command == (components.RemovePawn{Pawn: w.pawn}) {
		w.pawn = ""
	}
	w.line(prefix + line)
	return nil
}

// The next functions each write fields, with a space before each.

func numbers(values ...float64) (fields string) {
	for _, value := range values {
		fields += " " + text.Number(value)
	}
	return fields
}

func vec3(v geom.Vec3) string { return numbers(v.X, v.Y, v.Z) }

func points(points ...geom.Vec2) string {
	var fields strings.Builder
	for _, p := range points {
		fields.WriteString(numbers(p.X, p.Y))
	}
	return fields.String()
}

func names(names ...string) (fields string) {
	for _, name := range names {
		fields += " " + Quote(name)
	}
	return fields
}

func optionalName(name string) string {
	if name == "" {
		return ""
	}
	return names(name)
}

func cells(c components.Cells) string {
	if c.Slice {
		return numbers(float64(c.ID.Z))
	}
	return " " + c.ID.String()
}

func settings(all []keyValue) (fields string) {
	for _, s := range all {
		fields += " " + s.key + " " + s.value
	}
	return fields
}

// spellPawnCommand covers the commands that follow pawn.Use.
func spellPawnCommand(command components.Command) (line, pawn string) {
	switch c := command.(type) {
	case components.WalkTo:
		return "pawn.WalkTo" + vec3(c.To), c.Pawn
	case components.Drop:
		if c.Velocity == (geom.Vec2{}) && !math.Signbit(c.Velocity.X) && !math.Signbit(c.Velocity.Y) {
			return "pawn.Drop", c.Pawn
		}
		return "pawn.Drop" + points(c.Velocity), c.Pawn
	case components.Run:
		return "pawn.Run" + points(c.Velocity), c.Pawn
	case components.Jump:
		return "pawn.Jump", c.Pawn
	case components.MovePawn:
		return "pawn.Move" + vec3(c.To), c.Pawn
	case components.Teleport:
		return "pawn.Teleport" + vec3(c.To), c.Pawn
	case components.SetVelocity:
		return "pawn.Velocity" + vec3(c.Velocity), c.Pawn
	case components.SetPitch:
		return "pawn.Pitch" + numbers(c.Degrees), c.Pawn
	}
	return "", ""
}

var forceWords = map[components.Presentation]string{
	components.ShowFull: "vp.ForceCellFull", components.ShowProxy: "vp.ForceCellHLOD", components.ShowNothing: "vp.UnforceCell",
}

func spellStreamingCommand(command components.Command) string {
	switch c := command.(type) {
	case components.AddPawn:
		return "pawn.Add" + names(cmp.Or(c.Pawn, components.Player)) + vec3(c.At)
	case components.RemovePawn:
		return "pawn.Remove" + names(cmp.Or(c.Pawn, components.Player))
	case components.ForceCells:
		if word, ok := forceWords[c.To]; ok {
			return word + cells(c.Cells)
		}
	case components.UnforceAll:
		return "vp.UnforceAll"
	case components.ShowOnly:
		return "vp.ShowOnlyCell" + cells(c.Cells)
	case components.SetStreaming:
		return "vp.Set" + settings(listSettings(c.Streaming))
	case components.SetDisk:
		return "disk.Set" + settings(listSettings(c.Disk))
	case components.FailLoads:
		return "disk.Fail" + cells(c.Cells) + numbers(float64(c.Count))
	}
	return ""
}

func spellHexCommand(command components.Command) string {
	switch c := command.(type) {
	case components.AddBan:
		return spellBan(&c.Ban)
	case components.LiftBan:
		return "hex.Unban" + names(c.Name)
	case components.RemoveTile:
		return "hex.RemoveTile" + names(c.Layer) + numbers(float64(c.Tile.Q), float64(c.Tile.R))
	case components.RemoveFloorTile:
		return "hex.RemoveTile" + names(c.Layer) + numbers(float64(c.Tile.Q), float64(c.Tile.R), float64(c.Floor))
	case components.RemoveTilesAt:
		return "hex.Remove" + points(c.At)
	case components.ForceDraw:
		return "hex.ForceDraw"
	}
	return ""
}

func spellBan(ban *hexa.Ban) string {
	line := spellShape(ban)
	if ban.Margin != 0 {
		line += " margin" + numbers(ban.Margin)
	}
	if len(ban.Layers) > 0 {
		line += " layers" + names(ban.Layers...)
	}
	return line
}

func spellShape(ban *hexa.Ban) string {
	switch {
	case len(ban.Polygon) > 0:
		return "hex.BanPolygon" + names(ban.Name) + points(ban.Polygon...)
	case len(ban.Path) > 0:
		return "hex.BanPath" + names(ban.Name) + numbers(ban.Width) + points(ban.Path...)
	}
	return "hex.Ban" + names(ban.Name) + points(ban.Center) + numbers(ban.Radius)
}

func spellWorldCommand(command components.Command) string {
	switch c := command.(type) {
	case components.DestroyActor:
		return "actor.Destroy" + names(c.Actor)
	case components.MoveActor:
		line := "actor.Move" + names(c.Actor) + vec3(c.To)
		if q := c.Rotation; q != (geom.Quat{}) {
			line += numbers(q.X, q.Y, q.Z, q.W)
		}
		return line
	case components.SetValue:
		return "actor.Set" + names(c.Actor, c.Key, c.Value)
	case components.SpawnActor:
		return "actor.Spawn" + names(c.Actor, c.Class) + vec3(c.At) + optionalName(c.Region)
	case components.ResetRegion:
		return "world.Reset" + names(c.Region) + optionalName(c.Container)
	case components.Checkpoint:
		return "world.Checkpoint"
	case components.SetDataLayer:
		if c.On {
			return "world.DataLayer" + names(c.Layer, "on")
		}
		return "world.DataLayer" + names(c.Layer, "off")
	case components.SetContainer:
		if i := slices.Index(containerStates, c.State); i >= 0 {
			return "world.Container" + names(c.Container, containerVerbs[i])
		}
	}
	return ""
}
