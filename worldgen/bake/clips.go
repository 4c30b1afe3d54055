package bake

import "github.com/staffa-sim/staffa/worldgen/internal/level/built"

func (b *builder) writeClips(d *built.Descriptor) (err error) {
	if clips := built.EncodeClips(b.Level.Animated); clips != nil {
		d.Clips, err = b.writeTable(built.ClipsName, clips)
	}
	return err
}
