package bot

import (
	"slices"
	"strconv"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Names come from small pools, and removals are counted, so that a long run does not grow the world.
const (
	banPool     = 4
	cratePool   = 8
	actorPool   = 48
	maxRemovals = 256
	crateRegion = "soak"
)

// sideActionsFor lists the commands that a bot sends besides moving.
func sideActionsFor(options Options) []action {
	actions := []action{{do: (*Bot).look, weight: 2}}
	if options.Guests > 0 {
		actions = append(actions, action{do: (*Bot).toggleGuests, weight: 2, always: true})
	}
	if !options.MoveOnly {
		actions = append(actions, []action{
			{do: (*Bot).ban, weight: 1}, {do: (*Bot).removeTile, weight: 2}, {do: (*Bot).forceDraw, weight: 1},
			{do: (*Bot).spawn, weight: 2}, {do: (*Bot).destroy, weight: 3}, {do: (*Bot).moveActor, weight: 2},
			{do: (*Bot).setValue, weight: 2}, {do: (*Bot).reset, weight: 3}, {do: (*Bot).checkpoint, weight: 1},
			{do: (*Bot).switchDataLayer, weight: 1}, {do: (*Bot).switchContainer, weight: 1},
		}...)
	}
	if options.Chaos {
		actions = append(actions, chaosActions...)
	}
	return actions
}

// targets is what a bot's side actions may name.
type targets struct {
	actors, regions, dataLayers []string
	containers                  []components.Container // Without the main world, and those dropped.
	removals                    int
}

func (b *Bot) findTargets() *targets {
	s := &targets{containers: slices.Clone(b.world.Level.Containers)}
	inspection := b.kernel.Inspect()
	s.containers = slices.DeleteFunc(s.containers, func(c components.Container) bool { return c.Name == "" })
	for _, region := range inspection.Regions {
		s.regions = append(s.regions, region.Name)
	}
	for _, layer := range inspection.DataLayers {
		s.dataLayers = append(s.dataLayers, layer.Name)
	}
	// A game changes what a reset restores. Only chaos takes the floors away too.
	var managed []string
	actors := b.world.Level.Actors
	for i := range actors {
		if actors[i].Traits.Policy != "" {
			managed = append(managed, actors[i].Name)
		}
	}
	for range min(actorPool, len(managed)) {
		s.actors = append(s.actors, pick(b, managed))
	}
	if b.options.Chaos {
		for range min(actorPool/4, len(actors)) {
			s.actors = append(s.actors, pick(b, actors).Name)
		}
	}
	return s
}

func (b *Bot) doSideAction() {
	w := pick(b, b.walkers)
	pawn, ok := b.kernel.Pawn(w.name)
	if !ok {
		return
	}
	if b.targets == nil {
		b.targets = b.findTargets()
	}
	w.at = pawn.Position
	b.sideActions.perform(b, w)
}

func (b *Bot) poolName(prefix string, size int) string {
	return prefix + strconv.Itoa(1+b.random.Below(size))
}

func (b *Bot) nearby(w *walker) geom.Vec2 {
	return w.at.XY().Add(geom.Vec2{X: b.random.Between(-20, 20), Y: b.random.Between(-20, 20)})
}

func (b *Bot) look(w *walker) {
	b.send(components.SetPitch{Pawn: w.name, Degrees: float64(b.random.Below(161) - 80)})
}

// toggleGuests is done in waves on a server, or a thousand guests would take all day to come.
func (b *Bot) toggleGuests(*walker) {
	const guestsPerWave = 64
	waves := 1 + b.options.Guests/guestsPerWave
	for range waves * waves {
		b.toggleGuest()
	}
}

func (b *Bot) toggleGuest() {
	name := b.poolName(b.walkers[0].name+"_guest_", b.options.Guests)
	i := slices.IndexFunc(b.walkers, func(w *walker) bool { return w.name == name })
	switch {
	case i < 0:
		b.send(components.AddPawn{Pawn: name, At: b.anywhere()})
		b.walkers = append(b.walkers, &walker{name: name})
	case b.chance(0.3):
		b.send(components.RemovePawn{Pawn: name})
		b.walkers = slices.Delete(b.walkers, i, i+1)
	}
}

func (b *Bot) hasLayers() bool { return b.world.Field != nil && len(b.world.Field.Layers) > 0 }

func (b *Bot) ban(w *walker) {
	if !b.hasLayers() {
		return
	}
	name := b.poolName("soak_ban_", banPool)
	if slices.ContainsFunc(b.kernel.Bans(), func(ban hexa.Ban) bool { return ban.Name == name }) && b.chance(0.7) {
		b.send(components.LiftBan{Name: name})
		return
	}
	b.send(components.AddBan{Ban: hexa.Ban{Name: name, Center: b.nearby(w), Radius: b.random.Between(1, 15)}})
}

func (b *Bot) removeTile(w *walker) {
	if !b.hasLayers() || b.targets.removals == maxRemovals {
		return
	}
	b.targets.removals++
	if layer := pick(b, b.world.Field.Layers); b.chance(0.5) {
		b.send(components.RemoveTile{Layer: layer.Name, Tile: layer.Grid().TileAt(b.nearby(w))})
	} else {
		b.send(components.RemoveTilesAt{At: b.nearby(w)})
	}
}

func (b *Bot) forceDraw(*walker) {
	if b.hasLayers() {
		b.send(components.ForceDraw{})
	}
}

func (b *Bot) intact(actor string) bool {
	status, err := b.kernel.Actor(actor)
	return err == nil && status.Presence != components.Destroyed
}

func (b *Bot) someActor() (string, bool) {
	if len(b.targets.actors) == 0 {
		return "", false
	}
	name := pick(b, b.targets.actors)
	return name, b.intact(name)
}

// actorSpot finds a place for an actor. In an empty cell it would take a share
// of the cell budgets, and the level would get the blame.
func (b *Bot) actorSpot(w *walker) (geom.Vec3, bool) {
	at := raised(w.at, b.world.Body.Height/6)
	if b.chance(0.5) {
		at = b.anywhere()
	}
	level := b.world.Level
	_, authored := level.FindCell(level.Grid.CellAt(at))
	return at, authored || len(level.Cells) == 0 || b.options.Chaos
}

func (b *Bot) spawn(w *walker) {
	name := b.poolName("soak_crate_", cratePool)
	known := slices.Contains(b.targets.actors, name)
	at, ok := b.actorSpot(w)
	if !ok || known && b.intact(name) {
		return
	}
	b.send(components.SpawnActor{Actor: name, Class: "crate", At: at, Region: crateRegion})
	if !known {
		b.targets.actors = append(b.targets.actors, name)
	}
	if !slices.Contains(b.targets.regions, crateRegion) {
		b.targets.regions = append(b.targets.regions, crateRegion)
	}
}

func (b *Bot) destroy(*walker) {
	if actor, ok := b.someActor(); ok {
		b.send(components.DestroyActor{Actor: actor})
	}
}

func (b *Bot) moveActor(w *walker) {
	actor, intact := b.someActor()
	if to, ok := b.actorSpot(w); ok && intact {
		b.send(components.MoveActor{Actor: actor, To: to})
	}
}

func (b *Bot) setValue(*walker) {
	if actor, ok := b.someActor(); ok {
		b.send(components.SetValue{Actor: actor, Key: b.poolName("key_", 3), Value: strconv.Itoa(b.random.Below(100))})
	}
}

func (b *Bot) reset(*walker) {
	if len(b.targets.regions) == 0 {
		return
	}
	command := components.ResetRegion{Region: pick(b, b.targets.regions)}
	if len(b.targets.containers) > 0 && b.chance(0.3) {
		command.Container = pick(b, b.targets.containers).Name
	}
	b.send(command)
}

func (b *Bot) checkpoint(*walker) { b.send(components.Checkpoint{}) }

func (b *Bot) switchDataLayer(*walker) {
	if len(b.targets.dataLayers) > 0 {
		b.send(components.SetDataLayer{Layer: pick(b, b.targets.dataLayers), On: b.chance(0.7)})
	}
}

func (b *Bot) switchContainer(*walker) {
	if len(b.targets.containers) == 0 {
		return
	}
	command := components.SetContainer{Container: pick(b, b.targets.containers).Name, State: components.ContainerLoaded}
	if b.chance(0.3) {
		command.State = components.ContainerUnloaded
	}
	b.send(command)
}
