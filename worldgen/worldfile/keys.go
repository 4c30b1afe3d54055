package worldfile

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/generate/rooms"
	"github.com/staffa-sim/staffa/worldgen/internal/generate/spiral"
)

// Limits on the lists of a world file. Those on layers, bans and rooms themselves are hexa's.
const (
	maxItems       = 100_000
	maxNames       = 1024
	maxProxyLevels = 8
	maxOctaves     = 16
	far            = components.MaxCoordinate
)

// Two keys steer the reading of a file, and are no part of a Config.
const (
	extendsKey = "extends"
	extendsDoc = "Another world file to start from. Maps merge, and lists are replaced."
	schemaKey  = "$schema"
)

var (
	coordinate = between(-far, far, metres)
	length     = between(0, far, metres)
	point      = numbers("x y", coordinate)
	position   = numbers("x y z", coordinate)
	rectangle  = numbers("x0 y0 x1 y1", coordinate)
	heights    = numbers("low high", coordinate)
	shares     = numbers("low high", of(fraction))
	factors    = numbers("low high", of(unitless)).orOne()
	names      = &list{item: name{}, most: maxNames}
	roomTypes  = words{"room", "corridor", "wall"}
	frequency  = between(1e-9, 1e3, unitless)
	octaves    = between(1, maxOctaves, unitless)
	volume     = &group{keys: []key{
		{"min", position, "The lowest corner."},
		{"max", position, "The highest corner."},
	}}
)

// worldKeys is the one description of a world file. It is set in init, as advice on a misplaced key refers to it.
var worldKeys *group

func init() {
	worldKeys = &group{keys: []key{
		{"version", between(1, version, unitless), "The format of this file."},
		{"seed", of(unitless), "The same seed gives the same world and the same run."},
		{"tick_rate", between(1, 1000, unitless), "Ticks a second."},
		{"level", levelKeys, "The level: a file, a generated spiral, or neither."},
		{"instances", &list{item: instanceKeys, most: maxItems}, "Level instances and sublevels. Their actors are addressed as hut_a/door."},
		{"actors", &list{item: ruleKeys, most: maxItems}, "Rules for actors. Every matching rule applies, later over earlier."},
		{"partition", partitionKeys, "How the level is cut into cells."},
		{"streaming", streamingKeys, "Which cells are wanted, in cells from the pawn's, and how fast."},
		{"disk", diskKeys, "The simulated disk."},
		{"pawn", pawnKeys, "Where the first pawn starts, and how pawns move."},
		{"soak", soakKeys, "Where bots play, and how long a fault may last."},
		{"terrain", terrainKeys, "The ground: one of flat, noise, heightmap and level."},
		{"biome", biomeKeys, "The noise that zones the layers."},
		{"rooms", roomsKeys, "A floor plan for layers to keep to: a list, or generate."},
		{"meshes", &table{meshKeys, hexa.MaxMeshes}, "The props that layers place, by name."},
		{"layers", &list{item: layerKeys, most: hexa.MaxLayers}, "Layers of scatter."},
		{"bans", &list{item: banKeys, most: hexa.MaxBans}, "Areas that hold only ghosts: circles, polygons and paths."},
	}}
}

var levelKeys = &group{exclusive: []string{"file", "spiral"}, shorthand: "file", keys: []key{
	{"file", filePath{}, "A .glb or .gltf, relative to this file."},
	{"spiral", &group{defaults: Spiral{Height: 2000, Actors: 50_000}, keys: []key{
		{"height", between(spiral.MinHeight, spiral.MaxHeight, metres), "Of the tower."},
		{"actors", between(spiral.MinActors, spiral.MaxActors, unitless), "How many it has."},
		{"course", flag{}, "Adds a bounce pad, a lift, a sliding platform and a summit."},
		{"plinth", flag{}, "Adds to the course a stepped plinth for uneven terrain, a jetty and a start."},
	}}, "A generated tower."},
	{"scale", between(1e-6, 1e6, metres), "Metres per unit of the file: 0.01 for centimetres."},
	{"up", words{"y", "z"}, "The file's up axis: y or z."},
	{"collision", firstIsZero{words{string(CollisionAuto), string(CollisionMarked)}}, "With marked, only what the file marks is solid."},
	{"conventions", conventions{}, "Whose names mean something; [] for none."},
}}

