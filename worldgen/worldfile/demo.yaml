# The built-in demo: a spiral tower in a wood, with a village and a few rooms.

# The generator tags its own coins (pickup) and checkpoints (progress), in the
# regions lower, middle and upper. Its course adds a bounce pad (class Pad) at
# the foot, and a lift and a sliding platform that lead to the summit.
# The plinth fills the gap between its base and the terrain.
level:
  spiral: {height: 240, actors: 3000, course: true, plinth: true}
partition:
  cell_height: 10

# The soak finds the platforms by itself, but must be told where the pad throws.
soak:
  links:
    - {from: [-14.85, 14.85, 0.2], to: [-10.25, 10.25, 5.7], launch: true}
  goals:
    - {name: summit, match: "Summit*"}

terrain:
  noise: {seed: 2, frequency: 0.008, octaves: 3, amplitude: 6}
biome: {frequency: 0.009, octaves: 3, equalize: true}

rooms:
  - {type: room, tags: [hall], rect: [-24, 36, 0, 54]}
  - {type: corridor, rect: [0, 42, 14, 48]}
  - {type: room, tags: [store], rect: [14, 38, 32, 56]}

meshes:
  pine:    {box: [3.6, 3.2, 8], shape: conifer, sink_percent: 5}
  oak:     {box: [4.6, 4.2, 5.5], shape: tree, sink_percent: 5}
  cottage: {box: [6.5, 5, 4.6], shape: house, ground: four_point, sink_percent: 5, max_drop: 2}
  barn:    {box: [9, 6, 6], shape: house, ground: eight_point, sink_percent: 5, max_drop: 2}
  boulder: {box: [2, 1.6, 1.3], shape: rock, ground: four_point, sink_percent: 25, max_drop: 1}
  stone:   {box: [0.9, 0.7, 0.5], shape: rock, sink_percent: 20, passable: true}
  bush:    {box: [2, 1.7, 1.1], shape: rock, sink_percent: 15, passable: true}

# With equalize, each layer gets the share of the ground that its biome band is wide.
# No layer names another, so any can be removed.
layers:
  - name: trees
    meshes: [{mesh: pine, range: [0, 0.6]}, {mesh: oak, range: [0.6, 0.85]}, {mesh: bush, range: [0.85, 1]}]
    biome: [0, 0.56]
    falloff: {biome: 0.1, ban: 8} # The wood thins out towards its edges.
    clump: {size: 35, strength: 0.3}
    tile_size: 2
    radius: 60
    jitter: [0, 1]
    spacing: 4
    rotate: true
    scale: [0.75, 1.25]
    stretch: [0.85, 1.35]
    lean: 4
    tint: ["#c8dcd2", "#ffffc8"]
    cull: [150, 180]
    solid: true # Of a tree, only the trunk.
    regions: [forest]
  - name: houses
    meshes: [{mesh: cottage, range: [0, 0.55]}, {mesh: barn, range: [0.55, 0.7]}]
    biome: [0.64, 0.77]
    pattern: square
    tile_size: 8
    radius: 22
    jitter: [0, 0.5]
    spacing: 13
    rotate: true
    scale: [0.9, 1.1]
    slope: [0, 10]
    cull: [150, 180]
    solid: true
    regions: [village]
  - name: rocks
    meshes: [{mesh: boulder, range: [0, 0.3]}, {mesh: stone, range: [0.3, 0.9]}]
    biome: [0.82, 1]
    falloff: {biome: 0.08}
    clump: {size: 14, strength: 0.8}
    tile_size: 2
    radius: 50
    jitter: [0, 1]
    rotate: true
    scale: [0.6, 1.6]
    align_to_slope: true
    lean: 12
    tint: ["#d2d2dc", "#fffaf0"]
    cull: [120, 150]
    solid: true
    regions: [quarry]

bans:
  - {name: tower, center: [0, 0], radius: 30}
