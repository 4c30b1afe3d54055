package worldgen_test

import (
	"fmt"
	"testing"

	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// towerOf keeps the density of the default spiral.
func towerOf(actors int) string {
	return fmt.Sprintf("level.spiral={height: %d, actors: %d}", actors/25, actors)
}

func benchmarkSizes(b *testing.B, run func(b *testing.B, actors int)) {
	for _, actors := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint("actors=", actors), func(b *testing.B) { run(b, actors) })
	}
}

func openTower(b *testing.B, actors int, o worldgen.Options) *worldgen.World {
	w, err := worldgen.Open(b.Context(), "", o, towerOf(actors), "partition.cell_height=10")
	if err != nil {
		b.Fatal(err)
	}
	return w
}

// Ten times the actors should take at most twelve times as long.
func BenchmarkAnalyze(b *testing.B) {
	benchmarkSizes(b, func(b *testing.B, actors int) {
		b.ReportAllocs()
		for b.Loop() {
			openTower(b, actors, worldgen.Options{SkipProxies: true, SkipFloors: true}).Analyze()
		}
	})
}

// There is a rule for each twenty actors, by exact name.
func BenchmarkRules(b *testing.B) {
	for _, actors := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint("actors=", actors), func(b *testing.B) {
			o := worldgen.Options{SkipProxies: true, SkipFloors: true}
			w := openTower(b, actors, o)
			config := *w.Config
			for i := 0; i < len(w.Level.Actors); i += 20 {
				config.Actors = append(config.Actors, worldfile.ActorRule{Match: w.Level.Actors[i].Name, ActorKeys: worldfile.ActorKeys{Preset: "prop"}})
			}
			for b.Loop() {
				if _, err := worldgen.Generate(b.Context(), &config, o); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkOpen(b *testing.B) {
	benchmarkSizes(b, func(b *testing.B, actors int) {
		for b.Loop() {
			openTower(b, actors, worldgen.Options{})
		}
	})
}
