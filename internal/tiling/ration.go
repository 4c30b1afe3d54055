package tiling

import "github.com/staffa-sim/staffa/hexa"

// ration is how many more units a pipeline and its helpers may work out, during a [Pipeline.TryEvaluate].
type ration struct {
	applies bool
	left    int
}

// rationSpent unwinds the stages, which are nested as deeply as layers name each other.
type rationSpent struct{}

// begin comes before the work on a unit that no memo has, and end after it.
func (r *ration) begin() {
	if r.applies && r.left <= 0 {
		panic(rationSpent{})
	}
}

func (r *ration) end() { r.left-- }

// TryEvaluate is Evaluate for a caller that has little time. Rules that look at neighbours need whole chunks round
// even one tile, and it gives up once it has worked out some of those. They are remembered, so the next try gets farther.
func (p *Pipeline) TryEvaluate(chunk hexa.Tile, jobs []Job, units int) (done bool) {
	*p.ration = ration{applies: true, left: units}
	defer func() {
		p.ration.applies = false
		if cause := recover(); cause != nil && cause != (rationSpent{}) {
			panic(cause)
		}
	}()
	p.Evaluate(chunk, jobs)
	return true
}
