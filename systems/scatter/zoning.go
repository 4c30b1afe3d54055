package scatter

import "github.com/staffa-sim/staffa/ecs"

// Zoning is the system that gives chunks their biome: for each layer, which of the
// tiles to do are in its biome's range. The rule itself is in hexa/biome.
//
// With workers it hands the chunks out, some way ahead of their turn, and a worker goes straight on to filter them.
type Zoning struct{ layers *Layers }

// NewZoning finds its resources in a store.
func NewZoning(store *ecs.World) *Zoning { return &Zoning{ecs.GetResource[Layers](store)} }

// Step runs it.
func (s *Zoning) Step() {
	for _, g := range s.layers.groups {
		s.zone(g)
	}
}

func (s *Zoning) zone(g *group) {
	if s.layers.workers != nil {
		s.handOut(g)
		return
	}
	tiles := 0
	for _, entry := range g.pass.queue[g.pass.placed:g.pass.due] {
		c := g.chunk(entry.entity)
		if c.todo.Empty() {
			continue
		}
		if c.task == nil {
			c.task = s.newTask(g, c)
			s.layers.pipeline.Zone(c.at, c.task.jobs)
		}
		tiles += c.task.unfiltered.Count()
		if s.layers.sliced && tiles >= tickQuota(g) {
			return // Filters will get no farther in this tick.
		}
	}
}

// handOut gives the workers every chunk that is due, and some more.
func (s *Zoning) handOut(g *group) {
	pass, workers := &g.pass, s.layers.workers
	mostTasks := pass.due - pass.placed + workers.lookahead
	for pass.handedOut < len(pass.queue) && pass.tasks < mostTasks {
		c := g.chunk(pass.queue[pass.handedOut].entity)
		pass.handedOut++
		if c.todo.Empty() {
			continue
		}
		c.task = s.newTask(g, c)
		workers.submit(c.task)
	}
}

func (s *Zoning) newTask(g *group, c chunk) *task {
	g.pass.tasks++
	t := s.layers.spare.take()
	t.prepare(c.at, g.layers, &c.todo, g.cells)
	return t
}
