package gltf

import (
	"fmt"

	"github.com/staffa-sim/staffa/geom"
)

// weighInstances counts a node's GPU instances.
func (r *reader) weighInstances(in *instancing) (int, error) {
	const affineBytes = 96
	count := none
	for i, index := range [...]int{in.translation, in.rotation, in.scale, in.other} {
		if index == none {
			continue
		}
		a, err := r.weighAccessor(index, [...]use{asVectors, asQuaternions, asVectors, asAnything}[i])
		if err != nil {
			return 0, fmt.Errorf("%s: %w", instancingExtension, err)
		}
		if count != none && a.count != count {
			return 0, broken("%s: accessors[%d] has %d instances, and another has %d", instancingExtension, index, a.count, count)
		}
		count = a.count
	}
	if count == 0 {
		return 0, broken("%s has no instances", instancingExtension)
	}
	r.budget.claimed += affineBytes * int64(count)
	return count, nil
}

func (r *reader) instances(in *instancing, parent *geom.Affine) ([]geom.Affine, error) {
	var columns [3]elements
	for i, index := range [...]int{in.translation, in.rotation, in.scale} {
		if index != none {
			var err error
			columns[i], err = r.elements(index)
			if err != nil {
				return nil, err
			}
		}
	}
	out := make([]geom.Affine, r.accessors[max(in.translation, in.rotation, in.scale, in.other)].count)
	for i := range out {
		parts := [3][4]float64{{}, {3: 1}, {1, 1, 1}}
		for c := range columns {
			if columns[c].count == 0 {
				continue
			}
			v, ok := columns[c].at(i)
			if !ok {
				return nil, broken("instance %d: %s", i, outOfRange)
			}
			parts[c] = [4]float64{float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3])}
		}
		local := compose(parts[0], parts[1], parts[2])
		out[i] = parent.Mul(r.ours(&local))
		if !inRange(&out[i]) {
			return nil, broken("instance %d: %s", i, outOfRange)
		}
	}
	return out, nil
}
