package components

import (
	"strings"

	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Event is a consequence. Its Kind says which other fields are set. It is one
// flat struct, so that a tick's events cost no allocation.
type Event struct {
	Kind      EventKind
	Name      string // Of the pawn, actor, layer, ban or region.
	Entity    ecs.Entity
	Position  geom.Vec3
	Cell      CellID
	Proxy     bool
	Actor     int32 // Index into Level.Actors, or NoActor.
	Batch     BatchID
	Index     int32 // Its meaning depends on the Kind, so the methods below name each.
	From      int32
	Value     float64
	Instances []hexa.Instance
	Err       error
	// Variations are parallel to Instances in a layer with stretch or tint, and otherwise nil.
	Variations []hexa.Variation
}

// NoActor is Event.Actor for a spawned actor, and for terrain.
const NoActor = -1

// ForFloor is Event.Index for a hold by streaming.hold_for_floor.
const ForFloor = 1

// ByGuard reports whether a PawnHeld or a PawnReleased is the guard's, and not a teleport's.
func (e *Event) ByGuard() bool { return e.Index == ForFloor }

// ProxyLevel is the level that a ProxyShown shows. 0 is the finest.
func (e *Event) ProxyLevel() int { return int(e.Index) }

// DemotedCells is how many cells the budgets demote after a BudgetShort.
func (e *Event) DemotedCells() int { return int(e.Index) }

// Matched is how many records a RegionReset matched.
func (e *Event) Matched() int { return int(e.Index) }

// FirstInstance is the place in its batch of the first instance that an InstancesAdded adds.
func (e *Event) FirstInstance() int { return int(e.Index) }

// To is the place in its batch that an InstanceMoved overwrites.
func (e *Event) To() int { return int(e.Index) }

// InstancesLeft is how many instances a batch has after an InstancesRemoved.
func (e *Event) InstancesLeft() int { return int(e.Index) }

// EventKind says what happened. More kinds may be added.
type EventKind string

// IsGames reports whether it is one of a game's own kinds, which alone have a dot.
func (k EventKind) IsGames() bool { return strings.Contains(string(k), ".") }

// Cleared starts a restatement: forget everything, and the events after it
// build the present again. It comes from Resync, Load and ReplaceWorld.
const Cleared EventKind = "cleared"

// Events about pawns set Name and Position.
const (
	PawnAdded   EventKind = "pawn_added" // Also Entity.
	PawnRemoved EventKind = "pawn_removed"
	PawnMoved   EventKind = "pawn_moved"
	// PawnHeld asks a game that moves its own pawn to keep it still until PawnReleased.
	// If the guard holds it, Index is ForFloor in both, and here Cell is the late one.
	PawnHeld     EventKind = "pawn_held"
	PawnReleased EventKind = "pawn_released" // Value is the seconds held.
	PawnArrived  EventKind = "pawn_arrived"  // A WalkTo ended.
	// PawnLanded ends a fall or a jump on Actor in Cell. Value is the margin: the seconds
	// for which the floor had been solid, +Inf if it never streams, or -1 if it is not solid.
	PawnLanded EventKind = "pawn_landed"
	// PawnFellOut ends a fall below the whole level.
	PawnFellOut EventKind = "pawn_fell_out"
	// FellThrough says that a pawn is on Actor in Cell, which is not solid. The
	// simulated pawn stays on it, so that the run can go on.
	FellThrough EventKind = "fell_through"
	// PassedThrough says that a pawn has met, at Position, a wall or a ceiling of Actor in Cell, which
	// is not solid. It still stops the kernel's body, so that the run can go on.
	PassedThrough EventKind = "passed_through"
)

// Events about cells set Cell. Those about packages also set Proxy.
const (
	LoadRequested EventKind = "load_requested"
	LoadFinished  EventKind = "load_finished"
	LoadFailed    EventKind = "load_failed" // Also Err. It is tried again later.
	LoadCancelled EventKind = "load_cancelled"
	Unloaded      EventKind = "unloaded"
	CellShown     EventKind = "cell_shown" // Visible and solid.
	CellHidden    EventKind = "cell_hidden"
	// ProxyShown comes again when the level changes. Index is the level, 0 the finest.
	ProxyShown  EventKind = "proxy_shown"
	ProxyHidden EventKind = "proxy_hidden"
	// BudgetShort says that the number of cells that budgets demote is now Index. Cell is not set.
	BudgetShort EventKind = "budget_short"
)

// Events about actors set Name, Actor, Entity and Position.
const (
	// ActorAppeared says that an actor has an entity. It is visible only while its cell is shown.
	ActorAppeared    EventKind = "actor_appeared"
	ActorStreamedOut EventKind = "actor_streamed_out"
	// ActorDestroyed has a zero Entity if the actor was not loaded.
	ActorDestroyed EventKind = "actor_destroyed"
	// ActorChanged says that a live actor's transform or values changed.
	ActorChanged EventKind = "actor_changed"
	// ActorWaiting asks a game to freeze a physics actor, as a floor that it could rest on is not solid.
	// ActorLive lets it move again. They come only with streaming.hold_for_floor.
	ActorWaiting EventKind = "actor_waiting"
	ActorLive    EventKind = "actor_live"
	// ComponentUnsaved says that an actor is streaming out with a registered component that JSON
	// refuses, as Err tells. The component comes back with the actor, but until it is mended Save fails.
	ComponentUnsaved EventKind = "component_unsaved"
)

// RegionReset says that the region Name was reset, and that Index records matched.
const RegionReset EventKind = "region_reset"

// Events about hex layers. Applied in order, they mirror every batch.
const (
	BanAdded  EventKind = "ban_added"  // Name. It comes again if the ban is reshaped.
	BanLifted EventKind = "ban_lifted" // Name.
	// SolidsChanged says that a ban, a removed tile or a reset may have changed which props are solid.
	SolidsChanged EventKind = "solids_changed"
	PassStarted   EventKind = "pass_started"  // Name is the layer.
	PassFinished  EventKind = "pass_finished" // Name is the layer.
	// BatchCreated adds the empty, opaque Batch, whose instances are relative to Position.
	BatchCreated EventKind = "batch_created"
	// BatchRemoved removes Batch with all its instances.
	BatchRemoved EventKind = "batch_removed"
	// InstancesAdded appends Instances, and any Variations, to Batch, from Index on.
	InstancesAdded EventKind = "instances_added"
	// InstanceMoved overwrites the instance at Index of Batch with the one at From.
	InstanceMoved EventKind = "instance_moved"
	// InstancesRemoved cuts Batch down to its first Index instances.
	InstancesRemoved EventKind = "instances_removed"
	// BatchFaded sets the opacity of Batch to Value.
	BatchFaded EventKind = "batch_faded"
)
