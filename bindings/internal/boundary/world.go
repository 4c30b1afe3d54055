package boundary

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/shipped"
)

// World describes a built folder to a host.
type World struct {
	TickRate int             `json:"tick_rate"`
	Mode     components.Mode `json:"mode"`
	components.Grid
	Bounds     geom.Box        `json:"bounds"` // Of the level.
	Start      geom.Vec3       `json:"start"`  // Of the player's feet.
	Body       components.Body `json:"body"`
	HasTerrain bool            `json:"has_terrain"` // A floor that never streams, and is in no file: ask for its heights.
	Persistent shipped.Files   `json:"persistent"`  // What never streams.
	Cells      []WorldCell     `json:"cells"`
	Animated   []AnimatedActor `json:"animated"`
	Far        []shipped.Files `json:"far"` // The groups of the far view.
	Layers     []hexa.Layer    `json:"layers"`
	Meshes     []WorldMesh     `json:"meshes"`
}

// WorldCell is a cell with content.
type WorldCell struct {
	ID      components.CellID `json:"id"`
	Bounds  geom.Box          `json:"bounds"` // Of its content.
	Package shipped.Files     `json:"package"`
	Proxy   shipped.Files     `json:"proxy"` // A file for each level, finest first.
}

// WorldMesh is a prop that hex layers place.
type WorldMesh struct {
	Name   string        `json:"name"`
	Bounds geom.Box      `json:"bounds"` // Round its pivot.
	Prop   shipped.Files `json:"prop"`   // One GLB, with the pivot at its origin.
}

func describe(w *components.World, folder *shipped.Folder) World {
	d := World{
		TickRate:   w.TickRate,
		Mode:       w.Mode,
		Grid:       w.Level.Grid,
		Bounds:     w.Level.Bounds,
		Start:      w.Start,
		Body:       w.Body,
		HasTerrain: w.Terrain != nil,
		Animated:   describeAnimated(w.Level),
	}
	if folder == nil {
		folder = &shipped.Folder{}
	}
	d.Persistent = folder.Persistent
	d.Far = folder.Far
	for i := range w.Level.Cells {
		cell := &w.Level.Cells[i]
		d.Cells = append(d.Cells, WorldCell{cell.ID, cell.Bounds, filesAt(folder.Cells, i), filesAt(folder.Proxies, i)})
	}
	if w.Field != nil {
		d.Layers = w.Field.Layers
		for i, mesh := range w.Field.Meshes {
			d.Meshes = append(d.Meshes, WorldMesh{mesh.Name, mesh.Bounds, filesAt(folder.Props, i)})
		}
	}
	return d
}

func filesAt(list []shipped.Files, i int) shipped.Files {
	if i >= len(list) {
		return shipped.Files{}
	}
	return list[i]
}
