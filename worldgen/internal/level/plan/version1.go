package plan

import (
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
)

// NotInCells picks all of the main level that an older folder's cells lack. Those were cut by other rules than the plan's.
func (p *Plan) NotInCells(d *built.Folder) (picks []gltf.Pick, err error) {
	old, err := d.Level()
	if err != nil {
		return nil, err
	}
	type placed struct{ place, instance int }
	o, streams := p.originals[0], map[placed]bool{}
	for i := range old.Cells {
		for _, actor := range old.Cells[i].Actors {
			if now, found := p.cut.Level.FindActor(old.Actors[actor].Name); found && p.level.Actors[now].Container == 0 {
				streams[placed{o.Place(p.level.Actors[now].Node()), p.level.Actors[now].GPUInstance()}] = true
			}
		}
	}
	for place := range o.Scene.Nodes {
		for instance := noInstance; instance < len(o.Scene.Nodes[place].Instances); instance++ {
			if !streams[placed{place, instance}] {
				picks = append(picks, gltf.Pick{Place: place, Instance: instance, Share: gltf.Whole})
			}
		}
	}
	return picks, nil
}