var instanceKeys = &group{keys: []key{
	{"name", name{}, "Of the container."},
	{"file", filePath{}, "A level, or a world file for its level and instances."},
	{"at", position, "Where its origin goes."},
	{"yaw", between(-3600, 3600, degrees), "Its turn about Z."},
	{"data_layers", names, "It is present while all of these are on."},
}}

// namesOrNone is for rules, where [] clears what an earlier rule set.
var namesOrNone = &list{item: name{}, most: maxNames, keepEmpty: true}

var actorKeys = &group{keys: []key{
	{"id", name{}, "A stable id in place of the name path."},
	{"class", name{}, "What match_class and a respawn know it by."},
	{"kind", words{"static", "dynamic", "physics", "gameplay", "light", "audio", "nav"}, "Decides whether it streams and enters proxies."},
	{"preset", words{"pickup", "prop", "progress", "permanent", "debris"}, "A policy by its use."},
	{"policy", words{"restore", "checkpoint", "keep", "remove"}, "What a reset does to it."},
	{"priority", between(-1e9, 1e9, unitless), "Higher is reset first."},
	{"regions", namesOrNone, "The resets that reach it."},
	{"solid", flag{}, "Whether it is a floor and a wall."},
	{"visible", flag{}, "Whether it is drawn, and enters proxies."},
	{"exclude", flag{}, "Keeps it persistent."},
	{"stream", flag{}, "Streams it whatever its kind."},
	{"replicated", flag{}, "Keeps it persistent unless stream is true."},
	{"respawnable", flag{}, "Whether a reset may bring it back."},
	{"data_layers", namesOrNone, "It is present while all of these are on."},
	{"depends_on", namesOrNone, "Actors that must be resident while it is."},
	{"play", playModes, "auto loops a clip that ends where it began; or loop; or false."},
}}

var ruleKeys = &group{keys: append([]key{
	{"match", glob{}, "A glob on the name or its path."},
	{"match_class", glob{}, "A glob on the class."},
}, actorKeys.keys...)}

var partitionKeys = &group{keys: []key{
	{"mode", words{"packages", "visibility"}, "packages frees a cell; visibility only hides it."},
	{"cell_height", &number{Measure: metres, low: 0.01, high: far, auto: true}, "auto is max(4, round(level height / 16))."},
	{"cell_width", length, "Above 0 adds XY sub-cells."},
	{"volume", volume, "{min: [x, y, z], max: [x, y, z]}; actors outside stay persistent."},
	{"assign_by", words{"bounds", "origin"}, "What picks an actor's cell: bounds or origin."},
	{"large_actors", words{"split", "persistent", "dominant", "proxy_only", "warn", "exclude"}, "split, persistent, dominant, proxy_only, warn or exclude."},
	{"stream_instances", flag{}, "Whether the actors of instances stream."},
	{"proxy", &group{keys: []key{
		{"method", words{"simplified", "merged"}, "How a proxy is made."},
		{"ratios", &list{item: between(1e-4, 1, fraction), most: maxProxyLevels}, "The share of triangles that each level aims for, finest first."},
		{"pixel_error", between(0, 1000, unitless), "The most that a level may stray, in pixels at 1080p; the ratios give way."},
		{"texture_size", between(0, 8192, unitless), "The longest side of a cell's atlas; 0 is vertex colours."},
	}}, "A far cell's stand-in: simplified or merged."},
	{"files", firstIsZero{words{"both", string(PackedFiles), string(PlainFiles)}}, "What a build writes: packed for Go and JavaScript, plain for engines' importers, or both."},
}}

