package ecs

// Buffer records structural changes, typically inside a loop over a query, to
// apply later in the same order. Record with [Buffer.Remove], [Buffer.Do],
// [Map.DeferNew], [Map.DeferAdd] and [Map.DeferRemove].
//
// An entity must be alive when a change to it is recorded. If it is dead by the
// change's turn the change is skipped, so two systems may remove the same one.
type Buffer struct {
	world    *World
	commands []command
	next     int     // The first command not yet applied.
	queues   []queue // By component number.
}

type action uint8

const (
	removeEntity action = iota
	newEntity
	addComponent
	removeComponent
	callFunction
)

type command struct {
	action   action
	entity   Entity // Zero if the action concerns none.
	queue    queue
	value    int // Position in the queue.
	function func()
}

// queue holds a buffer's values of one type, so that recording need not box them.
type queue interface {
	apply(c command)
	reset()
}

// NewBuffer returns an empty buffer. It can be used again after each Apply.
func NewBuffer(w *World) *Buffer { return &Buffer{world: w} }

// Len returns the number of changes that wait.
func (b *Buffer) Len() int { return len(b.commands) - b.next }

// Remove records a [World.Remove].
func (b *Buffer) Remove(e Entity) {
	b.world.index.find(e)
	b.commands = append(b.commands, command{action: removeEntity, entity: e})
}

// Do records a call, for any change that has no method of its own.
func (b *Buffer) Do(change func()) {
	b.commands = append(b.commands, command{action: callFunction, function: change})
}

// Apply makes the changes, and any that they record, and empties the buffer.
// If one panics, those after it still wait.
func (b *Buffer) Apply() {
	b.world.checkNoLoop()
	for b.next < len(b.commands) {
		b.next++
		b.apply(b.commands[b.next-1])
	}
	clear(b.commands)
	b.commands, b.next = b.commands[:0], 0
	for _, q := range b.queues {
		if q != nil {
			q.reset()
		}
	}
}

func (b *Buffer) apply(c command) {
	if !c.entity.IsZero() && !b.world.Alive(c.entity) {
		return
	}
	switch c.action {
	case removeEntity:
		b.world.Remove(c.entity)
	case callFunction:
		c.function()
	default:
		c.queue.apply(c)
	}
}

// DeferNew records a [Map.New] in b.
func (m *Map[T]) DeferNew(b *Buffer, value T) {
	m.record(b, newEntity, Entity{}, value)
}

// DeferAdd records a [Map.Add] in b.
func (m *Map[T]) DeferAdd(b *Buffer, e Entity, value T) {
	m.world.index.find(e)
	m.record(b, addComponent, e, value)
}

// DeferRemove records a [Map.Remove] in b.
func (m *Map[T]) DeferRemove(b *Buffer, e Entity) {
	var unused T
	m.world.index.find(e)
	m.record(b, removeComponent, e, unused)
}

func (m *Map[T]) record(b *Buffer, a action, e Entity, value T) {
	if b.world != m.world {
		panic(misuse("the Buffer and the map of %v are from different worlds; make a Buffer for each", m.valueType()))
	}
	b.queues = padded(b.queues, m.id)
	q, known := b.queues[m.id].(*queueOf[T])
	if !known {
		q = &queueOf[T]{target: m}
		b.queues[m.id] = q
	}
	b.commands = append(b.commands, command{action: a, entity: e, queue: q, value: len(q.values)})
	q.values = append(q.values, value)
}

type queueOf[T any] struct {
	target *Map[T]
	values []T
}

func (q *queueOf[T]) apply(c command) {
	switch c.action {
	case newEntity:
		q.target.New(q.values[c.value])
	case addComponent:
		q.target.Add(c.entity, q.values[c.value])
	default:
		q.target.Remove(c.entity)
	}
}

func (q *queueOf[T]) reset() {
	clear(q.values)
	q.values = q.values[:0]
}
