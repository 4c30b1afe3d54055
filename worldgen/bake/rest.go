package bake

import (
	"bytes"
	"context"
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/disk"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// persistentRest returns a file in the level's own form, axes and units. The level's instances have files of their own.
func persistentRest(ctx context.Context, dir string, c *worldfile.Config, original []byte, swap *Swap) ([]byte, error) {
	d, err := disk.Open(text.Disk, dir)
	if err != nil {
		return nil, err
	}
	s, err := readSource(ctx, c, 0)
	if err != nil {
		return nil, err
	}
	p := newPlan(s)
	content, _ := p.content(components.Persistent)
	rest, lost := content.Excerpts[0], s.notKept(&d.Descriptor)
	rest.AsAuthored = true
	if d.Version == 1 {
		rest.Picks, err = p.notInCells(d)
		if err != nil {
			return nil, err
		}
		lost = append(lost, dir+" is of version 1, whose cells keep only meshes, lights and extras: restore, build and commit again to keep the rest")
	}
	for _, message := range lost {
		swap.Warnings = append(swap.Warnings, components.Warning{Kind: "left-in-backup",
			Message: fmt.Sprintf("%s (it is now only in %s; staffa restore brings it back)", message, swap.Backup)})
	}
	var glb bytes.Buffer
	composer := gltf.NewComposer(gltf.Document{Copyright: rest.From.Scene.Copyright})
	composer.Carry(rest)
	if _, err := composer.Finish(&glb); err != nil {
		return nil, err
	}
	return gltf.InFormOf(original, glb.Bytes())
}

// notInCells picks all of the main level that an older folder's cells lack. Those were cut by other rules than the plan's.
func (p *plan) notInCells(d *built.Folder) (picks []gltf.Pick, err error) {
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
