package walk_test

import (
	"math"
	"path/filepath"
	"testing"
	"time"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/internal/walk"
)

type queryJob struct {
	Body   components.Body `json:"body"`
	Feet   []geom.Vec3     `json:"feet"`
	Depth  float64         `json:"depth"` // Of a ray down from the body's middle.
	Rounds int             `json:"rounds"`
}

type queryTime struct {
	Nanoseconds float64 `json:"nanoseconds"`
	Hits        int     `json:"hits"`
}

// BenchmarkQueries asks the level and Rapier the same, in the order in which a moving body would:
// at points 10 cm apart on the straight ways from where flights start to where they end.
func BenchmarkQueries(b *testing.B) {
	for _, name := range soaktest.RealLevels[:3] {
		b.Run(filepath.Base(name), func(b *testing.B) {
			world := soaktest.OpenReal(b, name).World
			job := queryJob{Body: world.Body, Feet: pointsOnFlights(graphOf(b, walk.Site{World: world})), Depth: 5, Rounds: 7}
			var ground floor.Ground
			ground.Reset(world, nil)
			body := mover.New(world.Body, &ground)
			casts := func(feet geom.Vec3) bool {
				middle := feet.Add(geom.Vec3{Z: world.Body.Height / 2})
				_, owner := ground.Cast(nil, middle, middle.Sub(geom.Vec3{Z: job.Depth}))
				return owner != nil
			}
			for b.Loop() {
				theirs := ask[queryJob, map[string]queryTime](b, "queries.js", "@dimforge/rapier3d-compat", world, job)
				compareQueries(b, "ray", job.time(casts), theirs["rays"])
				compareQueries(b, "overlap", job.time(body.Overlaps), theirs["overlaps"])
			}
		})
	}
}

func pointsOnFlights(graph *walk.Graph) (points []geom.Vec3) {
	const flights, apart, most = 400, 0.1, 60
	for i := range flights {
		f := &graph.Flights[i*len(graph.Flights)/flights]
		step := f.To.Sub(f.From).Unit().Scale(apart)
		for n := range min(int(f.To.Sub(f.From).Length()/apart), most) {
			points = append(points, f.From.Add(step.Scale(float64(n)+0.5)).Add(geom.Vec3{Z: 0.02}))
		}
	}
	return points
}

// time takes the best of the rounds.
func (j *queryJob) time(hits func(feet geom.Vec3) bool) queryTime {
	best := queryTime{Nanoseconds: math.Inf(1)}
	for range j.Rounds {
		start := time.Now()
		best.Hits = 0
		for _, feet := range j.Feet {
			if hits(feet) {
				best.Hits++
			}
		}
		best.Nanoseconds = min(best.Nanoseconds, float64(time.Since(start))/float64(len(j.Feet)))
	}
	return best
}

func compareQueries(b *testing.B, query string, ours, theirs queryTime) {
	if theirs.Hits == 0 || math.Abs(float64(ours.Hits)/float64(theirs.Hits)-1) > 0.01 {
		b.Errorf("%d %ss hit, and %d of Rapier's", ours.Hits, query, theirs.Hits)
	}
	b.ReportMetric(ours.Nanoseconds, "ns/"+query)
	b.ReportMetric(theirs.Nanoseconds, "rapier-ns/"+query)
}