var bandKeys = &group{keys: []key{
	{"below", of(unitless), "Cells below the pawn's."},
	{"above", of(unitless), "Cells above the pawn's."},
	{"around", of(unitless), "XY sub-cells round the pawn's."},
}}

var streamingKeys = &group{keys: []key{
	{"full", bandKeys, "Resident, visible and solid."},
	{"preload", bandKeys, "Resident but hidden."},
	{"hlod", bandKeys, "The proxy shows."},
	{"unload", bandKeys, "The hard edge: nothing is kept beyond it."},
	{"far", negatedFlag{field: "no_far"}, "Shows the whole level beyond the HLOD band."},
	{"hysteresis_cells", of(unitless), "A cell keeps what it has this much further out."},
	{"hysteresis_distance", of(metres), "How far past a border a pawn goes before its cell changes."},
	{"update_interval", of(seconds), "Seconds between updates."},
	{"max_loads_per_update", of(unitless), "0 is no limit."},
	{"max_unloads_per_update", of(unitless), "0 is no limit."},
	{"max_full_cells", of(unitless), "0 is no limit."},
	{"max_hlod_cells", of(unitless), "0 is no limit."},
	{"max_resident_bytes", of(byteSize), "Such as 2GiB; 0 is no limit."},
	{"prediction_seconds", of(seconds), "Stretches the bands along a pawn's velocity; 0 is off."},
	{"keep_below_on_fall", flag{}, "A fall wants Full down to the unload edge."},
	{"prioritize_above", flag{}, "Cells above load before those below."},
	{"camera_priority", flag{}, "Cells that the camera faces load first."},
	{"camera_cells", of(unitless), "Widens the bands by this many cells above or below, where the camera looks; 0 is off."},
	{"hold_on_teleport", flag{}, "A teleported pawn waits until its Full band is solid and its preload band is loaded."},
	{"hold_for_floor", guardMode{}, "A pawn waits for collision that is late. auto is on in real time, and off under the simulated disk."},
}}

var diskKeys = &group{keys: []key{
	{"latency", of(seconds), "Seconds before a request's first byte."},
	{"bandwidth", of(byteRate), "Shared by all requests."},
	{"jitter", of(fraction), "The share by which latency varies."},
	{"failure_rate", of(fraction), "The share of loads that fail."},
	{"profile", filePath{}, "Measured load times, in place of latency, bandwidth and jitter: a recording, a CSV, or Unreal's LevelStreaming .tsv."},
}}

var topSpeed = &number{Measure: metresPerSecond, low: 0.01, high: 1e4, auto: true}

var pawnKeys = &group{keys: []key{
	{"start", position, "[x, y, z]; null finds one in the level."},
	{"preset", words{"unreal", "unity", "godot"}, "That engine's template character, under any key given here."},
	{"walk_speed", of(metresPerSecond), "Metres a second."},
	{"climb_speed", of(metresPerSecond), "Metres a second."},
	{"gravity", of(unitless), "Metres a second squared."},
	{"terminal_speed", of(metresPerSecond), "Of a fall."},
	{"height", of(metres), "Of the capsule."},
	{"max_slope", of(degrees), "The steepest floor, in degrees."},
	{"radius", of(metres), "Of the capsule."},
	{"step_height", of(metres), "The highest step that it walks up."},
	{"jump_height", of(metres), "0 for a game with no jump."},
	{"air_control", of(fraction), "The share of walk_speed that it can gain in the air."},
	{"air_acceleration", of(unitless), "Metres a second squared of steering in the air, up to walk_speed; 0 leaves it to air_control."},
	{"top_speed", &group{keys: []key{
		{"around", topSpeed, "Sideways."},
		{"up", topSpeed, "Upward."},
		{"down", topSpeed, "Downward."},
	}}, "The fastest that the game moves it, other than by falling. It raises what the proof derives from the pawn, the links and the moving actors."},
}}

