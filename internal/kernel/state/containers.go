package state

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
	byLayer     groups
	byContainer [][]int32 // With those of the containers inside it. The main world's is left empty.

	containerByName, containerByUUID map[string]int32 // UUIDs are in lower case.
	containerLayers                  map[string]bool  // Data layers that containers name, even empty ones.
}

func newSwitches(level *components.Level) switches {
	count := len(level.Containers)
	sw := switches{
		containers: slices.Repeat([]components.ContainerState{components.ContainerLoaded}, count), layersOff: map[string]bool{},
		byLayer: groups{}, byContainer: make([][]int32, count),
		containerByName: map[string]int32{}, containerByUUID: map[string]int32{}, containerLayers: map[string]bool{},
	}
	for i, container := range level.Containers {
		sw.containerByName[container.Name], sw.containerByUUID[strings.ToLower(container.UUID)] = int32(i), int32(i)
		for _, layer := range container.DataLayers {
			sw.containerLayers[layer] = true
		}
	}
	for i := range level.Actors {
		actor := &level.Actors[i]
		sw.byLayer.seed(actor.Traits.DataLayers, int32(i))
		for c := actor.Container; c > 0; c = level.Containers[c].Parent {
			sw.byContainer[c] = append(sw.byContainer[c], int32(i))
		}
	}
	return sw
}

// containerState is the worst of a container's own and its ancestors'.
func (t *Records) containerState(container int32) components.ContainerState {
	state := components.ContainerLoaded
	for ; container > 0; container = t.level.Containers[container].Parent {
		if own := t.containers[container]; own != components.ContainerLoaded && state != components.ContainerDropped {
			state = own
		}
	}
	return state
}

// enabled reports whether an actor's container is loaded and all its data layers are on.
func (t *Records) enabled(i int32) bool {
	info := t.info(i)
	for _, layer := range info.Traits.DataLayers {
		if t.layersOff[layer] {
			return false
		}
	}
	return info.Container == 0 || t.containerState(info.Container) == components.ContainerLoaded
}

func (t *Records) findContainer(name string) (int32, error) {
	name = text.Compose(name)
	if i, ok := t.containerByName[name]; ok {
		return i, nil
	}
	if i, ok := t.containerByUUID[strings.ToLower(name)]; ok {
		return i, nil
	}
	return 0, fmt.Errorf("there is no container %q%s", name, suggest(name, slices.Sorted(maps.Keys(t.containerByName))))
}

// findScope takes a container, or an actor that stands for its own.
func (t *Records) findScope(name string) (int32, error) {
	container, noContainer := t.findContainer(name)
	if noContainer == nil {
		return container, nil
	}
	actor, noActor := t.find(name)
	if noActor != nil {
		return 0, fmt.Errorf("%w, and %w", noContainer, noActor)
	}
	return t.info(actor).Container, nil
}

// dataLayers lists every data layer that anything names.
func (t *Records) dataLayers() []string {
	known := maps.Clone(t.layersOff)
	maps.Copy(known, t.containerLayers)
	for layer := range t.byLayer {
		known[layer] = true
	}
	return slices.Sorted(maps.Keys(known))
}

func (a *Actors) setDataLayer(c components.SetDataLayer) error {
	t, layer := a.records, text.Compose(c.Layer)
	if t.byLayer[layer] == nil && !t.layersOff[layer] && !t.containerLayers[layer] {
		return fmt.Errorf("there is no data layer %q%s", layer, suggest(layer, t.dataLayers()))
	}
	if c.On {
		delete(t.layersOff, layer)
	} else {
		t.layersOff[layer] = true
	}
	a.switched(t.byLayer[layer].list(t.recordOrder))
	return nil
}

func validContainerState(state components.ContainerState) bool {
	return state == components.ContainerLoaded || state == components.ContainerUnloaded || state == components.ContainerDropped
}

func (a *Actors) setContainer(c components.SetContainer) error {
	i, err := a.records.findContainer(c.Container)
	switch {
	case err != nil:
		return err
	case i == 0:
		return fmt.Errorf("the main world cannot be %s; name a level instance", c.State)
	case !validContainerState(c.State):
		return fmt.Errorf("a container cannot be %q; make it loaded, unloaded or dropped", c.State)
	case c.State != components.ContainerDropped && a.records.containerState(i) == components.ContainerDropped:
		return fmt.Errorf("container %q was dropped, which is for good; unload one that should come back", c.Container)
	}
	a.records.containers[i] = c.State
	a.switched(a.records.byContainer[i])
	return nil
}

func (a *Actors) switched(records []int32) {
	for _, i := range records {
		a.sync(i)
	}
	a.records.Edition++
}
