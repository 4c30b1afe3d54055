# A tower with growth, rubble and torches on every floor. They come and go with their cells:
#   staffa view examples/valley/tower.yaml
level: {spiral: {height: 100, actors: 1200}}
partition: {cell_height: 10}
meshes:
  grass: {box: [1, 0.8, 0.25], shape: rock, sink_percent: 25}
  stone: {box: [0.6, 0.5, 0.35], shape: rock, ground: four_point, sink_percent: 15}
  torch: {box: [0.15, 0.15, 1.6]}
layers:
  - {name: torches, surface: floors, meshes: [torch], tile_size: 1.5, jitter: [0, 1], spacing: 7, headroom: 2.5}
  - {name: rubble, surface: floors, meshes: [stone], tile_size: 1, radius: 40, jitter: [0, 1], density: 0.12, rotate: true, scale: [0.6, 1.5], lean: 15}
  - name: moss
    surface: floors
    meshes: [grass]
    tile_size: 0.6
    radius: 60
    jitter: [0, 1]
    density: 0.7
    clump: {size: 6, strength: 1}
    avoid: [{layer: torches, distance: 1}]
    rotate: true
    scale: [0.5, 1.3]
    align: 1
    cast_shadow: false
