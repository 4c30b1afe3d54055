package actors

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
)

// switches are the containers and data layers that take actors out of the world at run time.
type switches struct {
	containers []components.ContainerState // Parallel to Level.Containers.
	layersOff  map[string]bool

	// A switch costs only the records that it covers.
	byLayer     namedSets
	byContainer [][]int32 // With those of the containers inside it. The main world's is left empty.

	containerByName map[string]int32
	containerByUUID map[string]int32 // In lower case.
	containerLayers map[string]bool  // Data layers that containers name, even empty ones.
}

func newSwitches(level *components.Level) switches {
	count := len(level.Containers)
	s := switches{
		containers:      slices.Repeat([]components.ContainerState{components.ContainerLoaded}, count),
		layersOff:       map[string]bool{},
		byLayer:         namedSets{},
		byContainer:     make([][]int32, count),
		containerByName: map[string]int32{},
		containerByUUID: map[string]int32{},
		containerLayers: map[string]bool{},
	}
	for i, container := range level.Containers {
		s.containerByName[container.Name] = int32(i)
		s.containerByUUID[strings.ToLower(container.UUID)] = int32(i)
		for _, layer := range container.DataLayers {
			s.containerLayers[layer] = true
		}
	}
	for i := range int32(len(level.Actors)) {
		actor := &level.Actors[i]
		s.byLayer.addLast(actor.Traits.DataLayers, i)
		for c := actor.Container; c > 0; c = level.Containers[c].Parent {
			s.byContainer[c] = append(s.byContainer[c], i)
		}
	}
	return s
}

// containerState is the worst of a container's own and its ancestors'.
func (r *Records) containerState(container int32) components.ContainerState {
	state := components.ContainerLoaded
	for ; container > 0; container = r.level.Containers[container].Parent {
		own := r.containers[container]
		if own != components.ContainerLoaded && state != components.ContainerDropped {
			state = own
		}
	}
	return state
}

// enabled reports whether an actor's container is loaded and all its data layers are on.
func (r *Records) enabled(i int32) bool {
	info := r.info(i)
	for _, layer := range info.Traits.DataLayers {
		if r.layersOff[layer] {
			return false
		}
	}
	return info.Container == 0 || r.containerState(info.Container) == components.ContainerLoaded
}

func (r *Records) inDroppedContainer(i int32) bool {
	return r.containerState(r.info(i).Container) == components.ContainerDropped
}

func (s *switches) findContainer(name string) (int32, error) {
	name = text.Compose(name)
	if i, ok := s.containerByName[name]; ok {
		return i, nil
	}
	if i, ok := s.containerByUUID[strings.ToLower(name)]; ok {
		return i, nil
	}
	known := slices.Sorted(maps.Keys(s.containerByName))
	return 0, fmt.Errorf("there is no container %q%s", name, suggest(name, known))
}

// dataLayers lists every data layer that anything names.
func (s *switches) dataLayers() []string {
	known := maps.Clone(s.layersOff)
	maps.Copy(known, s.containerLayers)
	for layer := range s.byLayer {
		known[layer] = true
	}
	return slices.Sorted(maps.Keys(known))
}

func validContainerState(state components.ContainerState) bool {
	return state == components.ContainerLoaded || state == components.ContainerUnloaded || state == components.ContainerDropped
}

func (g *Group) setDataLayer(c components.SetDataLayer) error {
	r := g.records
	layer := text.Compose(c.Layer)
	if r.byLayer[layer] == nil && !r.layersOff[layer] && !r.containerLayers[layer] {
		return fmt.Errorf("there is no data layer %q%s", layer, suggest(layer, r.dataLayers()))
	}
	if c.On {
		delete(r.layersOff, layer)
	} else {
		r.layersOff[layer] = true
	}
	g.switched(r.byLayer[layer].list(r.placedFirst))
	return nil
}

func (g *Group) setContainer(c components.SetContainer) error {
	i, err := g.records.findContainer(c.Container)
	switch {
	case err != nil:
		return err
	case i == 0:
		return fmt.Errorf("the main world cannot be %s; name a level instance", c.State)
	case !validContainerState(c.State):
		return fmt.Errorf("a container cannot be %q; make it loaded, unloaded or dropped", c.State)
	case c.State != components.ContainerDropped && g.records.containerState(i) == components.ContainerDropped:
		return fmt.Errorf("container %q was dropped, which is for good; unload one that should come back", c.Container)
	}
	g.records.containers[i] = c.State
	g.switched(g.records.byContainer[i])
	return nil
}

func (g *Group) switched(covered []int32) {
	for _, i := range covered {
		g.residency.sync(i)
	}
	g.records.Version++
}
