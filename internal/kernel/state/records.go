package state

import (
	"cmp"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
)

// record is an actor, whether or not it has an entity. Every actor has one
// whatever is loaded, so what few of them need is in the table's maps.
type record struct {
	entity ecs.Entity
	// home is the cell where it was authored, or one of the values below.
	home     int32
	presence presence
	pending  bool // A reset waits for its home.
	spent    bool // It is among the spent.
}

const (
	homePersistent = components.Persistent
	homeSplit      = -2
	homeNone       = -3
)

type presence uint8

const (
	neverLoaded presence = iota
	loaded
	streamedOut
	destroyed
)

var presenceNames = [...]components.Presence{components.NeverLoaded, components.Loaded, components.StreamedOut, components.Destroyed}

// Records is the resource for what outlives an actor's entity. It has a record for each of the level's actors, and then the spawned ones.
type Records struct {
	// Edition changes whenever the actors that are floors may have.
	Edition int64
	level   *components.Level
	records []record
	// edits has no entry for an actor that is as authored.
	edits map[int32]*edits
	// hosts are where the actors that stream, and were moved or spawned, are now.
	hosts map[int32]ecs.Entity
	// residentPieces counts the resident cells of each split actor that has any.
	residentPieces map[int32]int32
	live           int // How many are loaded.
	// leaves holds, sorted, the leafKey of each of the level's actors that has a path. It is nil until it is needed.
	leaves []uint64
	// regions lists each region's records in the order in which a reset takes them.
	regions      groups
	checkpointed []int32 // The level's actors with the checkpoint policy.
	checkpoints  map[int32]*checkpoint
	spawns
	switches
	family
}

// newRecords seeds a record for every placed actor, so that a reset is right for one that never loaded.
func newRecords(level *components.Level) Records {
	t := Records{
		Edition: 1, level: level, records: make([]record, len(level.Actors)),
		edits: map[int32]*edits{}, hosts: map[int32]ecs.Entity{}, residentPieces: map[int32]int32{},
		regions: groups{}, checkpoints: map[int32]*checkpoint{}, switches: newSwitches(level), family: newFamily(level),
		spawns: spawns{spawnedNamed: map[string]int32{}, spawnedLeaves: groups{}},
	}
	for i := range level.Actors {
		t.records[i].home = homeNone
		t.regions.seed(level.Actors[i].Traits.Regions, int32(i))
		if t.policy(int32(i)) == components.PolicyCheckpoint {
			t.checkpointed = append(t.checkpointed, int32(i))
		}
	}
	for _, members := range t.regions {
		slices.SortFunc(members.sorted, t.resetOrder)
	}
	for c := range level.Cells {
		for _, i := range level.Cells[c].Actors {
			if r := &t.records[i]; r.home == homeNone {
				r.home = int32(c)
			} else {
				r.home = homeSplit
			}
		}
	}
	for _, i := range level.Persistent.Actors {
		t.records[i].home = homePersistent
	}
	return t
}

func (t *Records) isSpawned(i int32) bool { return int(i) >= len(t.level.Actors) }

func (t *Records) info(i int32) *components.ActorInfo {
	if t.isSpawned(i) {
		return &t.spawned[int(i)-len(t.level.Actors)]
	}
	return &t.level.Actors[i]
}

// lodger reports whether an actor belongs to the cell where it is now, and not to those of the level.
func (t *Records) lodger(i int32) bool {
	r := &t.records[i]
	return r.presence != destroyed && r.home != homePersistent && (t.moved(t.top(i)) || t.isSpawned(i))
}

func (t *Records) present(i int32) bool { return t.records[i].presence != destroyed && t.enabled(i) }

func (t *Records) component(i int32) components.Actor {
	at := t.pose(i)
	actor := components.Actor{Name: t.info(i).Name, Index: i, Position: at.Position, Rotation: at.Rotation}
	if t.isSpawned(i) {
		actor.Index = components.NoActor
	}
	return actor
}

func (t *Records) event(kind components.EventKind, i int32) components.Event {
	actor := t.component(i)
	return components.Event{Kind: kind, Name: actor.Name, Actor: actor.Index, Position: actor.Position, Entity: t.records[i].entity}
}

// all yields the placed records and then the spawned ones, each by name.
func (t *Records) all(yield func(int32) bool) {
	for i := range int32(len(t.level.Actors)) {
		if !yield(i) {
			return
		}
	}
	slices.Values(t.spawnedByName.list(t.nameOrder))(yield)
}

func (t *Records) nameOrder(a, b int32) int {
	return strings.Compare(t.info(a).Name, t.info(b).Name)
}

// recordOrder is the order of all.
func (t *Records) recordOrder(a, b int32) int {
	placed := int32(len(t.level.Actors)) // Those are in order already.
	return cmp.Or(cmp.Compare(min(a, placed), min(b, placed)), t.nameOrder(a, b))
}

func (t *Records) resetOrder(a, b int32) int {
	return cmp.Or(cmp.Compare(t.info(b).Traits.Priority, t.info(a).Traits.Priority), t.nameOrder(a, b))
}
