package staffa

import (
	"cmp"
	"encoding/json"

	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/registry"
	"github.com/staffa-sim/staffa/systems/actors"
	"github.com/staffa-sim/staffa/systems/pawns"
	"github.com/staffa-sim/staffa/systems/scatter"
	"github.com/staffa-sim/staffa/systems/streaming"
)

// snapshot is all of a run's state. Its JSON is the body of a save, so a change here, or in a
// group's part, needs a new version of that format. Things are named by identity, and listed
// in that order, never by index or entity.
type snapshot struct {
	World uint64 `json:"world,string"`
	Tick  int64  `json:"tick"`
	// Settings are stored only if commands changed them, so that edits to the world file reach old saves.
	Streaming *components.Streaming `json:"streaming,omitzero"`
	Disk      *components.Disk      `json:"disk,omitzero"`

	savedPawns
	savedStreaming
	savedActors
	Entities []registry.Set    `json:"entities,omitempty"` // The game's own.
	Layers   *scatter.Snapshot `json:"layers,omitzero"`
}

// These let the snapshot embed three types of one name.
type (
	savedPawns     = pawns.Saved
	savedStreaming = streaming.Saved
	savedActors    = actors.Saved
)

// worldKey changes when the streaming state of a save no longer fits.
func worldKey(w *components.World) uint64 {
	return draw.Key(w.Level.Hash, uint64(w.Seed), uint64(w.TickRate), draw.Name(string(w.Mode)))
}

// snapshotWithoutLayers returns an error if JSON refuses one of a game's components. It still returns all the rest.
func (k *Kernel) snapshotWithoutLayers() (*snapshot, error) {
	world := k.run.World
	s := &snapshot{World: worldKey(world), Tick: k.run.Tick, savedStreaming: k.streaming.Save()}
	if k.run.Settings != k.run.Resolve(world.Streaming) {
		s.Streaming = new(k.run.Settings)
	}
	if disk := k.streaming.Disk(); disk != world.Disk {
		s.Disk = &disk
	}
	var ofPawns, ofActors, ofEntities error
	s.savedPawns, ofPawns = k.pawns.Save()
	s.savedActors, ofActors = k.actors.Save()
	s.Entities, ofEntities = k.registry.SaveEntities()
	return s, cmp.Or(ofPawns, ofActors, ofEntities)
}

func (k *Kernel) snapshot() (*snapshot, error) {
	s, err := k.snapshotWithoutLayers()
	s.Layers = new(k.scatter.Snapshot())
	return s, err
}

// Hash sums up the logical state. It is the same on every platform, for every
// worker count, and after a save and load. It takes time in step with the actors.
func (k *Kernel) Hash() uint64 {
	k.mustBeOpen()
	s, _ := k.snapshotWithoutLayers() // A component that JSON refuses is hashed as null.
	s.Streaming = k.hashedSettings()
	s.savedPawns.ForHash()
	s.savedStreaming.ForHash()

	hasher := xxh3.New()
	_, _ = hasher.Write(s.Seen) // Hashing never fails, and these bytes are many.
	s.Seen = nil
	if err := json.NewEncoder(hasher).Encode(s); err != nil {
		_, _ = hasher.WriteString(err.Error()) // A game has written NaN into a component of the kernel's.
	}
	return draw.Key(hasher.Sum64(), k.scatter.Hash())
}

// hashedSettings are nil unless commands changed them. They say whether the guard is on, and
// not whether auto decided that, so that a real-time run and its replay hash alike.
func (k *Kernel) hashedSettings() *components.Streaming {
	inForce := k.run.Settings
	inForce.NoAutoHold = false
	authored := k.run.Resolve(k.run.World.Streaming)
	authored.NoAutoHold = false
	if inForce == authored {
		return nil
	}
	return &inForce
}
