package viewer

import (
	"encoding/json"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// What the server and the page say to each other. The page's side is page/protocol.js.

// request is anything that the page asks for. Its Kind says which other fields are set.
type request struct {
	Kind      string    `json:"kind"`
	On        bool      `json:"on"`
	Speed     float64   `json:"speed"`
	Tick      int64     `json:"tick"`
	Cell      *int32    `json:"cell"`
	Line      string    `json:"line"`
	From      geom.Vec3 `json:"from"`
	Direction geom.Vec3 `json:"direction"`
}

// frame is all that has happened since the page last said that it was ready.
type frame struct {
	World   *worldInfo `json:"world,omitempty"` // Only when it is new to the page.
	Events  []event    `json:"events"`
	Replies []reply    `json:"replies"`
	Lines   int        `json:"lines"` // How many of the page's console lines have ended.
	Status  status     `json:"status"`
}

type worldInfo struct {
	ID         int          `json:"id"`
	Name       string       `json:"name"`
	TickRate   int          `json:"tick_rate"`
	Bounds     *geom.Box    `json:"bounds"`
	Actors     int          `json:"actors"`
	SubCells   bool         `json:"sub_cells"`
	CellHeight float64      `json:"cell_height"`
	Cells      []cellInfo   `json:"cells"`
	PawnHeight float64      `json:"pawn_height"`
	Ground     string       `json:"ground"`
	Layers     []hexa.Layer `json:"layers"`
	Props      []int        `json:"props"`
	Rooms      []hexa.Room  `json:"rooms"`
}

type cellInfo struct {
	ID        components.CellID `json:"id"`
	Box       geom.Box          `json:"box"`
	Actors    int               `json:"actors"`
	Triangles int               `json:"triangles"`
	Proxies   int               `json:"proxies"` // Its levels.
}

type status struct {
	Playing      bool                    `json:"playing"`
	Speed        float64                 `json:"speed"`
	Bot          bool                    `json:"bot"`
	DebugDraw    bool                    `json:"debug_draw"`
	DebugOverlay bool                    `json:"debug_overlay"`
	Pawn         string                  `json:"pawn"`
	Pawns        []components.Pawn       `json:"pawns"`
	Cells        []components.CellStatus `json:"cells"`
	Poses        []actorPose             `json:"poses"`
	Far          []components.FarGroup   `json:"far"`
	MakingFar    bool                    `json:"making_far"`
	Waiting      bool                    `json:"waiting"` // A typed command needs ticks to take effect, and time is paused.
	Stats        components.Stats        `json:"stats"`
	Profile      components.Profile      `json:"profile"`
	Problem      string                  `json:"problem"`
	Reloading    bool                    `json:"reloading"`
	Replay       *replayInfo             `json:"replay"`
}

// actorPose takes an animated actor from where the level has it to where it is: by Turn, and then by Shift.
type actorPose struct {
	Actor int32     `json:"actor"`
	Turn  geom.Quat `json:"turn"`
	Shift geom.Vec3 `json:"shift"`
}

// event is one of the types below, each of which embeds its kind.
type event interface{ eventKind() components.EventKind }

type kind struct {
	Kind components.EventKind `json:"kind"`
}

func (k kind) eventKind() components.EventKind { return k.Kind }

// The kernel's events about actors become these. An actor is present while it
// stands as authored, and loose while it stands elsewhere or was spawned.
const (
	actorsPresent components.EventKind = "actors_present"
	actorsAbsent  components.EventKind = "actors_absent"
	loosePlaced   components.EventKind = "loose_placed"
	looseRemoved  components.EventKind = "loose_removed"
)

type (
	cellEvent struct {
		kind
		Cell  int   `json:"cell"` // Index into worldInfo.Cells.
		Proxy bool  `json:"proxy"`
		Level int32 `json:"level"`
	}
	actorsEvent struct {
		kind
		Actors span `json:"actors"`
	}
	looseEvent struct {
		namedEvent
		Cell    *components.CellID `json:"cell"` // Nil if it is persistent.
		Content content            `json:"content"`
	}
	namedEvent struct {
		kind
		Name string `json:"name"`
	}
	banEvent struct {
		kind
		Ban labelledBan `json:"ban"`
	}
	batchEvent struct {
		kind
		Batch      components.BatchID `json:"batch"`
		Origin     geom.Vec3          `json:"origin"`
		Index      int32              `json:"index"`
		From       int32              `json:"from"`
		Opacity    float64            `json:"opacity"`
		Instances  span               `json:"instances"`
		Variations span               `json:"variations"`
	}
)

type labelledBan struct {
	hexa.Ban
	Label geom.Vec3 `json:"label"`
}

// reply is text for the console, its completions, or a report for the inspector.
type reply struct {
	Kind  string   `json:"kind"`
	Text  string   `json:"text,omitempty"`
	Lines []string `json:"lines,omitempty"`
	*report
}

type report struct {
	Title    string          `json:"title"` // Empty if there is nothing to say.
	Subtitle string          `json:"subtitle"`
	At       *geom.Vec3      `json:"at"`
	Fields   json.RawMessage `json:"fields"`
	Actions  []action        `json:"actions"`
}

type action struct {
	Label string `json:"label"`
	Line  string `json:"line"`
}

// content is placed meshes, with one group of instances for each mesh.
type content struct {
	Origin geom.Vec3 `json:"origin"`
	Groups []group   `json:"groups"`
}

type group struct {
	Mesh       int  `json:"mesh"`
	Mirrored   bool `json:"mirrored"`
	Actors     span `json:"actors"`
	Transforms span `json:"transforms"`
	// A mesh may be a look, collision or both.
	Look  bool `json:"look"`
	Solid bool `json:"solid"`
}

type meshInfo struct {
	Surfaces []surfaceInfo `json:"surfaces"`
}

type surfaceInfo struct {
	Indices   span         `json:"indices"`
	Positions span         `json:"positions"`
	Normals   span         `json:"normals"`
	Colors    span         `json:"colors"`
	UVs       []span       `json:"uvs"`
	Material  materialInfo `json:"material"`
}

type materialInfo struct {
	Color       [4]float32      `json:"color"`
	DoubleSided bool            `json:"double_sided"`
	Textures    []textureInfo   `json:"textures"`
	Definition  json.RawMessage `json:"definition,omitempty"`
}

type textureInfo struct {
	Image   int             `json:"image"` // -1 if it is missing.
	Sampler json.RawMessage `json:"sampler,omitempty"`
}
