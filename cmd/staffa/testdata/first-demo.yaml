# The first release's demo, on which the hashes are pinned. It never changes.

# The generator tags its own coins (pickup) and checkpoints (progress), in the
# regions lower, middle and upper.
level:
  spiral: {height: 240, actors: 3000}
partition:
  cell_height: 10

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
  cottage: {box: [6.5, 5, 4.6], shape: house, ground: four_point, sink_percent: 5}
  barn:    {box: [9, 6, 6], shape: house, ground: eight_point, sink_percent: 5}
  boulder: {box: [2, 1.6, 1.3], shape: rock, ground: four_point, sink_percent: 25}
  stone:   {box: [0.9, 0.7, 0.5], shape: rock, sink_percent: 20}

# With equalize, each layer gets the share of the ground that its biome band is wide.
layers:
  - name: trees
    meshes: [{mesh: pine, range: [0, 0.45]}, {mesh: oak, range: [0.45, 0.65]}]
    biome: [0, 0.55]
    tile_size: 3
    radius: 40
    rotate: true
    scale: [0.7, 1.3]
    jitter: [0, 0.6]
    cull: [150, 180]
    ghosts: true
    regions: [forest]
  - name: houses
    meshes: [{mesh: cottage, range: [0, 0.55]}, {mesh: barn, range: [0.55, 0.7]}]
    biome: [0.58, 0.8]
    pattern: square
    tile_size: 12
    radius: 15
    rotate: true
    scale: [0.9, 1.1]
    slope: [0, 10]
    cull: [150, 180]
    regions: [village]
  - name: rocks
    meshes: [{mesh: boulder, range: [0, 0.2]}, {mesh: stone, range: [0.2, 0.55]}]
    biome: [0.8, 1]
    tile_size: 2.5
    radius: 40
    rotate: true
    scale: [0.6, 1.6]
    jitter: [0.1, 0.7]
    align_to_slope: true
    cull: [120, 150]
    regions: [quarry]

bans:
  - {name: tower, center: [0, 0], radius: 30}
