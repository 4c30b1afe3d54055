package gltf

import (
	"fmt"

	"github.com/staffa-sim/staffa/geom/clip"
)

// animation is one of the file's, but for its channels.
type animation struct {
	name     string
	samplers []keys
}

// clips names each animation, and measures it by its longest sampler, as players do.
// One that has no name, or that of an earlier one, is called by its index.
func (r *reader) clips() []clip.Clip {
	clips := make([]clip.Clip, len(r.animations))
	taken := map[string]bool{}
	ends := map[int]float64{} // By accessor.
	for i, a := range r.animations {
		name := a.name
		if name == "" {
			name = fmt.Sprint(i)
		}
		for taken[name] {
			name = fmt.Sprintf("%s#%d", name, i)
		}
		taken[name] = true
		clips[i].Name = name
		for _, sampler := range a.samplers {
			if _, known := ends[sampler.input]; !known {
				ends[sampler.input] = r.latestTime(sampler.input)
			}
			clips[i].Seconds = max(clips[i].Seconds, ends[sampler.input])
		}
	}
	return clips
}

// latestTime is 0 for times that cannot be read.
func (r *reader) latestTime(accessor int) (seconds float64) {
	times, readable := r.optional(accessor, 1)
	for i := 0; readable && i < times.count; i++ {
		if time, finite := times.at(i); finite {
			seconds = max(seconds, float64(time[0]))
		}
	}
	return seconds
}
