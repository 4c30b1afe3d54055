package components

import "github.com/staffa-sim/staffa/ecs"

// Presentation is the form in which a cell shows.
type Presentation string

// The presentations.
const (
	ShowNothing Presentation = ""
	ShowProxy   Presentation = "hlod"
	ShowFull    Presentation = "full"
)

// Valid reports whether it is one of the three.
func (p Presentation) Valid() bool { return p == ShowNothing || p == ShowProxy || p == ShowFull }

// Cell is the component of a cell. The streaming systems own it: read it freely, and change it through commands.
type Cell struct {
	ID     CellID
	Entity ecs.Entity
	Info   *CellInfo
	// Authored is false where the level has nothing, and the cell exists only for its Visitors.
	Authored bool
	// Visitors counts the actors that were moved or spawned into it.
	Visitors int
	// Active means that it holds, shows or is wanted for something. Systems look at no other cell.
	Active bool

	// Resident means that its actors have entities, which they do while its Full package is in memory.
	Resident bool
	// Visible means that it shows in full, and is solid. SolidSince is the tick at which that began.
	Visible    bool
	SolidSince int64

	// Full and Proxy are its two packages. While the second is in memory, ProxyEntity has its [Proxy].
	Full, Proxy PackageState
	ProxyEntity ecs.Entity

	// Each update decides these afresh. DemotedBy is the key of a budget that gives it less than the bands want.
	Want      Presentation
	WantLevel int32 // Of its proxy.
	DemotedBy string
	Rank      Rank

	// ForceCells and FailLoads set these.
	Forced   Presentation
	FailNext int
}

// HasProxy reports whether anything can stand in for the cell.
func (c *Cell) HasProxy() bool { return len(c.Info.ProxyTriangles) > 0 }

// HasContent is false once the last visitor has left a cell that was not authored.
func (c *Cell) HasContent() bool { return c.Authored || c.Visitors > 0 }

// Rank is how much a cell is needed. Budgets and requests take cells in its order.
type Rank struct {
	// Distance to the nearest pawn is in cells along the longest axis, and Steps along all three.
	Distance, Steps int64
	Disfavoured     bool // It is on the side that this pawn cares less about.
	Exempt          bool // From budgets.
	Urgent          bool // It is wanted Full, or such a cell depends on it.
	Predicted       bool // Only a pawn's speed, fall or camera has it wanted.
	Budgeted        bool // The budget of bytes has counted it.
}

// PackageState is how far one of a cell's packages has come.
type PackageState struct {
	State    Residency `json:"state,omitzero"`
	Wanted   bool      `json:"wanted,omitzero"`
	Attempts uint64    `json:"attempts,omitzero"` // All its loads so far; it keys the disk's draws.
	Failures int       `json:"failures,omitzero"` // In a row.
	RetryAt  int64     `json:"retry_at,omitzero"`
	// Evicted means that it is about to be freed. That takes less than a stage, so no save holds it.
	Evicted bool `json:"-"`
}

// Held means that it is in memory, or on its way.
func (p *PackageState) Held() bool { return p.State == PackageLoading || p.State == PackageResident }

// Residency says whether a package is in memory.
type Residency uint8

// Saves store these numbers.
const (
	PackageAbsent Residency = iota
	PackageLoading
	PackageResident
	PackageFailed
)

// Proxy is the component of a cell's chain of proxies, while that is in memory.
type Proxy struct {
	Cell    CellID
	Visible bool
	Level   int32 // The one that shows; 0 is the finest.
}
