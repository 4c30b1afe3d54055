package wire

import (
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
)

// GameWords are the commands by which a game extends the kernel.
var GameWords = []Word{
	sends("vp.Want", "NAME full|hlod|preload X Y Z [BELOW ABOVE AROUND]", "Asks for the cells round a point, or changes the want of that name.", func(a *Arguments) components.Command {
		want := components.Want{Name: a.Text(), Show: wantForms[a.Choice(wantVerbs...)], At: a.Vec3()}
		if a.More() {
			want.Band = components.Band{Below: a.count(), Above: a.count(), Around: a.count()}
		}
		return components.AddWant{Want: want}
	}),
	sends("vp.Unwant", "NAME", "Ends a want.", func(a *Arguments) components.Command { return components.LiftWant{Name: a.Text()} }),
	sends("game.Do", "NAME JSON", "Sends one of a game's own commands.", func(a *Arguments) components.Command {
		return components.GameCommand{Name: a.Text(), Data: a.Text()}
	}),
	sends("game.Emit", "KIND [NAME X Y Z VALUE]", "Emits one of a game's own events.", func(a *Arguments) components.Command {
		emit := components.EmitEvent{Kind: components.EventKind(a.Text())}
		if a.More() {
			emit.Name, emit.Position, emit.Value = a.Text(), a.Vec3(), a.Number()
		}
		return emit
	}),
}

var (
	wantVerbs = []string{"full", "hlod", "preload"}
	wantForms = []components.Presentation{components.ShowFull, components.ShowProxy, components.ShowNothing}
)

func spellGameCommand(command components.Command) string {
	switch c := command.(type) {
	case components.AddWant:
		if w, i := c.Want, slices.Index(wantForms, c.Want.Show); i >= 0 {
			return "vp.Want" + names(w.Name, wantVerbs[i]) + vec3(w.At) + numbers(float64(w.Band.Below), float64(w.Band.Above), float64(w.Band.Around))
		}
	case components.LiftWant:
		return "vp.Unwant" + names(c.Name)
	case components.GameCommand:
		return "game.Do" + names(c.Name) + " " + quoteJSON(c.Data)
	case components.EmitEvent:
		return "game.Emit" + names(string(c.Kind), c.Name) + vec3(c.Position) + numbers(c.Value)
	}
	return ""
}

// quoteJSON is Quote that uses single quotes where they spare JSON's own an escape.
func quoteJSON(data string) string {
	rest := strings.ReplaceAll(data, `"`, " ")
	if rest != data && !strings.Contains(data, "'") && Quote(rest) == `"`+rest+`"` {
		return "'" + data + "'"
	}
	return Quote(data)
}
