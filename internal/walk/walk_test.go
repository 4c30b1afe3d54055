package walk_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/internal/testkit/blocks"
	"github.com/staffa-sim/staffa/internal/walk"
)

func graphOf(t testing.TB, site walk.Site) *walk.Graph {
	t.Helper()
	graph, err := walk.New(t.Context(), site, 1)
	if err != nil {
		t.Fatal(err)
	}
	return graph
}

func takes(legs []walk.Leg, move walk.Move) bool {
	return slices.ContainsFunc(legs, func(leg walk.Leg) bool { return leg.Move == move })
}

// Each course is turned and shifted, so that the answer cannot hang on how it meets the squares.
func TestWhatCanBeReached(t *testing.T) {
	for _, c := range blocks.Courses() {
		for _, turn := range []int{0, 2, 7} {
			by := geom.Compose(geom.Vec3{X: 0.13 * float64(turn), Y: -0.07 * float64(turn)}, geom.Yaw(geom.Radians(float64(turn*turn*15/2))), geom.Vec3{X: 1, Y: 1, Z: 1})
			solids := slices.Clone(c.Solids)
			for i := range solids {
				solids[i].Transform = by
			}
			graph := graphOf(t, walk.Site{World: blocks.World(solids...)})
			legs, found := graph.Route(by.Point(c.From), by.Point(c.To))
			if found != c.Jumped || found && takes(legs, walk.Jump) == c.Walked || found != graph.ReachFrom(by.Point(c.From)).Holds(by.Point(c.To)) {
				t.Errorf("%s, turn %d: found %v, by %v", c.Name, turn, found, legs)
			}
		}
	}
}

// runsTo reports whether the body, running straight at a point for some seconds, gets there.
func runsTo(world *components.World, from, to geom.Vec3) bool {
	var ground floor.Ground
	ground.Reset(world, nil)
	m, body := mover.New(world.Body, &ground), mover.State{Feet: from}
	body.Wish = to.Sub(from).XY().WithZ(0).Unit().XY().Scale(world.Body.WalkSpeed)
	for range 4 * world.TickRate {
		m.Step(&body, 1/float64(world.TickRate))
		if body.Feet.Sub(to).Length() < 0.3 {
			return true
		}
	}
	return false
}

func TestTheGraphAgreesWithTheBodyAtKerbsAndDoors(t *testing.T) {
	ground := blocks.Box(-4, -3, -1, 4, 3, 0)
	door := func(width, depth float64) []geom.Placement {
		return []geom.Placement{ground, blocks.Box(0, -4, 0, depth, -width/2, 4), blocks.Box(0, width/2, 0, depth, 4, 4)}
	}
	kerb := func(height float64) []geom.Placement {
		return []geom.Placement{ground, blocks.Box(0, -3, 0, 4, 3, height)}
	}
	usual := components.DefaultBody()
	usual.JumpHeight = 0
	stepless := usual
	stepless.Radius, stepless.StepHeight, stepless.MaxSlope = 0.5, 0, 45
	for name, c := range map[string]struct {
		body   components.Body
		solids []geom.Placement
		height float64
		passes bool
	}{
		"a kerb of 0.3 m":               {usual, kerb(0.3), 0.3, true},
		"a kerb of 0.45 m":              {usual, kerb(0.45), 0.45, false},
		"a kerb of 0.1 m, with no step": {stepless, kerb(0.1), 0.1, true},
		"a kerb of 0.2 m, with no step": {stepless, kerb(0.2), 0.2, false},
		"a kerb of 0.3 m, with no step": {stepless, kerb(0.3), 0.3, false},
		"a door of 0.65 m":              {usual, door(0.65, 0.2), 0, false},
		"a door of 0.8 m":               {usual, door(0.8, 0.2), 0, true},
		"a passage of 0.8 m":            {usual, door(0.8, 1.5), 0, true},
	} {
		for degrees := 0.0; degrees < 90; degrees += 15 {
			by := geom.Compose(geom.Vec3{X: degrees / 100}, geom.Yaw(geom.Radians(degrees)), geom.Vec3{X: 1, Y: 1, Z: 1})
			solids := slices.Clone(c.solids)
			for i := range solids {
				solids[i].Transform = by
			}
			world := blocks.World(solids...)
			world.Body = c.body
			from, to := by.Point(geom.Vec3{X: -3}), by.Point(geom.Vec3{X: 3, Z: c.height})
			runs, reaches := runsTo(world, from, to), graphOf(t, walk.Site{World: world}).ReachFrom(from).Holds(to)
			if runs != c.passes || reaches != c.passes {
				t.Errorf("%s, at %v°: the body passes: %v; the graph: %v", name, degrees, runs, reaches)
			}
		}
	}
}

