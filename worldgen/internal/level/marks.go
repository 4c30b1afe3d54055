package level

import (
	"cmp"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
)

// startNames are what levels call the place where a player starts, the surest first, in lower case with only their letters.
// Unreal has PlayerStart, Quake and its heirs the info_player ones, and Unity the tag Respawn. Godot has only habits.
var startNames = []string{
	"playerstart", "infoplayerstart", "playerspawn", "playerspawnpoint", "infoplayerdeathmatch", "infoplayercoop",
	"spawnpoint", "startpoint", "startposition", "spawn", "start", "respawn", "player",
}

// sureStartNames is how many of those mark a start on any node. The others do so only on one that has no mesh.
const sureStartNames = 6

// startRank returns the index of a node's name in startNames, or -1. Numbers, as in PlayerStart_2 or Spawn.001, do not count.
func startRank(node *gltf.Node) int {
	var letters [32]byte
	n := 0
	for _, c := range []byte(node.Name) {
		switch lower := c | ('a' - 'A'); {
		case lower >= 'a' && lower <= 'z' && n < len(letters):
			letters[n] = lower
			n++
		case !strings.ContainsRune("0123456789 _-.()", rune(c)):
			return -1
		}
	}
	rank := slices.Index(startNames, string(letters[:n]))
	if rank >= sureStartNames && node.Mesh != nil {
		return -1
	}
	return rank
}

// findStartMarks lists the likeliest nodes that are named as a start. Those of the main level come before any instance's.
func (r *resolver) findStartMarks() {
	const most = 16
	type mark struct {
		rank int
		node *gltf.Node
	}
	byStage := map[*stage][]mark{}
	for container, s := range r.stages {
		marks, known := byStage[s]
		if !known {
			for i := range s.nodes {
				node := &s.nodes[i]
				if rank := startRank(node); rank >= 0 {
					marks = append(marks, mark{rank, node})
				}
			}
			slices.SortStableFunc(marks, func(a, b mark) int {
				return cmp.Or(cmp.Compare(a.rank, b.rank), strings.Compare(a.node.Name, b.node.Name))
			})
			byStage[s] = marks
		}
		for _, m := range marks[:min(len(marks), most-len(r.StartMarks))] {
			r.StartMarks = append(r.StartMarks, within(r.frames[container], &m.node.Transform).Origin)
		}
	}
}
