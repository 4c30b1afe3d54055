package bot

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/glob"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/worldgen"
)

// shares is how many bots, with seeds in a row, divide a level between them.
const shares = 8

// NavMap is what all the bots of a level know of it.
// It does not depend on cells or streaming, and is safe for concurrent use.
type NavMap struct {
	*walk.Graph
	// Reach is from the world's start.
	Reach *walk.Reach
	// sector says of each place whose share it is, plus shares if it is out of reach. Sectors lists the places of each.
	sector   []uint8
	sectors  [2 * shares][]int32
	byHeight []int32  // The places of Rounds, from the lowest up.
	area     geom.Box // Of the terrain that is in play.
	whole    *completion
}

// completion is made when it is first needed, and again if that was interrupted.
type completion struct {
	sync.Mutex
	start geom.Vec3
	made  *NavMap
}

// SiteOf returns what a world's walk graph is made from.
func SiteOf(world *worldgen.World) walk.Site {
	bounds := &world.Config.Soak
	site := walk.Site{World: world.World, Volume: bounds.Volume, MaxPlaces: bounds.MaxPlaces}
	if len(bounds.Ignore) > 0 {
		site.Ignored = func(actor int32) bool { return glob.MatchID(bounds.Ignore, world.Level.Actors[actor].Name) }
	}
	for _, link := range bounds.Links {
		site.Links = append(site.Links, walk.Link{From: link.From, To: link.To, Speed: link.Speed, Launch: link.Launch})
		if link.BothWays {
			site.Links = append(site.Links, walk.Link{From: link.To, To: link.From, Speed: link.Speed, Launch: link.Launch})
		}
	}
	for _, goal := range bounds.Goals {
		if goal.At != nil {
			site.Visits = append(site.Visits, *goal.At)
		}
	}
	return site
}

// NewNavMap makes a world's walk graph, and cuts its floor into shares of equal area.
func NewNavMap(ctx context.Context, world *worldgen.World, workers int) (*NavMap, error) {
	site := SiteOf(world)
	graph, err := walk.Sparse(ctx, site, workers)
	if err != nil {
		return nil, err
	}
	m := &NavMap{
		Graph:  graph,
		Reach:  graph.ReachFrom(world.Start),
		sector: make([]uint8, len(graph.Places)),
		area:   site.Surroundings(),
		whole:  &completion{start: world.Start},
	}
	whole := [2]float64{m.Reach.Area, graph.Area() - m.Reach.Area}
	sofar := [2]float64{}
	for _, i := range graph.FloorPlaces() {
		p := &graph.Places[i]
		far := 1
		if m.Reach.Has(p) {
			far = 0
		}
		sector := far*shares + min(int(geom.FloorToInt(shares*sofar[far]/max(whole[far], 1e-9))), shares-1)
		m.sector[i] = uint8(sector)
		m.sectors[sector] = append(m.sectors[sector], i)
		sofar[far] += float64(p.Area)
	}
	m.byHeight = slices.SortedStableFunc(slices.Values(graph.FloorPlaces()), func(i, j int32) int {
		return cmp.Compare(m.heightOf(i), m.heightOf(j))
	})
	return m, nil
}

// Completed returns the same map with every flight, which that of a crowded level lacks.
func (m *NavMap) Completed(ctx context.Context, workers int) (*NavMap, error) {
	if !m.Partial {
		return m, nil
	}
	m.whole.Lock()
	defer m.whole.Unlock()
	if m.whole.made != nil {
		return m.whole.made, nil
	}
	graph, err := m.Graph.Completed(ctx, workers)
	if err != nil {
		return nil, err
	}
	whole := *m
	whole.Graph = graph
	whole.Reach = graph.ReachFrom(m.whole.start)
	m.whole.made = &whole
	return &whole, nil
}

func (m *NavMap) heightOf(place int32) float64 { return m.Places[place].Feet.Z }

// atHeight returns the first place that is at least a share of the way from the lowest to the highest.
func (m *NavMap) atHeight(share float64) int32 {
	low, high := m.heightOf(m.byHeight[0]), m.heightOf(m.byHeight[len(m.byHeight)-1])
	at, _ := slices.BinarySearchFunc(m.byHeight, low+float64(share*(high-low)), func(i int32, z float64) int {
		return cmp.Compare(m.heightOf(i), z)
	})
	return m.byHeight[min(at, len(m.byHeight)-1)]
}
