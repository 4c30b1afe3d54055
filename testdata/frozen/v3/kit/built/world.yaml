version: 1
seed: 1
tick_rate: 60
level:
  file: ../tower.glb
  scale: 1
  up: y
  collision: auto
  conventions: [godot, unreal]
instances: []
actors: []
partition:
  mode: packages
  cell_height: 10
  cell_width: 0
  volume: null
  assign_by: bounds
  large_actors: split
  stream_instances: true
  proxy: {method: simplified, ratios: [0.25, 0.05], pixel_error: 16, texture_size: 1024}
  files: both
streaming:
  full: {below: 1, above: 1, around: 1}
  preload: {below: 2, above: 3, around: 1}
  hlod: {below: 3, above: 4, around: 3}
  unload: {below: 8, above: 8, around: 5}
  far: true
  hysteresis_cells: 1
  hysteresis_distance: 0.5
  update_interval: 0.1
  max_loads_per_update: 2
  max_unloads_per_update: 2
  max_full_cells: 0
  max_hlod_cells: 0
  max_resident_bytes: 0
  prediction_seconds: 1
  keep_below_on_fall: true
  prioritize_above: true
  camera_priority: true
  hold_on_teleport: true
  hold_for_floor: auto
disk:
  latency: 0.02
  bandwidth: 100MB/s
  jitter: 0.2
  failure_rate: 0
pawn:
  start: null
  walk_speed: 5
  climb_speed: 3
  gravity: 9.81
  terminal_speed: 55
  height: 1.8
  max_slope: 50
  radius: 0.35
  step_height: 0.4
  jump_height: 1.2
  air_control: 1
soak:
  volume: null
  ignore: []
  patience: 2
terrain: {}
biome:
  seed: null
  frequency: 0.005
  octaves: 3
  equalize: false
rooms: []
meshes: {}
layers: []
bans: []
