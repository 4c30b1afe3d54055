package components

import (
	"slices"
	"sort"
	"strings"

	"github.com/staffa-sim/staffa/geom"
)

// Level describes a partitioned level. It holds no meshes, and never changes.
type Level struct {
	Grid   Grid
	Bounds geom.Box // Empty with no triangles.
	// Actors are sorted by Name, and no two share one.
	Actors []ActorInfo
	// Cells are those with content, sorted by [CellID.Compare].
	Cells []CellInfo
	// Persistent is what never streams. Its ID and proxy fields are unused.
	Persistent CellInfo
	// Attachments are the actors that lie under one with a reset policy, sorted by Actor.
	Attachments []Attachment
	// Animated are the actors that clips move, sorted by Actor.
	Animated []Animated
	// Containers start with the main world; parents come before their children.
	Containers []Container
	// Assets are the sizes of the meshes and images that cells use. What several
	// resident cells share counts once.
	Assets []int64
	// FormerNames maps other names that saves and scripts may have for some actors to their names.
	FormerNames map[string]string
	// Hash changes with anything above, and with the geometry. By it a kernel
	// knows whether a save is of this very level.
	Hash uint64
}

// Attachment ties an actor to the one that it hangs from. It moves, ends and resets
// with that, and is in the same cell. Both are indices into Level.Actors.
type Attachment struct {
	Actor  int32 `json:"actor"`
	Parent int32 `json:"parent"`
}

// CellInfo is a cell as authored.
type CellInfo struct {
	ID        CellID   `json:"id"`
	Bounds    geom.Box `json:"bounds"` // Of its content, wherever clips take it.
	Triangles int      `json:"triangles"`
	Span      Span     `json:"span,omitzero"`
	// Actors index Level.Actors, ascending. A split actor is in several cells.
	Actors []int32 `json:"actors"`
	// Bytes is what only this cell costs; Assets index Level.Assets, each once.
	Bytes  int64   `json:"bytes"`
	Assets []int32 `json:"assets"`
	// Dependencies index Level.Cells: what must be resident while this cell is. They may form cycles.
	Dependencies []int32 `json:"dependencies"`
	// ProxyTriangles has an entry for each proxy level, finest first, and none
	// without a proxy. The levels load together, at ProxyBytes and ProxyAssets.
	ProxyTriangles []int   `json:"proxy_triangles"`
	ProxyBytes     int64   `json:"proxy_bytes"`
	ProxyAssets    []int32 `json:"proxy_assets"`
}

// ActorInfo is an actor as authored.
type ActorInfo struct {
	// Name is its effective id as text: its container's name, a slash and its
	// local id; in the main world the local id alone.
	Name      string
	Container int32 // Index into Level.Containers.
	// NoLook and NoCollision say that there is nothing of it to draw, and nothing to stand on or run into.
	NoLook, NoCollision bool
	Position            geom.Vec3
	Rotation            geom.Quat32
	Traits              *Traits // Never nil; equal traits are shared.
}

// Traits are what the rules and a node's extras say of an actor.
type Traits struct {
	Kind        Kind     `json:"kind"`
	Class       string   `json:"class,omitempty"`
	Policy      Policy   `json:"policy,omitempty"` // Empty takes no part in resets.
	Priority    int      `json:"priority,omitempty"`
	Regions     []string `json:"regions,omitempty"`
	Respawnable bool     `json:"respawnable"`
	// DataLayers include its containers'. It is present while all of them are on.
	DataLayers []string `json:"data_layers,omitempty"`
}

// Kind decides whether an actor streams and enters proxies.
type Kind string

// The kinds.
const (
	Static   Kind = "static"
	Dynamic  Kind = "dynamic"
	Physics  Kind = "physics"
	Gameplay Kind = "gameplay"
	Light    Kind = "light"
	Audio    Kind = "audio"
	Nav      Kind = "nav"
)

// Policy is what a reset does to an actor.
type Policy string

// The policies.
const (
	PolicyRestore    Policy = "restore"    // As authored.
	PolicyCheckpoint Policy = "checkpoint" // As at the last checkpoint, else as authored.
	PolicyKeep       Policy = "keep"
	PolicyRemove     Policy = "remove"
)

// Container is the main world, a level instance or a sublevel.
type Container struct {
	// UUID is nil for the main world, else version 5 of Source and Name.
	UUID       string   `json:"uuid"`
	Name       string   `json:"name"` // Such as hut_a/loft; empty for the main world.
	Source     string   `json:"source"`
	Parent     int32    `json:"parent"` // Index into Level.Containers; -1 for the main world.
	DataLayers []string `json:"data_layers"`
}

// EffectiveID tells apart actors that share a local id in copies of one prefab.
type EffectiveID struct {
	Container string `json:"container"` // Its UUID.
	Local     string `json:"local"`
}

// EffectiveID returns the identity of the i-th actor.
func (l *Level) EffectiveID(i int) EffectiveID {
	actor := &l.Actors[i]
	container := &l.Containers[actor.Container]
	if container.Name == "" {
		return EffectiveID{container.UUID, actor.Name}
	}
	return EffectiveID{container.UUID, strings.TrimPrefix(actor.Name, container.Name+"/")}
}

// FindActor returns the index of the actor with this Name.
func (l *Level) FindActor(name string) (int, bool) {
	return slices.BinarySearchFunc(l.Actors, name, func(a ActorInfo, name string) int { return strings.Compare(a.Name, name) })
}

// FindCell returns the index of the cell with this ID.
func (l *Level) FindCell(id CellID) (int, bool) {
	return sort.Find(len(l.Cells), func(i int) int { return id.Compare(l.Cells[i].ID) })
}

// CellBytes is what a cell costs when nothing else is resident.
func (l *Level) CellBytes(cell *CellInfo) int64 {
	bytes := cell.Bytes
	for _, asset := range cell.Assets {
		bytes += l.Assets[asset]
	}
	return bytes
}

// Warning is something in a level or world file that deserves a look.
type Warning struct {
	Kind    string `json:"kind"`
	Actor   string `json:"actor"`
	Message string `json:"message"`
}

// String is the message, after the actor's name unless it starts with that.
func (w Warning) String() string {
	if w.Actor == "" || strings.HasPrefix(strings.TrimPrefix(w.Message, `"`), w.Actor) {
		return w.Message
	}
	return w.Actor + ": " + w.Message
}
