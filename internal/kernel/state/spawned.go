package state

import (
	"strings"

	"github.com/staffa-sim/staffa/components"
)

// spawns are the records that follow the level's.
type spawns struct {
	spawned       []components.ActorInfo // As they were spawned.
	spawnedNamed  map[string]int32
	spawnedByName roster
	spawnedLeaves groups  // Those that have a path, by its last part.
	vacant        []int32 // Records that were forgotten.
	// spent are those that are destroyed, and that no reset would try to bring back.
	spent roster
}

// mostSpent records are kept, so that a script can still ask what became of an actor.
const mostSpent = 1024

func leafOf(name string) []string {
	if slash := strings.LastIndexByte(name, '/'); slash >= 0 {
		return []string{name[slash+1:]}
	}
	return nil
}

// addSpawned makes a record that has never loaded, in place of any spawned one of that name.
func (t *Records) addSpawned(info components.ActorInfo) int32 {
	info.NoCollision = true // It has no triangles.
	if old, reused := t.spawnedNamed[info.Name]; reused {
		t.forget(old)
	}
	if len(t.vacant) == 0 {
		t.vacant = append(t.vacant, int32(len(t.records)))
		t.spawned, t.records = append(t.spawned, components.ActorInfo{}), append(t.records, record{})
	}
	i := t.vacant[len(t.vacant)-1]
	*t.info(i), t.records[i], t.vacant = info, record{home: homeNone}, t.vacant[:len(t.vacant)-1]
	t.spawnedNamed[info.Name] = i
	t.spawnedByName.set(i, true, t.nameOrder)
	t.spawnedLeaves.insert(leafOf(info.Name), i, t.nameOrder)
	t.regions.insert(info.Traits.Regions, i, t.resetOrder)
	t.byLayer.insert(info.Traits.DataLayers, i, t.recordOrder)
	return i
}

func (t *Records) forget(i int32) {
	info := t.info(i)
	t.setSpent(i, false)
	delete(t.spawnedNamed, info.Name)
	t.spawnedByName.set(i, false, t.nameOrder)
	t.spawnedLeaves.remove(leafOf(info.Name), i, t.nameOrder)
	t.regions.remove(info.Traits.Regions, i, t.resetOrder)
	t.byLayer.remove(info.Traits.DataLayers, i, t.recordOrder)
	delete(t.checkpoints, i)
	delete(t.edits, i)
	*info, t.records[i], t.vacant = components.ActorInfo{}, record{home: homeNone}, append(t.vacant, i)
}

// judgeSpent follows a change to whether a record is destroyed, or to its checkpoint.
func (t *Records) judgeSpent(i int32) {
	if t.isSpawned(i) && t.records[i].presence == destroyed {
		target, managed := t.target(i)
		t.setSpent(i, !managed || target.Destroyed || len(t.info(i).Traits.Regions) == 0)
	}
}

func (t *Records) setSpent(i int32, spent bool) {
	if r := &t.records[i]; r.spent != spent {
		r.spent = spent
		t.spent.set(i, spent, t.nameOrder)
	}
}

// forgetSpent drops the spent records once they are many, but for the last of a region or data layer, which stays known by it.
func (t *Records) forgetSpent() {
	if t.spent.count <= mostSpent+2*(len(t.regions)+len(t.byLayer)) {
		return
	}
	for _, i := range append([]int32(nil), t.spent.list(t.nameOrder)...) {
		if traits := t.info(i).Traits; !t.regions.restsOn(traits.Regions) && !t.byLayer.restsOn(traits.DataLayers) {
			t.forget(i)
		}
	}
}
