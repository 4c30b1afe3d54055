package bake

import (
	"context"
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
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
	p := s.plan()
	content, _ := p.Content(components.Persistent)
	rest, lost := content.Excerpts[0], s.notKept(&d.Descriptor)
	rest.AsAuthored = true
	if d.Version == 1 {
		rest.Picks, err = p.NotInCells(d)
		if err != nil {
			return nil, err
		}
		lost = append(lost, dir+" is of version 1, whose cells keep only meshes, lights and extras: restore, build and commit again to keep the rest")
	}
	for _, message := range lost {
		swap.Warnings = append(swap.Warnings, components.Warning{Kind: "left-in-backup",
			Message: fmt.Sprintf("%s (it is now only in %s; staffa restore brings it back)", message, swap.Backup)})
	}
	composer := gltf.NewComposer(gltf.Document{Copyright: rest.From.Scene.Copyright})
	composer.Carry(rest)
	glb, _, err := composer.Finish()
	if err != nil {
		return nil, err
	}
	return gltf.InFormOf(original, glb.Data)
}