var soakKeys = &group{keys: []key{
	{"volume", volume, "{min: [x, y, z], max: [x, y, z]} of the play area."},
	{"ignore", &list{item: glob{}, most: maxNames}, "Globs of actors that bots keep off."},
	{"patience", between(0.001, 3600, seconds), "Seconds before a hole, a hold or a budget is a finding."},
	{"links", &list{most: maxItems, item: &group{exclusive: []string{"speed", "launch"}, keys: []key{
		{"from", position, "A place on a floor."},
		{"to", position, "Where it leads."},
		{"both_ways", flag{}, "It leads back too."},
		{"speed", between(0, 1e4, metresPerSecond), "A straight ride at this speed, as on a zip line."},
		{"launch", flag{}, "The arc that lands there, as from a bounce pad."},
	}}}, "Ladders, zip lines, bounce pads and portals."},
	{"goals", &list{most: maxNames, item: &group{exclusive: []string{"at", "match"}, keys: []key{
		{"name", name{}, "Of the goal, and of its replay."},
		{"at", position, "A place on a floor."},
		{"match", glob{}, "A glob of actors, each of which must be reached."},
	}}}, "Where a player must be able to get to from the start."},
	{"max_places", between(0, 20_000_000, unitless), "The most places in the walk graph; 0 is 150,000."},
}}

var terrainKeys = &group{exclusive: []string{"flat", "noise", "heightmap", "level"}, keys: []key{
	{"flat", coordinate, "Level ground at this height."},
	{"noise", &group{defaults: NoiseTerrain{Seed: 2, Frequency: 0.004, Octaves: 4, Amplitude: 80}, keys: []key{
		{"seed", of(unitless), "Of the terrain alone."},
		{"frequency", frequency, "Of the first octave, per metre."},
		{"octaves", octaves, "Each has twice the frequency and half the weight."},
		{"amplitude", length, "The most that the ground rises or sinks."},
	}}, "Rolling ground."},
	{"heightmap", &group{defaults: Heightmap{}, shorthand: "file", keys: []key{
		{"file", filePath{}, "A picture or a raw grid; north is up."},
		{"origin", point, "Where its south-west pixel is."},
		{"spacing", &number{Measure: metres, low: MinSpacing, high: far, auto: true}, "Between pixels. auto is a georeferenced file's own, or else 1."},
		{"range", heights, "The heights of the format's lowest and highest values."},
		{"size", numbers("w h", between(1, 1<<20, unitless)), "Of a raw file that is not square."},
		{"byte_order", words{"little", "big"}, "Of a raw file."},
		{"format", words{"u16", "s16", "f32"}, "Of a raw file: unsigned, signed or float."},
		{"flip", flag{}, "Its first row is the southernmost."},
		{"engine", words{"unity", "unreal", "godot"}, "Lays it as that engine's terrain lies, with origin as its position there."},
	}}, "Ground from a file."},
	{"level", flag{}, "The level's topmost solid surface."},
}}

var biomeKeys = &group{keys: []key{
	{"seed", of(unitless), "null is the world's."},
	{"frequency", frequency, "Of the first octave, per metre."},
	{"octaves", octaves, "Each has twice the frequency and half the weight."},
	{"equalize", flag{}, "Makes a band's width its share of the ground."},
}}

var roomsKeys = &floorPlan{
	list: &list{most: hexa.MaxRooms, item: &group{defaults: hexa.Room{Type: hexa.TypeRoom, WallThickness: 0.5}, keys: []key{
		{"type", roomTypes, "What it is."},
		{"tags", names, "For layers to pick it by."},
		{"rect", rectangle, "[x0, y0, x1, y1]."},
		{"wall_thickness", length, "Of its walls."},
	}}},
	generated: &group{keys: []key{
		{"generate", &group{defaults: GenerateRooms{Count: 8}, keys: []key{
			{"count", between(0, rooms.MaxCount, unitless), "Of rooms."},
			{"area", rectangle, "[x0, y0, x1, y1] that they fill."},
		}}, "Rooms joined by corridors."},
	}},
}

