level:
  spiral: {height: 80, actors: 60}
partition: {cell_height: 8}
terrain: {flat: 0}
meshes:
  pine: {box: [2, 2, 6], shape: conifer}
layers:
  - {name: trees, meshes: [{mesh: pine, range: [0, 1]}], tile_size: 6, radius: 4, stretch: [0.8, 1.2], regions: [forest]}
