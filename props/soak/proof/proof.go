package proof

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// never is a time that has no bound.
var never = math.Inf(1)

// Side is where a pawn comes from.
type Side string

// The sides.
const (
	Above    Side = "above"
	Below    Side = "below"
	Beside   Side = "beside"
	Teleport Side = "teleport" // With no hold, it may arrive on the collision itself.
)

// Race is a cell's closest race with a pawn, in seconds.
type Race struct {
	// Shows means that the race is to make the cell Full. Otherwise it is to load it.
	Shows bool
	From  Side
	// Warning is infinite if no pawn can get far enough off for the cell not to be wanted.
	Warning float64
	// The delay is the sum of these: the wait for an update, for the cell's turn, and for the disk.
	Update, Queue, OnDisk float64
	// Budget is the key under streaming that shortens the warning, or leaves the queue without a bound. It may be empty.
	Budget string

	backlog backlog
}

// Delay is the most time from the start of the race to the cell's being ready.
func (r *Race) Delay() float64 { return r.Update + r.Queue + r.OnDisk }

// Margin is the time that is sure to be left when the pawn arrives. At 0 the pawn may win, as it moves before cells show.
func (r *Race) Margin() float64 {
	if r.Queue == never {
		return -never
	}
	return r.Warning - r.Delay()
}

// Cell is how one cell with collision fares.
type Cell struct {
	ID         components.CellID
	Solid      geom.Box // Round its collision.
	Load, Show Race

	index int // Into Level.Cells.
}

// Closest returns the race with the lesser margin.
func (c *Cell) Closest() *Race {
	if c.Show.Margin() < c.Load.Margin() {
		return &c.Show
	}
	return &c.Load
}

// Margin is that of its closest race.
func (c *Cell) Margin() float64 { return c.Closest().Margin() }

// Open reports whether the proof fails for the cell.
func (c *Cell) Open() bool { return c.Margin() <= 0 }

// Proof is the races of every cell with collision, in the order of the cells' ids.
type Proof struct {
	Cells []Cell
}

// Find returns a cell's races, or nil if it has no collision in play.
func (p *Proof) Find(id components.CellID) *Cell {
	i, found := slices.BinarySearchFunc(p.Cells, id, func(c Cell, id components.CellID) int { return c.ID.Compare(id) })
	if !found {
		return nil
	}
	return &p.Cells[i]
}

// Tightest returns the cell with the least margin, or nil if no pawn can race any.
func (p *Proof) Tightest() (tightest *Cell) {
	least := never
	for i := range p.Cells {
		if margin := p.Cells[i].Margin(); margin < least {
			tightest, least = &p.Cells[i], margin
		}
	}
	return tightest
}

// Margin is the least of any cell. It is infinite if no pawn can race any.
func (p *Proof) Margin() float64 {
	if tightest := p.Tightest(); tightest != nil {
		return tightest.Margin()
	}
	return never
}

// Holds reports whether no pawn can meet collision that is not solid.
func (p *Proof) Holds() bool { return p.Margin() > 0 }

// LoadsAll reports whether all collision stays loaded wherever the pawn is, so that no disk can be too slow.
func (p *Proof) LoadsAll() bool {
	return !slices.ContainsFunc(p.Cells, func(c Cell) bool { return c.Load.Warning != never })
}

// prover judges one level under one choice of settings.
type prover struct {
	*Level
	settings *components.Streaming
	disk     Disk
	// interval is the seconds between updates, which fall on ticks.
	interval float64
	stacked  int64 // See stackedAbovePawn.
	queue
}

func (l *Level) newProver(settings *components.Streaming, disk Disk) *prover {
	ticks := max(math.Round(settings.UpdateInterval/l.tickSeconds+1e-9), 1)
	p := &prover{Level: l, settings: settings, disk: disk, interval: float64(ticks * l.tickSeconds)}
	p.stacked = p.stackedAbovePawn()
	p.queue = p.newQueue()
	return p
}

// Prove runs every cell's races.
func (l *Level) Prove(settings *components.Streaming, disk Disk) *Proof {
	p := l.newProver(settings, disk)
	proof := &Proof{Cells: make([]Cell, 0, len(l.solids))}
	for i, solid := range l.solids {
		if !solid.Empty() {
			proof.Cells = append(proof.Cells, p.judge(i))
		}
	}
	return proof
}

func (p *prover) judge(index int) Cell {
	cell := Cell{ID: p.level.Cells[index].ID, Solid: p.solids[index], index: index}
	cell.Show = p.showRace(&cell)
	cell.Load = p.loadRace(&cell)
	return cell
}

// showRace is won at the first update that finds the cell in the Full band.
func (p *prover) showRace(cell *Cell) Race {
	race := p.race(cell, p.withinBudgets(cell, p.showGate(cell)), false)
	race.Shows = true
	race.Update = p.interval
	return race
}

// loadRace may rely on any band that has the cell resident, so it takes the best.
func (p *prover) loadRace(cell *Cell) Race {
	if p.mode == components.Visibility {
		return Race{Warning: never}
	}
	var best Race
	for i, gate := range p.loadGates(cell) {
		race := p.race(cell, gate, true)
		if i == 0 || race.Margin() > best.Margin() {
			best = race
		}
	}
	// The tick is for rounding the disk's times to ticks.
	best.Update = p.interval + p.tickSeconds
	best.backlog = p.backlogOf(cell)
	best.OnDisk = best.backlog.seconds(p.disk)
	return best
}
