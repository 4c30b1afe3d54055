version: 1
level:
  spiral: {height: 60, actors: 80}
partition: {cell_height: 10}
meshes:
  tuft: {box: [1, 1, 1]}
layers:
  - {name: grass, meshes: [{mesh: tuft}], radius: 20, ghosts: true, regions: [meadow]}
