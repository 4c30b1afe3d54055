# A wooded valley with a road, a village and a ruin. It needs no other file:
#   staffa scatter examples/valley/valley.yaml --area 0,0,600,380 --preview valley.png
seed: 7
terrain:
  noise: {seed: 5, frequency: 0.004, octaves: 4, amplitude: 60}
biome: {frequency: 0.005, octaves: 3, equalize: true}

rooms: {generate: {count: 6, area: [312, 8, 402, 72]}}
bans:
  - {name: road, path: [[0, 90], [150, 130], [290, 215], [430, 250], [600, 330]], width: 9}
  - {name: camp, center: [120, 280], radius: 26}

meshes:
  pine:    {box: [3.5, 3.5, 11], sink_percent: 5}
  oak:     {box: [5.5, 5.5, 8], sink_percent: 5}
  bush:    {box: [1.8, 1.8, 1.2]}
  rock:    {box: [2.2, 1.8, 1.3], sink_percent: 25}
  cottage: {box: [9, 6, 4], ground: four_point, sink_percent: 5}

layers:
  - name: forest
    meshes: [{mesh: pine, range: [0, 0.55]}, {mesh: oak, range: [0.55, 0.8]}]
    biome: [0, 0.45]
    tile_size: 2.6
    rotate: true
    scale: [0.7, 1.3]
    jitter: [0, 0.6]
    slope: [0, 25]
    cull: [150, 180]
    ghosts: true
  - name: meadow
    meshes: [{mesh: bush, range: [0, 0.35]}]
    biome: [0.45, 0.62]
    tile_size: 2
    scale: [0.6, 1.4]
    jitter: [0, 0.8]
  - name: scree
    meshes: [{mesh: rock, range: [0, 0.55]}]
    tile_size: 1.8
    rotate: true
    scale: [0.5, 1.5]
    jitter: [0, 0.8]
    slope: [26, 90]
    align_to_slope: true
  - name: village
    meshes: [{mesh: cottage, range: [0, 0.75]}]
    biome: [0.8, 1]
    tile_size: 9
    rotate: true
    jitter: [0, 0.2]
    slope: [0, 12]
