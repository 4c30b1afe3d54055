# A small world with some of everything that a host draws. The rugs are magenta, by a texture that they share.
level:
  spiral: {height: 60, actors: 200}
instances:
  - {name: low, file: rugs.gltf, at: [30, 0, 5]}
  - {name: next, file: rugs.gltf, at: [30, 10, 15]}
  - {name: high, file: rugs.gltf, at: [30, 20, 55], yaw: 30}
partition: {cell_height: 10}
streaming:
  preload: {below: 1, above: 1}
  hlod: {below: 3, above: 3}
  unload: {below: 3, above: 3}
terrain:
  noise: {seed: 2, frequency: 0.02, octaves: 2, amplitude: 2}
meshes:
  pine: {box: [2, 2, 5], shape: conifer}
layers:
  - {name: trees, meshes: [{mesh: pine, range: [0, 0.6]}], tile_size: 4, radius: 8, rotate: true, scale: [0.7, 1.3], lean: 20, stretch: [0.6, 1.8], tint: ["#ff8040", "#40ffc0"], cull: [10, 60], ghosts: true}
bans:
  - {name: tower, center: [0, 0], radius: 26}
