package walk

import (
	"context"
	"sync"
)

// Progress is told what share of a graph is made: first 0, and last 1, even if the work was cut short.
// It is called from one goroutine at a time.
type Progress func(share float64)

type progressKey struct{}

// WithProgress has every graph that is made under a context tell of its progress,
// as one may be made deep within a soak, a replay or a console line.
func WithProgress(ctx context.Context, progress Progress) context.Context {
	return context.WithValue(ctx, progressKey{}, progress)
}

// About what share of the work is done after each stage.
const (
	shareSurveyed = 0.2
	shareJoined   = 0.3
	shareLedges   = 0.55
	shareMain     = 0.65 // Of a sparse graph.
)

// meter turns the jobs of each stage into a share of the whole.
type meter struct {
	sync.Mutex
	tell Progress // It may be nil.
	told float64
	// The jobs that run next take the share from one value to another.
	from, to float64
}

func (m *meter) start(ctx context.Context) {
	m.tell, _ = ctx.Value(progressKey{}).(Progress)
	if m.tell != nil {
		m.tell(0)
	}
}

// headFor says what share will be done when the next jobs are.
func (m *meter) headFor(share float64) { m.from, m.to = m.told, share }

// advance notes that a part of those jobs is done.
func (m *meter) advance(part float64) {
	if m.tell == nil {
		return
	}
	m.Lock()
	defer m.Unlock()
	const almost = 0.99 // Only end tells of 1.
	if share := min(m.from+float64(part*(m.to-m.from)), almost); share > m.told {
		m.told = share
		m.tell(share)
	}
}

func (m *meter) end() {
	if m.tell != nil {
		m.tell(1)
	}
}
