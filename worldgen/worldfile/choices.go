package worldfile

// checkChoices refuses a list such as meshes: [pine, oak]. A mesh with no range takes every draw, so
// those after it would never grow. It looks at the file, since settings do not say which ranges were given.
func checkChoices(root *node) error {
	layers := root.child("layers")
	if layers == nil {
		return nil
	}
	for i := range layers.children {
		meshes := layers.children[i].child("meshes")
		if meshes == nil || meshes.kind != listNode {
			continue
		}
		for j := range len(meshes.children) - 1 {
			choice := &meshes.children[j]
			if !choice.gives("range") {
				return choice.errorf("a layer's mesh with no range takes every tile, so the next would never grow; " +
					"give each its share, as in [{mesh: a, range: [0, 0.5]}, {mesh: b, range: [0.5, 1]}]")
			}
		}
	}
	return nil
}
