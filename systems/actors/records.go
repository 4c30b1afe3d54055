package actors

import (
	"cmp"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom/clip"
	"github.com/staffa-sim/staffa/internal/resource"
)

// record is an actor, whether or not it has an entity. There is one for each of a
// million actors, so what few of them need is in the maps of [Records].
type record struct {
	entity ecs.Entity
	// home is the index of the cell where it was authored, or one of the values below.
	home     int32
	presence presence
	pending  bool // A reset waits for its cell to load.
	spent    bool // See spawns.
}

const (
	homePersistent = components.Persistent
	homeSplit      = -2 // It has pieces in several cells.
	homeNone       = -3
)

// presence says why an actor has an entity or not.
type presence uint8

const (
	neverLoaded presence = iota
	loaded
	streamedOut
	destroyed
)

var presenceNames = [...]components.Presence{components.NeverLoaded, components.Loaded, components.StreamedOut, components.Destroyed}

// Records is the resource for what outlives an actor's entity. An index into it is
// that of one of the level's actors, or beyond those that of a spawned one.
type Records struct {
	// Version changes whenever an actor's collision may have moved, come or gone.
	Version int64

	// Animating is false only while no animated actor is loaded, or nothing reads their poses.
	Animating bool

	run     *resource.Run
	level   *components.Level
	records []record
	// edits has no entry for an actor that is as authored.
	edits       map[int32]*edits
	loadedCount int

	// An actor that was moved or spawned is a visitor in the cell where it is now, and streams with that.
	visiting map[int32]ecs.Entity
	visitors map[ecs.Entity]*sortedSet
	// residentPieces counts the resident cells of each split actor that has any.
	residentPieces map[int32]int32

	// regions lists each region's records in the order in which a reset takes them.
	regions      namedSets
	checkpointed []int32 // The level's actors with the checkpoint policy.
	checkpoints  map[int32]*checkpoint

	// rigs lists the animated actors under each topmost joint. It is nil until it is needed.
	rigs map[*clip.Joint][]*components.Animated
	// playing has at least the actors whose plays have not ended.
	playing map[int32]struct{}

	// byLeaf finds the level's actors by the ends of their paths. It is nil until it is needed.
	byLeaf []uint64

	spawns
	switches
	family
}

// newRecords has a record for every placed actor, so that a reset is right for one that never loaded.
func newRecords(run *resource.Run) Records {
	level := run.World.Level
	r := Records{
		Version:        1,
		run:            run,
		level:          level,
		playing:        map[int32]struct{}{},
		records:        make([]record, len(level.Actors)),
		edits:          map[int32]*edits{},
		visiting:       map[int32]ecs.Entity{},
		visitors:       map[ecs.Entity]*sortedSet{},
		residentPieces: map[int32]int32{},
		regions:        namedSets{},
		checkpoints:    map[int32]*checkpoint{},
		spawns:         newSpawns(),
		switches:       newSwitches(level),
		family:         newFamily(level),
	}
	for i := range int32(len(level.Actors)) {
		r.records[i].home = homeNone
		r.regions.addLast(level.Actors[i].Traits.Regions, i)
		if r.policy(i) == components.PolicyCheckpoint {
			r.checkpointed = append(r.checkpointed, i)
		}
	}
	for _, members := range r.regions {
		slices.SortFunc(members.sorted, r.byPriority)
	}
	r.findHomes()
	return r
}

func (r *Records) findHomes() {
	for cell := range r.level.Cells {
		for _, i := range r.level.Cells[cell].Actors {
			if r.records[i].home == homeNone {
				r.records[i].home = int32(cell)
			} else {
				r.records[i].home = homeSplit
			}
		}
	}
	for _, i := range r.level.Persistent.Actors {
		r.records[i].home = homePersistent
	}
}

func (r *Records) isSpawned(i int32) bool { return int(i) >= len(r.level.Actors) }

func (r *Records) isDestroyed(i int32) bool { return r.records[i].presence == destroyed }

func (r *Records) isLoaded(i int32) bool { return r.records[i].presence == loaded }

// exists reports whether an actor is in the world, loaded or not.
func (r *Records) exists(i int32) bool { return !r.isDestroyed(i) && r.enabled(i) }

// info returns an actor as it was authored or spawned.
func (r *Records) info(i int32) *components.ActorInfo {
	if r.isSpawned(i) {
		return &r.spawned[int(i)-len(r.level.Actors)]
	}
	return &r.level.Actors[i]
}

func (r *Records) component(i int32) components.Actor {
	at := r.pose(i)
	actor := components.Actor{Name: r.info(i).Name, Index: i, Position: at.Position, Rotation: at.Rotation}
	if r.isSpawned(i) {
		actor.Index = components.NoActor
	}
	return actor
}

func (r *Records) event(kind components.EventKind, i int32) components.Event {
	actor := r.component(i)
	return components.Event{Kind: kind, Name: actor.Name, Actor: actor.Index, Position: actor.Position, Entity: r.records[i].entity}
}

// all yields the placed records and then the spawned ones, each by name.
func (r *Records) all(yield func(int32) bool) {
	for i := range int32(len(r.level.Actors)) {
		if !yield(i) {
			return
		}
	}
	slices.Values(r.spawnedInOrder.list(r.byName))(yield)
}

func (r *Records) byName(a, b int32) int { return strings.Compare(r.info(a).Name, r.info(b).Name) }

// placedFirst is the order of all.
func (r *Records) placedFirst(a, b int32) int {
	placed := int32(len(r.level.Actors)) // Those are in order already.
	return cmp.Or(cmp.Compare(min(a, placed), min(b, placed)), r.byName(a, b))
}

func (r *Records) byPriority(a, b int32) int {
	return cmp.Or(cmp.Compare(r.info(b).Traits.Priority, r.info(a).Traits.Priority), r.byName(a, b))
}
