# A wooded valley with a road, a village and a ruin. It needs no other file:
#   staffa scatter examples/valley/valley.yaml --area 0,0,600,380 --preview valley.png
#   staffa view examples/valley/valley.yaml
seed: 7
terrain:
  noise: {seed: 5, frequency: 0.004, octaves: 4, amplitude: 60}
biome: {frequency: 0.005, octaves: 3, equalize: true}
pawn: {start: [150, 130, 14.2]}

rooms: {generate: {count: 6, area: [312, 8, 402, 72]}}
bans:
  - {name: road, path: &road [[0, 90], [150, 130], [290, 215], [430, 250], [600, 330]], width: 7}
  - {name: verge, path: *road, width: 7, margin: 3, layers: [forest]} # Trees stand back; bushes grow to the kerb.
  - {name: camp, center: [120, 280], radius: 26}
  - {name: ruin, polygon: [[312, 8], [402, 8], [402, 72], [312, 72]], layers: [forest, village]}

meshes:
  pine:    {box: [3.8, 3.8, 11], shape: conifer, sink_percent: 5}
  oak:     {box: [5.5, 5.5, 8], shape: tree, sink_percent: 5}
  bush:    {box: [1.8, 1.6, 1.1], shape: rock, sink_percent: 15}
  rock:    {box: [2.2, 1.8, 1.3], shape: rock, ground: four_point, sink_percent: 25, max_drop: 1}
  cottage: {box: [9, 6, 5.5], shape: house, ground: four_point, sink_percent: 5, max_drop: 1.5}
  lamp:    {box: [0.25, 0.25, 3.5]}

layers:
  - name: forest
    meshes: [{mesh: pine, range: [0, 0.7]}, {mesh: oak, range: [0.7, 1]}]
    biome: [0, 0.55]
    slope: [0, 28]
    falloff: {biome: 0.15, slope: 6, ban: 8} # No edge is a line.
    clump: {size: 45, strength: 0.35}
    tile_size: 1 # A quarter of the spacing, so that no grid shows.
    radius: 140
    jitter: [0, 1]
    spacing: 4
    avoid: [{layer: scree, distance: 2}, {layer: village, distance: 10}]
    rotate: true
    scale: [0.7, 1.25]
    stretch: [0.85, 1.25]
    lean: 4
    tint: ["#c8dcd2", "#ffffc8"]
    cull: [170, 200]
  - name: meadow
    meshes: [bush]
    biome: [0.35, 0.75]
    falloff: {biome: 0.15}
    density: 0.5
    clump: {size: 16, strength: 1}
    tile_size: 1.8
    radius: 60
    jitter: [0, 1]
    avoid: [{layer: forest, distance: 1.5}, {layer: village, distance: 7}]
    rotate: true
    scale: [0.5, 1.4]
    tint: ["#b4d2b4", "#ffffc8"]
    cull: [120, 150]
  - name: scree
    meshes: [rock]
    slope: [22, 90]
    falloff: {slope: 9}
    tile_size: 1.2
    radius: 100
    jitter: [0, 1]
    spacing: 2.4
    rotate: true
    scale: [0.4, 1.4]
    align: 0.8
    lean: 10
    cull: [150, 180]
  - name: village
    meshes: [cottage]
    near: {ban: road, distance: [8, 40]}
    biome: [0.7, 1]
    slope: [0, 12]
    tile_size: 4
    jitter: [0, 1]
    spacing: 16
    rotate: true
  - name: lamps
    meshes: [lamp]
    near: {ban: road, distance: [0.3, 1.2]}
    tile_size: 2
    radius: 60
    jitter: [0, 1]
    spacing: 18
