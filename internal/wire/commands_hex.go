package wire

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/hexa"
)

// hexCommands ban and remove tiles.
var hexCommands = []Description{
	describe(17,
		syntax[components.AddBan]{
			usage: "hex.Ban NAME X Y RADIUS [margin M] [layers LAYER...]",
			help:  "Bans a circle, or reshapes the ban of that name.",
			fits:  func(c components.AddBan) bool { return len(c.Ban.Polygon) == 0 && len(c.Ban.Path) == 0 },
			fields: func(l *line, c *components.AddBan) {
				l.text(&c.Ban.Name)
				l.vec2(&c.Ban.Center)
				l.number(&c.Ban.Radius)
				l.banOptions(&c.Ban)
			},
		},
		syntax[components.AddBan]{
			usage: "hex.BanPolygon NAME X Y... [margin M] [layers LAYER...]",
			help:  "Bans the inside of three or more corners.",
			fits:  func(c components.AddBan) bool { return len(c.Ban.Polygon) > 0 },
			fields: func(l *line, c *components.AddBan) {
				l.text(&c.Ban.Name)
				list(l, &c.Ban.Polygon, l.vec2, "margin", "layers")
				l.banOptions(&c.Ban)
			},
		},
		syntax[components.AddBan]{
			usage: "hex.BanPath NAME WIDTH X Y... [margin M] [layers LAYER...]",
			help:  "Bans a strip through two or more points.",
			fields: func(l *line, c *components.AddBan) {
				l.text(&c.Ban.Name)
				l.number(&c.Ban.Width)
				list(l, &c.Ban.Path, l.vec2, "margin", "layers")
				l.banOptions(&c.Ban)
			},
		},
	),
	describe(18, syntax[components.LiftBan]{
		usage:  "hex.Unban NAME",
		help:   "Lifts a ban.",
		fields: func(l *line, c *components.LiftBan) { l.text(&c.Name) },
	}),
	describe(20, syntax[components.RemoveTilesAt]{
		usage:  "hex.Remove X Y",
		help:   "Removes the tile of each layer at a point.",
		fields: func(l *line, c *components.RemoveTilesAt) { l.vec2(&c.At) },
	}),
	describe(19, syntax[components.RemoveTile]{
		usage: "hex.RemoveTile LAYER Q R [FLOOR]",
		help:  "Removes a tile until a reset of its layer's region.",
		read:  readRemoveTile,
		fields: func(l *line, c *components.RemoveTile) {
			l.text(&c.Layer)
			l.tile(&c.Tile)
		},
	}),
	describe(33, syntax[components.RemoveFloorTile]{
		usage: "hex.RemoveTile LAYER Q R FLOOR",
		fields: func(l *line, c *components.RemoveFloorTile) {
			l.text(&c.Layer)
			l.tile(&c.Tile)
			l.index(&c.Floor)
		},
	}),
	describe(21, syntax[components.ForceDraw]{
		usage:  "hex.ForceDraw",
		help:   "Starts a pass however little the pawns have moved.",
		fields: noFields[components.ForceDraw],
	}),
}

func (l *line) banOptions(ban *hexa.Ban) {
	if l.keyword("margin", ban.Margin != 0) {
		l.number(&ban.Margin)
	}
	if l.keyword("layers", len(ban.Layers) > 0) {
		list(l, &ban.Layers, l.text)
	}
}

// readRemoveTile reads the one word that stands for two commands.
func readRemoveTile(a *Arguments) components.Command {
	var c components.RemoveFloorTile
	l := line{in: a}
	l.text(&c.Layer)
	l.tile(&c.Tile)
	if !a.More() {
		return components.RemoveTile{Layer: c.Layer, Tile: c.Tile}
	}
	l.index(&c.Floor)
	return c
}
