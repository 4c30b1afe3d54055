package actors

import (
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
)

// spawns are the records that follow the level's.
type spawns struct {
	spawned        []components.ActorInfo // As they were spawned.
	spawnedByName  map[string]int32
	spawnedInOrder sortedSet
	spawnedByLeaf  namedSets // Those that have a path, by its last part.
	vacant         []int32   // Records that were forgotten.
	// spent are those that are destroyed, and that no reset would try to bring back.
	spent sortedSet
}

// mostSpent records are kept, so that a script can still ask what became of an actor.
const mostSpent = 1024

func newSpawns() spawns { return spawns{spawnedByName: map[string]int32{}, spawnedByLeaf: namedSets{}} }

// leafOf lists the last part of a name, if that is a path.
func leafOf(name string) []string {
	if slash := strings.LastIndexByte(name, '/'); slash >= 0 {
		return []string{name[slash+1:]}
	}
	return nil
}

// addSpawned makes a record that has never loaded, in place of any spawned one of that name.
func (r *Records) addSpawned(info components.ActorInfo) int32 {
	info.NoCollision = true // It has no triangles.
	if old, reused := r.spawnedByName[info.Name]; reused {
		r.forget(old)
	}
	i := r.takeVacant()
	*r.info(i) = info
	r.records[i] = record{home: homeNone}
	r.spawnedByName[info.Name] = i
	r.spawnedInOrder.add(i)
	r.spawnedByLeaf.add(leafOf(info.Name), i)
	r.regions.add(info.Traits.Regions, i)
	r.byLayer.add(info.Traits.DataLayers, i)
	return i
}

func (r *Records) takeVacant() int32 {
	if last := len(r.vacant) - 1; last >= 0 {
		i := r.vacant[last]
		r.vacant = r.vacant[:last]
		return i
	}
	r.spawned = append(r.spawned, components.ActorInfo{})
	r.records = append(r.records, record{})
	return int32(len(r.records) - 1)
}

func (r *Records) forget(i int32) {
	info := r.info(i)
	r.setSpent(i, false)
	delete(r.spawnedByName, info.Name)
	r.spawnedInOrder.remove(i, r.byName)
	r.spawnedByLeaf.remove(leafOf(info.Name), i, r.byName)
	r.regions.remove(info.Traits.Regions, i, r.byPriority)
	r.byLayer.remove(info.Traits.DataLayers, i, r.placedFirst)
	delete(r.checkpoints, i)
	delete(r.edits, i)
	*info = components.ActorInfo{}
	r.records[i] = record{home: homeNone}
	r.vacant = append(r.vacant, i)
}

// updateSpent follows a change to whether a record is destroyed, or to its checkpoint.
func (r *Records) updateSpent(i int32) {
	if !r.isSpawned(i) || !r.isDestroyed(i) {
		return
	}
	target, managed := r.resetTarget(i)
	comesBack := managed && !target.Destroyed && len(r.info(i).Traits.Regions) > 0
	r.setSpent(i, !comesBack)
}

func (r *Records) setSpent(i int32, spent bool) {
	if r.records[i].spent == spent {
		return
	}
	r.records[i].spent = spent
	if spent {
		r.spent.add(i)
	} else {
		r.spent.remove(i, r.byName)
	}
}

// forgetSpent drops the spent records once they are many. The last of a region or a data layer stays, so that its name is still known.
func (r *Records) forgetSpent() {
	if r.spent.count <= mostSpent+2*(len(r.regions)+len(r.byLayer)) {
		return
	}
	for _, i := range slices.Clone(r.spent.list(r.byName)) {
		traits := r.info(i).Traits
		if !r.regions.anyHasOneMember(traits.Regions) && !r.byLayer.anyHasOneMember(traits.DataLayers) {
			r.forget(i)
		}
	}
}
