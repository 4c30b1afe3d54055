package components

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Command is a change from outside. It applies at once, whole or not at all,
// and its consequences come with the ticks. Commands are passed by value.
type Command interface{ command() }

// Player is the name of the first pawn. An empty Pawn field means it.
const Player = "player"

// Commands for pawns.
type (
	// WalkTo moves a pawn in a straight line over the coming ticks, through anything in the way.
	WalkTo struct {
		Pawn string
		To   geom.Vec3
	}
	// Drop lets a pawn fall, with a sideways velocity, until it lands or leaves the level.
	Drop struct {
		Pawn     string
		Velocity geom.Vec2
	}
	// Run drives a pawn's body, a capsule, at a velocity until it is told otherwise. The body collides,
	// steps and falls. Zero stops it. Any other command that moves the pawn makes it a point again.
	Run struct {
		Pawn     string
		Velocity geom.Vec2
	}
	// Jump makes a pawn's body jump in the next tick, if it stands. It keeps the velocity of a Run.
	Jump struct{ Pawn string }
	// MovePawn sets a pawn's position and ends its motion. It is how a game moves its own pawn.
	// Until the game sends a SetVelocity, the pawn's velocity is taken from these moves.
	MovePawn struct {
		Pawn string
		To   geom.Vec3
	}
	// Teleport is MovePawn without hysteresis, and may hold the pawn until its floor is solid.
	Teleport struct {
		Pawn string
		To   geom.Vec3
	}
	// SetVelocity tells prediction and the guard how a pawn moves. It does not move it, and a walk or fall overrules it.
	SetVelocity struct {
		Pawn     string
		Velocity geom.Vec3
	}
	// SetPitch tells camera priority where a pawn looks, in degrees above the horizon.
	SetPitch struct {
		Pawn    string
		Degrees float64
	}
	// AddPawn adds a pawn, as if by a teleport.
	AddPawn struct {
		Pawn string
		At   geom.Vec3
	}
	// RemovePawn removes a pawn.
	RemovePawn struct{ Pawn string }
)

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
type (
	// ForceCells pins cells to one presentation, whatever the bands and budgets
	// say. Forcing ShowNothing lifts the pin.
	ForceCells struct {
		Cells Cells
		To    Presentation
	}
	// UnforceAll lifts every pin, and ShowOnly.
	UnforceAll struct{}
	// ShowOnly makes some cells Full, and hides the rest.
	ShowOnly struct{ Cells Cells }
	// SetStreaming replaces the streaming settings.
	SetStreaming struct{ Streaming Streaming }
	// SetDisk replaces the disk model.
	SetDisk struct{ Disk Disk }
	// FailLoads makes the next Count full loads of some cells fail.
	FailLoads struct {
		Cells Cells
		Count int
	}
	// ReplaceWorld swaps in a rebuilt world, settings included. Pawns stay and
	// records are matched by identity, as when an older save is loaded.
	ReplaceWorld struct{ World *World }
)

// Commands for hex layers.
type (
	// AddBan adds a ban, or reshapes the one of that name, and forces a pass.
	AddBan struct{ Ban hexa.Ban }
	// LiftBan lifts a ban and forces a pass.
	LiftBan struct{ Name string }
	// RemoveTile keeps a tile empty until a reset of one of its layer's regions. In a layer on floors it empties every floor.
	RemoveTile struct {
		Layer string
		Tile  hexa.Tile
	}
	// RemoveFloorTile is RemoveTile for one floor, which is known by its height in centimetres.
	RemoveFloorTile struct {
		Layer string
		Tile  hexa.Tile
		Floor int32
	}
	// RemoveTilesAt is RemoveTile for the tile of each layer at a point.
	RemoveTilesAt struct{ At geom.Vec2 }
	// ForceDraw starts a pass however little the pawns have moved.
	ForceDraw struct{}
)

// Commands for actors and resets. They work whether or not the actor is loaded.
type (
	// DestroyActor ends an actor, and those attached to it, until a reset brings it back.
	DestroyActor struct{ Actor string }
	// MoveActor moves an actor and those attached to it. They then belong to the cell where it is, and are floors there.
	// A zero Rotation keeps the old one.
	MoveActor struct {
		Actor    string
		To       geom.Vec3
		Rotation geom.Quat
	}
	// SetValue stores a value that stays with an actor through streaming and saves.
	SetValue struct{ Actor, Key, Value string }
	// SpawnActor adds an actor to the main world. Unless the world's rules say
	// otherwise, a reset of its region removes it. The name of a spawned actor
	// that was destroyed may be used again.
	SpawnActor struct {
		Actor, Class string
		At           geom.Vec3
		Region       string
	}
	// ResetRegion applies the policy of each record in a region, and loads nothing.
	// A Container, by name or UUID, narrows it to that container's own actors.
	// Container may also be an actor, which stands for its own.
	ResetRegion struct{ Region, Container string }
	// Checkpoint notes the state of every actor with the checkpoint policy.
	Checkpoint struct{}
	// SetDataLayer turns a data layer on or off. All start on.
	SetDataLayer struct {
		Layer string
		On    bool
	}
	// SetContainer loads, unloads or drops a container and those inside it.
	SetContainer struct {
		Container string
		State     ContainerState
	}
)

// ContainerState says whether a container's actors may be present.
type ContainerState string

// The container states.
const (
	ContainerLoaded   ContainerState = "loaded"
	ContainerUnloaded ContainerState = "unloaded"
	// ContainerDropped is for good: the container can no longer be proven, so respawns in it fail.
	ContainerDropped ContainerState = "dropped"
)

func (WalkTo) command()          {}
func (Drop) command()            {}
func (Run) command()             {}
func (Jump) command()            {}
func (MovePawn) command()        {}
func (Teleport) command()        {}
func (SetVelocity) command()     {}
func (SetPitch) command()        {}
func (AddPawn) command()         {}
func (RemovePawn) command()      {}
func (ForceCells) command()      {}
func (UnforceAll) command()      {}
func (ShowOnly) command()        {}
func (SetStreaming) command()    {}
func (SetDisk) command()         {}
func (FailLoads) command()       {}
func (ReplaceWorld) command()    {}
func (AddBan) command()          {}
func (LiftBan) command()         {}
func (RemoveTile) command()      {}
func (RemoveFloorTile) command() {}
func (RemoveTilesAt) command()   {}
func (ForceDraw) command()       {}
func (DestroyActor) command()    {}
func (MoveActor) command()       {}
func (SetValue) command()        {}
func (SpawnActor) command()      {}
func (ResetRegion) command()     {}
func (Checkpoint) command()      {}
func (SetDataLayer) command()    {}
func (SetContainer) command()    {}
