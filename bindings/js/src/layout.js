// Generated from the Go types by `go generate ./bindings/...`. Do not edit.

/** By number, from 1. */
export const eventKinds = /** @type {const} */ ([
  "cleared",
  "pawn_added",
  "pawn_removed",
  "pawn_moved",
  "pawn_held",
  "pawn_released",
  "pawn_arrived",
  "pawn_landed",
  "pawn_fell_out",
  "fell_through",
  "load_requested",
  "load_finished",
  "load_failed",
  "load_cancelled",
  "unloaded",
  "cell_shown",
  "cell_hidden",
  "proxy_shown",
  "proxy_hidden",
  "budget_short",
  "actor_appeared",
  "actor_streamed_out",
  "actor_destroyed",
  "actor_changed",
  "actor_waiting",
  "actor_live",
  "component_unsaved",
  "region_reset",
  "ban_added",
  "ban_lifted",
  "pass_started",
  "pass_finished",
  "batch_created",
  "batch_removed",
  "instances_added",
  "instance_moved",
  "instances_removed",
  "batch_faded",
  "passed_through",
  "solids_changed",
]);

/** By status, from -1 down. */
export const errorCodes = /** @type {const} */ ([
  "refused",
  "stale_handle",
  "null_pointer",
  "unreadable",
  "damaged",
  "wrong_version",
  "failed",
  "busy",
  "internal",
]);

/** Offsets in bytes. */
export const eventAt = {
  position: 0,
  value: 24,
  name: 32,
  text: 40,
  instances: 48,
  variations: 56,
  count: 64,
  kind: 68,
  cell: 72,
  proxy: 84,
  actor: 88,
  batch: 92,
  layer: 96,
  mesh: 100,
  ghost: 104,
  index: 108,
  from: 112,
  size: 120,
};

/** Offsets in bytes. */
export const requestAt = {
  paths: 0,
  handle: 8,
  release: 12,
  cell: 16,
  index: 28,
  proxy: 32,
  files: 36,
  textures: 40,
  meshes: 44,
  size: 48,
};

/** Offsets in bytes. */
export const actorPoseAt = {
  position: 0,
  rotation: 24,
  turn: 56,
  shift: 88,
  actor: 112,
  animated: 116,
  size: 120,
};
