package packages

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/travel"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/role"
)

// ReadTravels returns the folder's travels. Before version 3 they are worked out from the animations in its packages.
func ReadTravels(folder *built.Folder, l *components.Level) (travels []components.Travel, err error) {
	if folder.Version < 3 {
		return findTravels(folder, l)
	}
	if folder.Travels.Path == "" {
		return nil, nil
	}
	data, err := folder.Read(folder.Travels)
	if err != nil {
		return nil, err
	}
	lacksActor := func(t components.Travel) bool { return t.Actor < 0 || int(t.Actor) >= len(l.Actors) }
	if json.Unmarshal(data, &travels) != nil || slices.ContainsFunc(travels, lacksActor) {
		return nil, folder.Mismatch(built.TravelsName)
	}
	return travels, nil
}

func findTravels(folder *built.Folder, l *components.Level) ([]components.Travel, error) {
	byActor := map[int32]components.Travel{}
	for i := components.Persistent; i < len(folder.Cells); i++ {
		cell, actors := &folder.Persistent, l.Persistent.Actors
		if i != components.Persistent {
			cell, actors = &folder.Cells[i], l.Cells[i].Actors
		}
		found, err := packageTravels(folder, cell.Package.Files[0], actors)
		if err != nil {
			return nil, err
		}
		for _, t := range found {
			if piece, isSplit := byActor[t.Actor]; isSplit {
				t.Bounds = t.Bounds.Union(piece.Bounds)
				t.Speeds = t.Speeds.Max(piece.Speeds)
			}
			byActor[t.Actor] = t
		}
	}
	var travels []components.Travel
	for _, actor := range slices.Sorted(maps.Keys(byActor)) {
		travels = append(travels, byActor[actor])
	}
	return travels, nil
}

func packageTravels(folder *built.Folder, file built.File, actors []int32) (travels []components.Travel, err error) {
	data, err := folder.Read(file)
	if err != nil {
		return nil, err
	}
	name := folder.Path(file.Path)
	indexed, err := gltf.DecodeIndexed(name, data, nil)
	if err != nil || !indexed.AnimatesNodes() {
		return nil, err
	}
	var t table
	if json.Unmarshal(indexed.Extension(gltf.PackageExtension), &t) != nil || len(t.Nodes) != len(actors) {
		return nil, folder.Mismatch(file.Path)
	}
	scene, err := gltf.Decode(name, data, nil, gltf.Options{})
	if err != nil {
		return nil, err
	}
	actorsOf := map[int][]int32{}
	for part, node := range t.Nodes {
		actorsOf[node] = append(actorsOf[node], actors[part])
	}
	var finder travel.Finder
	for i, r := range role.Read(scene.Nodes, role.Options{}) {
		node := &scene.Nodes[i]
		owners := actorsOf[node.Index]
		// The piece of a split GPU instance is a child of its actor's node.
		if owners == nil && node.Mesh != nil && node.Parent >= 0 {
			owners = actorsOf[scene.Nodes[node.Parent].Index]
		}
		if owners == nil {
			continue
		}
		if found, moves := finder.Of(node, r, travel.AllInstances, nil); moves {
			for _, actor := range owners {
				found.Actor = actor
				travels = append(travels, found)
			}
		}
	}
	return travels, nil
}
