package systems

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/base/text"
)

// switches are the containers and data layers that take actors out of the world at run time.
type switches struct {
	containers []components.ContainerState // Parallel to Level.Containers.
	layersOff  map[string]bool
	switchable []int32 // The level's actors that are in a container or a data layer.
}

func newSwitches(level *components.Level) switches {
	sw := switches{containers: slices.Repeat([]components.ContainerState{components.ContainerLoaded}, len(level.Containers)), layersOff: map[string]bool{}}
	for i := range level.Actors {
		if actor := &level.Actors[i]; actor.Container != 0 || len(actor.Traits.DataLayers) > 0 {
			sw.switchable = append(sw.switchable, int32(i))
		}
	}
	return sw
}

// containerState is the worst of a container's own and its ancestors'.
func (t *recordTable) containerState(container int32) components.ContainerState {
	state := components.ContainerLoaded
	for ; container > 0; container = t.level.Containers[container].Parent {
		if own := t.containers[container]; own != components.ContainerLoaded && state != components.ContainerDropped {
			state = own
		}
	}
	return state
}

// enabled reports whether an actor's container is loaded and all its data layers are on.
func (t *recordTable) enabled(i int32) bool {
	info := t.info(i)
	for _, layer := range info.Traits.DataLayers {
		if t.layersOff[layer] {
			return false
		}
	}
	return info.Container == 0 || t.containerState(info.Container) == components.ContainerLoaded
}

func (t *recordTable) findContainer(name string) (int32, error) {
	name = text.Compose(name)
	var names []string
	for i, container := range t.level.Containers {
		if name == container.Name || strings.EqualFold(name, container.UUID) {
			return int32(i), nil
		}
		names = append(names, container.Name)
	}
	return 0, fmt.Errorf("there is no container %q%s", name, suggest(name, names))
}

// dataLayers lists every data layer that anything names.
func (t *recordTable) dataLayers() []string {
	known := maps.Clone(t.layersOff)
	for _, i := range slices.Concat(t.switchable, t.spawnedByName) {
		for _, layer := range t.info(i).Traits.DataLayers {
			known[layer] = true
		}
	}
	for _, container := range t.level.Containers {
		for _, layer := range container.DataLayers {
			known[layer] = true
		}
	}
	return slices.Sorted(maps.Keys(known))
}

func (s *Sim) setDataLayer(c components.SetDataLayer) error {
	layer := text.Compose(c.Layer)
	if known := s.actors.dataLayers(); !slices.Contains(known, layer) {
		return fmt.Errorf("there is no data layer %q%s", layer, suggest(layer, known))
	}
	if c.On {
		delete(s.actors.layersOff, layer)
	} else {
		s.actors.layersOff[layer] = true
	}
	s.switched()
	return nil
}

func validContainerState(state components.ContainerState) bool {
	return state == components.ContainerLoaded || state == components.ContainerUnloaded || state == components.ContainerDropped
}

func (s *Sim) setContainer(c components.SetContainer) error {
	i, err := s.actors.findContainer(c.Container)
	switch {
	case err != nil:
		return err
	case i == 0:
		return fmt.Errorf("the main world cannot be %s; name a level instance", c.State)
	case !validContainerState(c.State):
		return fmt.Errorf("a container cannot be %q; make it loaded, unloaded or dropped", c.State)
	case c.State != components.ContainerDropped && s.actors.containerState(i) == components.ContainerDropped:
		return fmt.Errorf("container %q was dropped, which is for good; unload one that should come back", c.Container)
	}
	s.actors.containers[i] = c.State
	s.switched()
	return nil
}

func (s *Sim) switched() {
	for _, i := range s.actors.switchable {
		s.syncActor(i)
	}
	for _, i := range s.actors.spawnedByName {
		s.syncActor(i)
	}
	s.forgetFloors()
}