func TestADoubleSidedSheetIsAFloorHoweverItIsWound(t *testing.T) {
	for doubleSided, want := range map[bool]float64{true: 100 + 36, false: 100} {
		// The underside of the tall block is no floor either way.
		level := blocks.Box(0, 0, -9, 10, 10, 0)
		surface := &level.Mesh.Surfaces[0]
		surface.Material = &geom.Material{DoubleSided: doubleSided}
		first := uint32(len(surface.Positions))
		surface.Positions = append(surface.Positions, [][3]float32{{20, 0, 30}, {20, 6, 30}, {26, 6, 30}, {26, 0, 30}}...)
		surface.Indices = append(surface.Indices, first, first+1, first+2, first, first+2, first+3)
		if area := graphOf(t, walk.Site{World: blocks.World(level)}).Area(); math.Abs(area-want) > 1 {
			t.Errorf("double-sided: %v; %v m² are walkable, want %v", doubleSided, area, want)
		}
	}
}

func TestTheBestStartIsNotTheRoof(t *testing.T) {
	ground, tower, terrace := blocks.Box(2, 2, -1, 28, 28, 0), blocks.Box(5, 5, 0, 25, 25, 30), blocks.Box(25, 5, 14, 33, 25, 15)
	if at, _ := graphOf(t, walk.Site{World: blocks.World(ground, tower, terrace)}).BestStart(); at.Z != 0 {
		t.Errorf("the best start is %v", at)
	}
}

func TestReachByJumpsDropsAndLinks(t *testing.T) {
	pad := func(x, y, z float64) geom.Placement { return blocks.Box(x-2, y-2, z-0.2, x+2, y+2, z) }
	start, tower := geom.Vec3{Z: 20}, geom.Vec3{X: -30, Z: 60}
	world := blocks.World(pad(0, 0, 20), pad(8, 0, 20), pad(0, 12, 20), pad(0, -5, 21), pad(-5, 0, 22), pad(16, 0, 0), pad(-30, 0, 60),
		blocks.Box(3, -8.4, 20, 3.8, -7.6, 21))
	graph := graphOf(t, walk.Site{World: world, Links: []walk.Link{{From: start, To: tower}, {From: start, To: geom.Vec3{X: 99}}}})
	for name, c := range map[string]struct {
		from, to geom.Vec3
		by       walk.Move // Walk is not at all.
	}{
		"a gap of 4 m": {start, geom.Vec3{X: 8, Z: 20}, walk.Jump}, "a gap of 8 m": {start, geom.Vec3{Y: 12, Z: 20}, walk.Walk},
		"1 m up": {start, geom.Vec3{Y: -5, Z: 21}, walk.Jump}, "a stepping stone": {start, geom.Vec3{X: 3.4, Y: -8, Z: 21}, walk.Jump},
		"2 m up": {geom.Vec3{X: 16}, geom.Vec3{X: -5, Z: 22}, walk.Walk}, "far down": {geom.Vec3{X: 8, Z: 20}, geom.Vec3{X: 16}, walk.Drop},
		"a ladder": {start, tower, walk.Ride}, "back down it": {tower, start, walk.Walk},
	} {
		legs, found := graph.Route(c.from, c.to)
		if found != (c.by != walk.Walk) || found && (!takes(legs, c.by) && c.by != walk.Drop || legs[len(legs)-1].End.Sub(c.to).Length() > 0.5) {
			t.Errorf("%s: found %v, by %v", name, found, legs)
		}
	}
	if len(graph.Stray) != 1 || graph.Stray[0].FromStrays || !graph.Stray[0].ToStrays {
		t.Errorf("the links that are on no floor are %v", graph.Stray)
	}
}

func TestAreasIslandsAndABetterStart(t *testing.T) {
	// The ground under the block is no floor, though there is room for a body inside it.
	graph := graphOf(t, walk.Site{World: blocks.World(blocks.Box(0, 0, -1, 40, 40, 0), blocks.Box(10, 10, 0, 20, 20, 5), blocks.Box(60, 0, -9, 64, 4, -8))})
	if area := graph.Area(); area < 1570 || area > 1616 {
		t.Errorf("%v m² are walkable, want 1,616 less a rim round the block", area)
	}
	reach := graph.ReachFrom(geom.Vec3{X: 62, Y: 2, Z: 30})
	if islands := reach.Islands(); math.Abs(reach.Area-16) > 0.5 || len(islands) != 2 || math.Abs(islands[1].Area-100) > 1 || islands[1].At.Z != 5 {
		t.Errorf("%v m² are reachable, and the islands are %v", reach.Area, islands)
	}
	if at, area := graph.BestStart(); at.Z != 0 || area < 1450 {
		t.Errorf("the best start is %v, for %v m²", at, area)
	}
}

func TestTheLongestFallsAreKeptWhereLedgesAreSampled(t *testing.T) {
	solids := []geom.Placement{blocks.Box(-10, -10, -1, 300, 300, 0), blocks.Box(100.2, -6, 39, 104.2, -2, 40)}
	for i := range 400 {
		x, y := float64(i%20*14), float64(i/20*14)
		solids = append(solids, blocks.Box(x, y, 0, x+4, y+4, 1))
	}
	graph, high := graphOf(t, walk.Site{World: blocks.World(solids...)}), 0
	for _, p := range graph.Places {
		if p.Ledge > 0 && p.Feet.Z > 39 {
			high++
		}
	}
	if graph.AllLedges < 3*graph.Ledges/2 || high < 16 {
		t.Errorf("%d of %d ledge points are kept, and %d of the 16 m of high ones", graph.Ledges, graph.AllLedges, high)
	}
}