var meshKeys = &group{defaults: Mesh{Ground: hexa.SinglePoint}, exclusive: []string{"file", "box"}, shorthand: "file", keys: []key{
	{"file", filePath{}, "A .glb or .gltf."},
	{"box", numbers("x y z", between(1e-3, 1e4, metres)), "A box of this size, with its pivot at the centre of its base."},
	{"shape", words{"box", "conifer", "tree", "house", "rock"}, "A simple shape that fills the box."},
	{"ground", words{"single_point", "four_point", "eight_point"}, "Where under it the ground is measured."},
	{"sink_percent", between(-100, 100, percent), "How much of its height is sunk."},
	{"max_drop", length, "The most that its corners may lower it: by default its own height; 0 is no bound."},
	{"scale", between(hexa.MinScale, hexa.MaxScale, unitless), "A factor on the scale of all its instances."},
	{"passable", flag{}, "Pawns pass through it, even in a solid layer."},
	{"resource", name{}, "The prop in the engine's project, such as res://props/pine.glb, which an export refers to."},
}}

var layerKeys = &group{defaults: hexa.NewLayer(""), keys: []key{
	{"name", name{}, "Its draws follow its name."},
	{"meshes", &list{most: hexa.MaxChoices, item: &group{defaults: hexa.MeshChoice{Range: hexa.Range{0, 1}}, shorthand: "mesh", keys: []key{
		{"mesh", name{}, "A name under meshes."},
		{"range", shares, "The draws that place it."},
		{"scale", factors, "[low, high] of a random factor on the layer's scale."},
	}}}, "The first mesh whose range holds a tile's draw is placed."},
	{"enabled", flag{}, "Whether it places anything."},
	{"pattern", words{"hex", "square"}, "hex or square."},
	{"tile_size", of(metres), "From a hexagon's centre to its corner, or a square's side."},
	{"radius", of(unitless), "Tiles kept round each pawn."},
	{"biome", shares, "[low, high); [0, 0] is everywhere."},
	{"rotate", flag{}, "A random yaw."},
	{"scale", factors, "[low, high] of a random scale, or one scale for all."},
	{"jitter", shares, "[low, high] of a random offset, as a share of tile_size."},
	{"align_to_slope", flag{}, "Tilts it with the ground."},
	{"altitude", heights, "[low, high] of the ground."},
	{"slope", numbers("low high", of(degrees)), "[low, high] of the ground, in degrees."},
	{"room", &group{keys: []key{
		{"types", &list{item: roomTypes, most: maxNames}, "The parts of the floor plan."},
		{"tags", names, "Of the rooms."},
		{"wall_distance", numbers("low high", length), "[low, high] from the nearest wall."},
	}}, "Keeps it to parts of the floor plan."},
	{"cull", numbers("start end", length), "[start, end] of the fade."},
	{"ghosts", flag{}, "Shows ghosts inside bans."},
	{"cast_shadow", flag{}, "For the renderer."},
	{"solid", autoFlag{}, "Whether its props stop pawns. auto is those whose files mark colliders."},
	{"regions", names, "The resets that bring back its removed tiles."},
	{"align", of(fraction), "The share of the way to the slope that it tilts, in place of align_to_slope."},
	{"lean", of(degrees), "The most degrees of random tilt."},
	{"stretch", factors, "[low, high] of a random factor on height alone."},
	{"tint", tint{}, `Two colours to draw between, each "#rrggbb" or a linear [r, g, b].`},
	{"density", of(fraction), "The share of tiles kept."},
	{"mask", &group{shorthand: "file", keys: []key{
		{"file", filePath{}, "A PNG, TIFF or OpenEXR picture; north is up."},
		{"origin", point, "As a heightmap's; by default the terrain's."},
		{"spacing", between(1e-4, far, metres), "Between pixels; by default it covers the terrain's heightmap."},
		{"channel", words{"r", "g", "b", "a"}, "The one that is read."},
		{"invert", flag{}, "Black keeps tiles, and white does not."},
		{"flip", flag{}, "Its first row is the southernmost; by default as the terrain's heightmap."},
	}}, "A picture that multiplies the density."},
	{"clump", &group{defaults: hexa.Clump{Size: 30, Strength: 0.8}, keys: []key{
		{"size", of(metres), "About how wide a patch is."},
		{"strength", of(fraction), "The share of the tiles between patches that it takes away."},
	}}, "Gathers it into patches."},
	{"falloff", &group{keys: []key{
		{"biome", of(fraction), "Inside the ends of biome."},
		{"altitude", of(metres), "Inside the ends of altitude."},
		{"slope", of(degrees), "Inside the ends of slope."},
		{"ban", of(metres), "Outside each ban."},
	}}, "How far inside each bound the density fades."},
	{"spacing", of(metres), "The least distance between two of its pivots."},
	{"avoid", &list{most: hexa.MaxLayers, item: &group{keys: []key{
		{"layer", name{}, "Another layer."},
		{"distance", of(metres), "The least from any of its pivots."},
	}}}, "Keeps it away from other layers."},
	{"near", &group{exclusive: []string{"layer", "ban"}, keys: []key{
		{"layer", name{}, "Another layer."},
		{"ban", name{}, "A ban, in place of a layer."},
		{"distance", numbers("low high", length), "[low, high] from the nearest pivot, or from the ban's edge."},
	}}, "Keeps it close to another layer, or to a ban."},
	{"surface", words{"terrain", "floors"}, "terrain, or floors for every floor of the level."},
	{"actors", &list{item: glob{}, most: maxNames}, `Globs: only the floors of these, and none of those that follow a "!".`},
	{"headroom", of(metres), "The least free height over its pivot, up to the level."},
}}

