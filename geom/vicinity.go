package geom

// vicinityReach is how far, in metres, casts may stray before the scene is searched afresh.
const vicinityReach = 3

// Vicinity remembers the part of a scene round the last short cast, so that for
// something that moves a little each time, casts cost the same however large the
// scene. The zero value is ready to use. It is for one goroutine.
type Vicinity struct {
	scene *Scene
	box   Box
	tops  [8]int32 // Nodes that hold all that overlaps box.
	count int
}

// Cast gives the same answer as [Scene.Cast].
func (v *Vicinity) Cast(scene *Scene, from, to Vec3, accept func(placement int) bool) (Hit, bool) {
	if v.scene != scene || !v.box.Contains(from) || !v.box.Contains(to) {
		v.search(scene, Box{from, from}.Extend(to))
	}
	return scene.cast(v.tops[:v.count], from, to, accept)
}

// search replaces nodes by those of their children that overlap the box, for as long as they fit.
func (v *Vicinity) search(scene *Scene, around Box) {
	margin := Vec3{vicinityReach, vicinityReach, vicinityReach}
	*v = Vicinity{scene: scene, box: Box{around.Min.Sub(margin), around.Max.Add(margin)}, count: min(len(scene.tree.nodes), 1)}
	nodes, wide := scene.tree.nodes, padded(v.box)
	for i := 0; i < v.count; {
		top := v.tops[i]
		if nodes[top].count > 0 {
			i++
			continue
		}
		left, right := top+1, nodes[top].first
		switch {
		case !nodes[right].box.Overlaps(wide):
			v.tops[i] = left
		case !nodes[left].box.Overlaps(wide):
			v.tops[i] = right
		case v.count < len(v.tops):
			v.tops[i], v.tops[v.count] = left, right
			v.count++
		default:
			i++
		}
	}
}
