package ecs_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/staffa-sim/staffa/ecs"
)

const (
	population = 100_000
	chunkSize  = 500
)

// measure times work on the whole population. Unless nil, prepare runs before
// each round, off the clock.
func measure(b *testing.B, name string, prepare, work func()) {
	b.Run(name, func(b *testing.B) {
		var spent time.Duration
		for b.Loop() {
			if prepare != nil {
				prepare()
			}
			start := time.Now()
			work()
			spent += time.Since(start)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(spent)/float64(b.N)/population, "ns/entity")
	})
}

// plain is the baseline: two slices, with no handles to keep valid.
type plain struct {
	positions  []Position
	velocities []Velocity
}

func (p *plain) clear() { p.positions, p.velocities = p.positions[:0], p.velocities[:0] }

func (p *plain) extend(n int) {
	p.positions = append(p.positions, make([]Position, n)...)
	p.velocities = append(p.velocities, make([]Velocity, n)...)
}

func (p *plain) refill() {
	p.clear()
	p.extend(population)
}

func (p *plain) remove(start, n int) {
	kept := len(p.positions) - n
	copy(p.positions[start:], p.positions[kept:])
	copy(p.velocities[start:], p.velocities[kept:])
	p.positions, p.velocities = p.positions[:kept], p.velocities[:kept]
}

// removeInOrder removes every row, n at a time, in the order they were made.
func (p *plain) removeInOrder(n int) {
	for start := 0; start < population; start += n {
		p.remove(min(start, population-n-start), n)
	}
}

type store struct {
	world    *ecs.World
	bodies   *ecs.Map2[Position, Velocity]
	query    *ecs.Query2[Position, Velocity]
	entities []ecs.Entity
}

func (s *store) refill() {
	s.query.RemoveAll()
	entities, _, _ := s.bodies.NewBatch(population)
	s.entities = append(s.entities[:0], entities...)
}

// populated returns both contestants, grown to their full size.
func populated() (*plain, *store) {
	w := ecs.NewWorld()
	p := &plain{}
	s := &store{world: w, bodies: ecs.NewMap2[Position, Velocity](w), query: ecs.NewQuery2[Position, Velocity](w)}
	p.refill()
	s.refill()
	return p, s
}

func advance(positions []Position, velocities []Velocity) {
	velocities = velocities[:len(positions)]
	for i := range positions {
		positions[i].X += velocities[i].X
		positions[i].Y += velocities[i].Y
	}
}

func BenchmarkIterate(b *testing.B) {
	p, s := populated()
	// Memory never written is all one page of zeros, which would flatter its reader.
	for i, e := range s.entities {
		_, velocity := s.bodies.Get(e)
		*velocity, p.velocities[i] = Velocity{1, 2}, Velocity{1, 2}
	}
	measure(b, "plain", nil, func() { advance(p.positions, p.velocities) })
	measure(b, "ecs", nil, func() {
		for positions, velocities := range s.query.Columns() {
			advance(positions, velocities)
		}
	})
}

func BenchmarkBatchCreate(b *testing.B) {
	p, s := populated()
	measure(b, "plain", p.clear, func() {
		for range population / chunkSize {
			p.extend(chunkSize)
		}
	})
	measure(b, "ecs", s.query.RemoveAll, func() {
		for range population / chunkSize {
			s.bodies.NewBatch(chunkSize)
		}
	})
}

func BenchmarkBatchRemove(b *testing.B) {
	p, s := populated()
	measure(b, "plain", p.refill, func() { p.removeInOrder(chunkSize) })
	measure(b, "ecs", s.refill, func() {
		for start := 0; start < population; start += chunkSize {
			s.world.RemoveBatch(s.entities[start : start+chunkSize])
		}
	})
	measure(b, "query", s.refill, s.query.RemoveAll)
}

// BenchmarkChurn removes and creates chunks of uneven size in a world where
// that has long gone on, so that rows and free slots are no longer in order.
func BenchmarkChurn(b *testing.B) {
	w := ecs.NewWorld()
	positions, random := ecs.NewMap[Position](w), rand.New(rand.NewPCG(1, 2))
	chunks := make([][]ecs.Entity, population/chunkSize)
	replace := func(some []int) {
		for _, i := range some {
			w.RemoveBatch(chunks[i])
		}
		for _, i := range some {
			entities, _ := positions.NewBatch(chunkSize - 100 + random.IntN(201))
			chunks[i] = append(chunks[i][:0], entities...)
		}
	}
	replaceByQuarters := func() {
		for range 4 {
			replace(random.Perm(len(chunks))[:len(chunks)/4])
		}
	}
	for range 500 {
		replaceByQuarters()
	}
	measure(b, "ecs", nil, replaceByQuarters)
}

func BenchmarkCreate(b *testing.B) {
	p, s := populated()
	measure(b, "plain", p.clear, func() {
		for range population {
			p.positions, p.velocities = append(p.positions, Position{1, 2}), append(p.velocities, Velocity{3, 4})
		}
	})
	measure(b, "ecs", s.query.RemoveAll, func() {
		for range population {
			s.bodies.New(Position{1, 2}, Velocity{3, 4})
		}
	})
}

func BenchmarkRemove(b *testing.B) {
	p, s := populated()
	measure(b, "plain", p.refill, func() { p.removeInOrder(1) })
	measure(b, "ecs", s.refill, func() {
		for _, e := range s.entities {
			s.world.Remove(e)
		}
	})
}

func BenchmarkAddRemove(b *testing.B) {
	p, s := populated()
	var other plain
	measure(b, "plain", nil, func() {
		for _, move := range [][2]*plain{{p, &other}, {&other, p}} {
			for from, to := move[0], move[1]; len(from.positions) > 0; from.remove(0, 1) {
				to.positions, to.velocities = append(to.positions, from.positions[0]), append(to.velocities, from.velocities[0])
			}
		}
	})
	numbers := ecs.NewMap[number](s.world)
	measure(b, "ecs", nil, func() {
		for _, e := range s.entities {
			numbers.Add(e, 1)
		}
		for _, e := range s.entities {
			numbers.Remove(e)
		}
	})
}

func BenchmarkRandomAccess(b *testing.B) {
	p, s := populated()
	rows := rand.New(rand.NewPCG(1, 2)).Perm(population)
	shuffled := make([]ecs.Entity, population)
	for i, row := range rows {
		shuffled[i] = s.entities[row]
	}
	measure(b, "plain", nil, func() {
		for _, row := range rows {
			p.positions[row].X++
		}
	})
	positions := ecs.NewMap[Position](s.world)
	measure(b, "ecs", nil, func() {
		for _, e := range shuffled {
			positions.Get(e).X++
		}
	})
}
