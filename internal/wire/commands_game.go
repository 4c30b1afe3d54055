package wire

import (
	"strings"

	"github.com/staffa-sim/staffa/components"
)

// gameCommands are those by which a game extends the kernel.
var gameCommands = []Description{
	describe(15, syntax[components.AddWant]{
		usage: "vp.Want NAME full|hlod|preload X Y Z [BELOW ABOVE AROUND]",
		help:  "Asks for the cells round a point, or changes the want of that name.",
		fields: func(l *line, c *components.AddWant) {
			l.text(&c.Want.Name)
			choice(l, &c.Want.Show, []string{"full", "hlod", "preload"}, wantForms)
			l.vec3(&c.Want.At)
			if l.optional(true) {
				l.count(&c.Want.Band.Below)
				l.count(&c.Want.Band.Above)
				l.count(&c.Want.Band.Around)
			}
		},
	}),
	describe(16, syntax[components.LiftWant]{
		usage:  "vp.Unwant NAME",
		help:   "Ends a want.",
		fields: func(l *line, c *components.LiftWant) { l.text(&c.Name) },
	}),
	describe(goOnly, syntax[components.GameCommand]{
		usage: "game.Do NAME JSON",
		help:  "Sends one of a game's own commands.",
		fields: func(l *line, c *components.GameCommand) {
			l.text(&c.Name)
			l.json(&c.Data)
		},
	}),
	describe(30, syntax[components.EmitEvent]{
		usage: "game.Emit KIND [NAME X Y Z VALUE]",
		help:  "Emits one of a game's own events.",
		fields: func(l *line, c *components.EmitEvent) {
			l.text((*string)(&c.Kind))
			if l.optional(true) {
				l.text(&c.Name)
				l.vec3(&c.Position)
				l.number(&c.Value)
			}
		},
	}).withOptional("Name", "Position", "Value"),
}

var wantForms = []components.Presentation{components.ShowFull, components.ShowProxy, components.ShowNothing}

// json is text that is written in single quotes, where they spare JSON's own an escape.
func (l *line) json(data *string) {
	rest := strings.ReplaceAll(*data, `"`, " ")
	hasOnlyDoubleQuotes := rest != *data && !strings.Contains(*data, "'")
	if !l.reading() && hasOnlyDoubleQuotes && Quote(rest) == `"`+rest+`"` {
		l.put("'" + *data + "'")
	} else {
		l.text(data)
	}
}
