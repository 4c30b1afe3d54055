package components

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Command is a change from outside. It applies at once, whole or not at all,
// and its consequences come with the ticks. Commands are passed by value.
// The console, recordings and the bindings follow from each one's description in package internal/wire.
type Command interface{ command() }

// Player is the name of the first pawn. An empty Pawn field means it.
const Player = "player"

// Commands for pawns.

// WalkTo moves a pawn in a straight line over the coming ticks, through anything in the way.
type WalkTo struct {
	Pawn string
	To   geom.Vec3
}

func (WalkTo) command() {}

// Drop lets a pawn's body fall, with a sideways velocity, until it leaves the level or lands. There it stops.
type Drop struct {
	Pawn     string
	Velocity geom.Vec2
}

func (Drop) command() {}

// Run drives a pawn's body, a capsule, at a velocity until it is told otherwise. The body collides,
// steps and falls. Zero stops it. WalkTo, MovePawn and Teleport make it a point again.
type Run struct {
	Pawn     string
	Velocity geom.Vec2
}

func (Run) command() {}

// Jump makes a pawn's body jump in the next tick, if it stands. It keeps the velocity of a Run.
type Jump struct{ Pawn string }

func (Jump) command() {}

// Launch throws a pawn's body with a velocity, as a bounce pad does. It stops where it lands, unless a Run takes over.
type Launch struct {
	Pawn     string
	Velocity geom.Vec3
}

func (Launch) command() {}

// MovePawn sets a pawn's position and ends its motion. It is how a game moves its own pawn.
// Until the game sends a SetVelocity, the pawn's velocity is taken from these moves.
type MovePawn struct {
	Pawn string
	To   geom.Vec3
}

func (MovePawn) command() {}

// Teleport is MovePawn without hysteresis, and may hold the pawn until its floor is solid.
type Teleport struct {
	Pawn string
	To   geom.Vec3
}

func (Teleport) command() {}

// SetVelocity tells prediction and the guard how a pawn moves. It does not move it, and a walk or fall overrules it.
type SetVelocity struct {
	Pawn     string
	Velocity geom.Vec3
}

func (SetVelocity) command() {}

// SetPitch tells camera priority where a pawn looks, in degrees above the horizon.
type SetPitch struct {
	Pawn    string
	Degrees float64
}

func (SetPitch) command() {}

// AddPawn adds a pawn, as if by a teleport.
type AddPawn struct {
	Pawn string
	At   geom.Vec3
}

func (AddPawn) command() {}

// RemovePawn removes a pawn.
type RemovePawn struct{ Pawn string }

func (RemovePawn) command() {}

// Cells selects one cell, or with Slice every cell at its Z.
type Cells struct {
	ID    CellID
	Slice bool
}

// Slice selects every cell at z.
func Slice(z int32) Cells { return Cells{CellID{Z: z}, true} }

// Has reports whether a cell is selected.
func (c Cells) Has(id CellID) bool { return id == c.ID || c.Slice && id.Z == c.ID.Z }

// Commands for streaming.

// ForceCells pins cells to one presentation, whatever the bands and budgets
// say. Forcing ShowNothing lifts the pin.
type ForceCells struct {
	Cells Cells
	To    Presentation
}

func (ForceCells) command() {}

// UnforceAll lifts every pin, and ShowOnly.
type UnforceAll struct{}

func (UnforceAll) command() {}

// ShowOnly makes some cells Full, and hides the rest.
type ShowOnly struct{ Cells Cells }

func (ShowOnly) command() {}

// SetStreaming replaces the streaming settings.
type SetStreaming struct{ Streaming Streaming }

func (SetStreaming) command() {}

// SetDisk replaces the disk model.
type SetDisk struct{ Disk Disk }

func (SetDisk) command() {}

// FailLoads makes the next Count full loads of some cells fail.
type FailLoads struct {
	Cells Cells
	Count int
}

func (FailLoads) command() {}

// ReplaceWorld swaps in a rebuilt world, settings included. Pawns stay and
// records are matched by identity, as when an older save is loaded.
type ReplaceWorld struct{ World *World }

func (ReplaceWorld) command() {}

// Commands for hex layers.

// AddBan adds a ban, or reshapes the one of that name, and forces a pass.
type AddBan struct{ Ban hexa.Ban }

func (AddBan) command() {}

// LiftBan lifts a ban and forces a pass.
type LiftBan struct{ Name string }

func (LiftBan) command() {}

// RemoveTile keeps a tile empty until a reset of one of its layer's regions. In a layer on floors it empties every floor.
type RemoveTile struct {
	Layer string
	Tile  hexa.Tile
}

func (RemoveTile) command() {}

// RemoveFloorTile is RemoveTile for one floor, which is known by its height in centimetres.
type RemoveFloorTile struct {
	Layer string
	Tile  hexa.Tile
	Floor int32
}

func (RemoveFloorTile) command() {}

// RemoveTilesAt is RemoveTile for the tile of each layer at a point.
type RemoveTilesAt struct{ At geom.Vec2 }

func (RemoveTilesAt) command() {}

// ForceDraw starts a pass however little the pawns have moved.
type ForceDraw struct{}

func (ForceDraw) command() {}

// Commands for actors and resets. They work whether or not the actor is loaded.

// DestroyActor ends an actor, and those attached to it, until a reset brings it back.
type DestroyActor struct{ Actor string }

func (DestroyActor) command() {}

// MoveActor moves an actor and those attached to it. They then belong to the cell where it is, and are floors there.
// A zero Rotation keeps the old one. It overrules their clips.
type MoveActor struct {
	Actor    string
	To       geom.Vec3
	Rotation geom.Quat
}

func (MoveActor) command() {}

// PlayClip plays a clip once, from its start, and leaves the actor at its end. An empty Clip is the actor's first.
// It takes along the other actors of the same rig that the clip moves, and undoes a MoveActor.
type PlayClip struct{ Actor, Clip string }

func (PlayClip) command() {}

// SetValue stores a value that stays with an actor through streaming and saves.
type SetValue struct{ Actor, Key, Value string }

func (SetValue) command() {}

// SpawnActor adds an actor to the main world. Unless the world's rules say
// otherwise, a reset of its region removes it. The name of a spawned actor
// that was destroyed may be used again.
type SpawnActor struct {
	Actor, Class string
	At           geom.Vec3
	Region       string
}

func (SpawnActor) command() {}

// ResetRegion applies the policy of each record in a region, and loads nothing.
// A Container, by name or UUID, narrows it to that container's own actors.
// Container may also be an actor, which stands for its own.
type ResetRegion struct{ Region, Container string }

func (ResetRegion) command() {}

// Checkpoint notes the state of every actor with the checkpoint policy.
type Checkpoint struct{}

func (Checkpoint) command() {}

// SetDataLayer turns a data layer on or off. All start on.
type SetDataLayer struct {
	Layer string
	On    bool
}

func (SetDataLayer) command() {}

// SetContainer loads, unloads or drops a container and those inside it.
type SetContainer struct {
	Container string
	State     ContainerState
}

func (SetContainer) command() {}

// ContainerState says whether a container's actors may be present.
type ContainerState string

// The container states.
const (
	ContainerLoaded   ContainerState = "loaded"
	ContainerUnloaded ContainerState = "unloaded"
	// ContainerDropped is for good: the container can no longer be proven, so respawns in it fail.
	ContainerDropped ContainerState = "dropped"
)