// town has a hut with steps on every 100 m² of its ground.
func town(side int) walk.Site {
	solids := []geom.Placement{blocks.Box(0, 0, -1, float64(10*side), float64(10*side), 0)}
	for i := range side * side {
		x, y := float64(i%side*10), float64(i/side*10)
		solids = append(solids, blocks.Box(x+3, y+3, 0, x+7, y+7, 2), blocks.Box(x+2, y+3, 0, x+3, y+5, 1))
	}
	return walk.Site{World: blocks.World(solids...), MaxPlaces: 10_000_000}
}

func TestAFullGraphIsCoarserAndAVastLevelIsRefused(t *testing.T) {
	site := town(6)
	fine := graphOf(t, site)
	site.MaxPlaces = len(fine.Places) / 2
	if coarse := graphOf(t, site); fine.Coarse || !coarse.Coarse || len(coarse.Places) > site.MaxPlaces {
		t.Errorf("%d places of %v m, and within %d, %d of %v m", len(fine.Places), fine.Grain, site.MaxPlaces, len(coarse.Places), coarse.Grain)
	}
	site = walk.Site{World: blocks.World(blocks.Box(-9e4, -9e4, -1, 9e4, 9e4, 0))}
	if err := site.Check(); err == nil || !strings.Contains(err.Error(), "soak.volume") {
		t.Errorf("a floor of 180 km gives %v", err)
	}
	site.Volume = new(geom.Box{}.Grow(10))
	if area := graphOf(t, site).Area(); math.Abs(area-400) > 10 {
		t.Errorf("%v m² of it are in a volume of 20 m", area)
	}
}

func TestAFullGraphNamesASizeThatWouldDo(t *testing.T) {
	site := town(5)
	site.MaxPlaces = 300
	coarse := graphOf(t, site)
	site.MaxPlaces = coarse.PlacesNeeded
	fine := graphOf(t, site)
	if coarse.Grain < 4*fine.Grain || fine.Coarse || site.MaxPlaces > 2*len(fine.Places)+10_000 {
		t.Errorf("at %v m it asks for %d places, and then has %d of %v m", coarse.Grain, site.MaxPlaces, len(fine.Places), fine.Grain)
	}
}

// With few workers the survey follows each patch down at once, and gives that up if there are many storeys.
func TestTheSurveyFindsTheSamePlacesHoweverFarItLooksAhead(t *testing.T) {
	for _, storeys := range []int{1, 12} {
		var posts []geom.Placement
		for i := range 16 * storeys {
			x, z := float64(i%16*64+20), float64(i/16*30)
			posts = append(posts, blocks.Box(x, 20, z-1, x+9, 21, z))
		}
		site := walk.Site{World: blocks.World(posts...), MaxPlaces: 800}
		scaleByScale, err := walk.New(t.Context(), site, 64)
		if err != nil {
			t.Fatal(err)
		}
		if got := graphOf(t, site); len(got.Places) == 0 || !slices.Equal(got.Places, scaleByScale.Places) {
			t.Errorf("%d storeys have %d places, and %d scale by scale", storeys, len(got.Places), len(scaleByScale.Places))
		}
	}
}

func TestAPointJustUnderAFloorIsReachedFromIt(t *testing.T) {
	graph := graphOf(t, walk.Site{World: blocks.World(blocks.Box(-4, -4, -3, 4, 4, 0))})
	for depth, want := range map[float64]bool{0: true, 0.2: true, 0.45: true, 0.5: true, 0.7: false} {
		at := geom.Vec3{Z: -depth}
		if got := len(graph.StandsAt(geom.Box{Min: at, Max: at}, -2)) > 0; got != want {
			t.Errorf("%v m under: reached is %v", depth, got)
		}
	}
}

// BenchmarkGraph has ten times the floor at each step.
func BenchmarkGraph(b *testing.B) {
	for _, side := range []int{6, 19, 60} {
		site := town(side)
		b.Run(fmt.Sprint(100*side*side, "m2"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				b.ReportMetric(float64(len(graphOf(b, site).Places)), "places")
			}
		})
	}
}

func TestAJumpDownAHillIsAFlight(t *testing.T) {
	sin, cos := geom.SinCos(geom.Radians(20))
	hill := blocks.Box(0, -30, -1, 40, 30, 0)
	hill.Transform = geom.Compose(geom.Vec3{}, geom.Quat{Y: sin, W: cos}, geom.Vec3{X: 1, Y: 1, Z: 1})
	if !slices.ContainsFunc(graphOf(t, walk.Site{World: blocks.World(hill)}).Flights, func(f walk.Flight) bool {
		return f.Lands && f.From.Z-f.To.Z > 6 && math.Abs(f.From.Y) < 20 && f.From.X > 3
	}) {
		t.Error("no flight falls 6 m from the middle of a slope of 40°")
	}
}
