package hexa

// HiddenMesh describes a mesh range that earlier ranges overlap, and so win.
type HiddenMesh struct {
	Choice int     // Index into Layer.Meshes.
	By     int     // The first earlier choice that overlaps it.
	Share  float64 // How much of its range it loses, up to 1.
}

// HiddenMeshes finds the ranges that lose some or all of their draws to earlier ones.
func (l *Layer) HiddenMeshes() []HiddenMesh {
	var hidden []HiddenMesh
	for i, choice := range l.Meshes {
		left, by := []Range{choice.Range}, -1
		for j, earlier := range l.Meshes[:i] {
			if by < 0 && choice.Range.overlaps(earlier.Range) {
				by = j
			}
			left = earlier.Range.CutFrom(left)
		}
		if by < 0 {
			continue
		}
		var kept float64
		for _, r := range left {
			kept += r[1] - r[0]
		}
		hidden = append(hidden, HiddenMesh{i, by, 1 - kept/(choice.Range[1]-choice.Range[0])})
	}
	return hidden
}