var banKeys = &group{keys: []key{
	{"name", name{}, "What hex.Unban knows it by."},
	{"center", point, "Of a circle."},
	{"radius", length, "Of a circle."},
	{"polygon", &list{item: point, most: hexa.MaxBanPoints}, "[[x, y], ...] of its corners."},
	{"path", &list{item: point, most: hexa.MaxBanPoints}, "[[x, y], ...] of its middle."},
	{"width", length, "Of a path."},
	{"layers", &list{item: name{}, most: hexa.MaxLayers}, "Those that it bans; none is all."},
	{"margin", length, "How far it reaches past its shape."},
}}

// examples stand in for empty sections in a commented file. Together they make a world.
var examples = map[string]string{
	"instances": "  - {name: hut_a, file: hut.glb, at: [0, 0, 30], yaw: 0, data_layers: []}\n",
	"actors": "  - {match: \"Coin*\", kind: gameplay, preset: pickup, regions: [lower]}\n" +
		"  - {match: \"Sky*\", solid: false, exclude: true}\n",
	"terrain": "  noise: {seed: 2, frequency: 0.004, octaves: 4, amplitude: 80}\n",
	"rooms":   "  - {type: room, tags: [hall], rect: [0, 0, 20, 10], wall_thickness: 0.5}\n",
	"meshes":  "  rock: {box: [2, 2, 1], ground: four_point, sink_percent: 10, max_drop: 1}\n",
	"layers": "  - name: rocks\n    meshes: [{mesh: rock, range: [0, 0.2]}]\n    tile_size: 1.5\n    radius: 40\n" +
		"    biome: [0.3, 0.6]\n    rotate: true\n    scale: [0.8, 1.2]\n",
	"bans": "  - {name: camp, center: [0, 0], radius: 5}\n",
}
