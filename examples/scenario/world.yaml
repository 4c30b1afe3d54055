# A small generated tower, 20 cells high. For your own level, replace the spiral
# with `file: tower.glb`, and give its actors presets and regions by name.
level:
  spiral: {height: 200, actors: 300}
partition:
  cell_height: 10

actors:
  - {match: Coin_0001, id: first_coin, preset: pickup, regions: [tutorial]}
  - {match: Crate_0001, id: crate, preset: prop, regions: [tutorial]}
  - {match: Checkpoint_0001, id: banner, preset: progress, regions: [tutorial]}
  - {match: Coin_0002, id: secret, preset: permanent, regions: [tutorial]}
