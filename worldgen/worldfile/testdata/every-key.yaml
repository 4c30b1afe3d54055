version: 1
extends: null
seed: 9007199254740993
tick_rate: 30
level:
  file: levels/tower.glb
  scale: 0.01
  up: z
instances:
  - {name: hut_a, file: ../hut.glb, at: [0, 0, 30], yaw: 90, data_layers: [night]}
actors:
  - {match: "Coin*", kind: gameplay, preset: pickup, regions: [lower]}
  - {match: "Sky*", solid: false, exclude: true}
  - match_class: Door
    id: "007"
    class: "null"
    policy: checkpoint
    priority: 0
    stream: true
    replicated: false
    respawnable: false
    data_layers: []
    depends_on: [hut_a/door, Café]
partition:
  mode: visibility
  cell_height: 10
  cell_width: 50
  volume: {min: [-100, -100, 0], max: [100, 100, 500]}
  assign_by: origin
  large_actors: proxy_only
  stream_instances: false
  files: packed
  proxy: {method: merged, ratios: [0.5, 0.1], pixel_error: 2, texture_size: 256}
streaming:
  far: false
  full:    {below: 2, above: 1, around: 1}
  preload: {below: 2, above: 3, around: 1}
  hlod:    {below: 3, above: 4, around: 3}
  unload:  {below: 8, above: 8, around: 5}
  hysteresis_cells: 1
  hysteresis_distance: 0.333
  update_interval: 0.1
  max_loads_per_update: 3
  max_unloads_per_update: 4
  max_full_cells: 50
  max_hlod_cells: 60
  max_resident_bytes: 2GiB
  prediction_seconds: 2
  keep_below_on_fall: false
  prioritize_above: false
  camera_priority: false
  hold_on_teleport: false
disk: {latency: 0.05, bandwidth: 12.5MB/s, jitter: 0.1, failure_rate: 0.01}
pawn: {start: [1, 2, 3], walk_speed: 4, climb_speed: 2, gravity: 20, terminal_speed: 40, height: 1.5, max_slope: 45}
soak: {volume: {min: [0, 0, 0], max: [9, 9, 9]}, ignore: ["Roof*"], patience: 3}
terrain:
  heightmap: {file: h.r16, origin: [-10, 5], spacing: 2, range: [0, 100], size: [257, 129], byte_order: big, format: s16, flip: true}
biome: {seed: 0, frequency: 0.01, octaves: 2, equalize: true}
rooms:
  - {type: corridor, tags: [hall], rect: [0, 0, 20, 10], wall_thickness: 0.25}
meshes:
  pine: {file: pine.glb, ground: four_point, sink_percent: 10, max_drop: 1.5}
  木箱: {box: [2, 2, 2]}
layers:
  - name: trees
    meshes: [{mesh: pine, range: [0, 0.5]}, {mesh: 木箱, range: [0.5, 1]}]
    enabled: false
    pattern: square
    tile_size: 2.5
    radius: 12
    biome: [0.3, 0.6]
    rotate: true
    scale: [0.5, 2]
    jitter: [0, 0.5]
    align_to_slope: true
    altitude: [-5, 50]
    slope: [0, 30]
    room: {types: [room, wall], tags: [hall], wall_distance: [1, 2]}
    cull: [40, 60]
    ghosts: true
    cast_shadow: false
    regions: [forest]
bans:
  - {name: camp, center: [3, 4], radius: 5}
  - {name: field, polygon: [[0, 0], [10, 0], [0, 10]]}
  - {name: road, path: [[0, 0], [50, 50]], width: 4}
