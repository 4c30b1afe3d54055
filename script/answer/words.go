package answer

import (
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/script"
)

// Word is a word of the console that asks the kernel something, and changes nothing.
type Word struct {
	Name, Params, Doc string
	Parse             func(*wire.Arguments) Question
}

// Question is a line that has been read.
type Question func(*script.Driver) (Answer, error)

func dumpWord[T any](name, doc string, dump func(*script.Driver) T) Word {
	return Word{name, "", doc, func(*wire.Arguments) Question {
		return func(d *script.Driver) (Answer, error) { return With(dump(d), nil) }
	}}
}

// The words, in the families that help lists.
var (
	SimWords = []Word{
		dumpWord("sim.Hash", "Gives the tick and the hash of the state.", hash),
		dumpWord("sim.Systems", "Gives the systems, in the order in which they run.", schedule),
	}
	PawnWords = []Word{
		{"pawn.Dump", "", "Gives the pawn's position, cell and motion.", func(*wire.Arguments) Question {
			return func(d *script.Driver) (Answer, error) { return With(d.FindPawn(d.Pawn())) }
		}},
	}
	StreamingWords = []Word{
		dumpWord("vp.DumpState", "Gives the pawn's cell, the requests so far and the memory.", StateOf),
		dumpWord("vp.DumpCells", "Gives the state of each cell with content.", func(d *script.Driver) cellList {
			return cellList{d.Kernel().Cells()}
		}),
	}
	HexWords = []Word{
		dumpWord("hex.DumpState", "Gives each layer's counts, and the bans.", func(d *script.Driver) hexState {
			return hexState{d.Kernel().Layers(), d.Kernel().Bans()}
		}),
		{"hex.DumpTiles", "LAYER", "Gives a layer's live tiles.", func(a *wire.Arguments) Question {
			layer := a.Text()
			return func(d *script.Driver) (Answer, error) {
				tiles, err := d.Kernel().Tiles(layer)
				return With(tileList{tiles}, err)
			}
		}},
	}
	ActorWords = []Word{
		{"actor.Dump", "NAME", "Gives an actor's record.", func(a *wire.Arguments) Question {
			name := a.Text()
			return func(d *script.Driver) (Answer, error) {
				status, err := d.Kernel().Actor(name)
				return With(actorDump{status, status.Regions, status.DataLayers}, err)
			}
		}},
	}
)

type stateHash struct {
	Tick int64  `json:"tick"`
	Hash string `json:"hash"`
}

func hash(d *script.Driver) stateHash {
	return stateHash{d.Kernel().Tick(), fmt.Sprintf("%016x", d.Kernel().Hash())}
}

type scheduled struct {
	Stage string `json:"stage"`
	Name  string `json:"name"`
}

type systemList struct {
	Systems []scheduled `json:"systems"`
}

func schedule(d *script.Driver) (list systemList) {
	for _, system := range d.Kernel().Systems() {
		list.Systems = append(list.Systems, scheduled{system.Stage, system.Name})
	}
	return list
}

// State is the answer of vp.DumpState.
type State struct {
	Pawn     string             `json:"pawn"`
	PawnCell *components.CellID `json:"pawn_cell"` // Nil once the pawn is removed.
	Held     bool               `json:"held"`
	components.Stats
}

// StateOf sums up streaming round the pawn in use.
func StateOf(d *script.Driver) State {
	state := State{Pawn: d.Pawn(), Stats: d.Kernel().Stats()}
	if pawn, ok := d.Kernel().Pawn(d.Pawn()); ok {
		state.PawnCell = &pawn.Cell
		state.Held = pawn.Held
	}
	return state
}

// Inspection is the answer of world.Inspect.
type Inspection struct {
	Manifest string `json:"manifest"`
	components.Inspection
}

type cellList struct {
	Cells []components.CellStatus `json:"cells"`
}

type hexState struct {
	Layers []components.LayerStatus `json:"layers"`
	Bans   []hexa.Ban               `json:"bans"`
}

type tileList struct {
	Tiles []components.TileStatus `json:"tiles"`
}

// actorDump shows the lists that stored traits leave out when they are empty.
type actorDump struct {
	components.ActorStatus
	Regions    []string `json:"regions"`
	DataLayers []string `json:"data_layers"`
}
