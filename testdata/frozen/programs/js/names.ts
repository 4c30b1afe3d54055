// The rest of what the package declares has only to type-check: each type keeps its fields, and each word its type.
import type * as s from "staffa";

type Has<T, Field extends keyof T> = Pick<T, Field>;
type Allows<T, Word extends T> = Word;

export type Kept = [
  Has<s.WalkTo, "kind" | "pawn" | "to">,
  Has<s.Drop, "kind" | "pawn" | "velocity">,
  Has<s.MovePawn, "kind" | "pawn" | "to">,
  Has<s.Teleport, "kind" | "pawn" | "to">,
  Has<s.SetVelocity, "kind" | "pawn" | "velocity">,
  Has<s.SetPitch, "kind" | "pawn" | "degrees">,
  Has<s.AddPawn, "kind" | "pawn" | "at">,
  Has<s.RemovePawn, "kind" | "pawn">,
  Has<s.Cells, "id" | "slice">,
  Has<s.ForceCells, "kind" | "cells" | "to">,
  Has<s.UnforceAll, "kind">,
  Has<s.ShowOnly, "kind" | "cells">,
  Has<s.Band, "below" | "above" | "around">,
  Has<s.Streaming, "full" | "preload" | "hlod" | "unload" | "hysteresis_cells" | "hysteresis_distance" |
    "update_interval" | "max_loads_per_update" | "max_unloads_per_update" | "max_full_cells" | "max_hlod_cells" |
    "max_resident_bytes" | "prediction_seconds" | "keep_below_on_fall" | "prioritize_above" | "camera_priority" |
    "hold_on_teleport" | "hold_for_floor" | "camera_cells">,
  Has<s.SetStreaming, "kind" | "streaming">,
  Has<s.Disk, "latency" | "bandwidth" | "jitter" | "failure_rate" | "profile">,
  Has<s.SetDisk, "kind" | "disk">,
  Has<s.FailLoads, "kind" | "cells" | "count">,
  Has<s.Want, "name" | "at" | "band" | "show">,
  Has<s.AddWant, "kind" | "want">,
  Has<s.LiftWant, "kind" | "name">,
  Has<s.Ban, "name" | "center" | "radius" | "polygon" | "path" | "width" | "layers" | "margin">,
  Has<s.AddBan, "kind" | "ban">,
  Has<s.LiftBan, "kind" | "name">,
  Has<s.Tile, "q" | "r">,
  Has<s.RemoveTile, "kind" | "layer" | "tile">,
  Has<s.RemoveTilesAt, "kind" | "at">,
  Has<s.ForceDraw, "kind">,
  Has<s.DestroyActor, "kind" | "actor">,
  Has<s.MoveActor, "kind" | "actor" | "to" | "rotation">,
  Has<s.SetValue, "kind" | "actor" | "key" | "value">,
  Has<s.SpawnActor, "kind" | "actor" | "class" | "at" | "region">,
  Has<s.ResetRegion, "kind" | "region" | "container">,
  Has<s.Checkpoint, "kind">,
  Has<s.SetDataLayer, "kind" | "layer" | "on">,
  Has<s.SetContainer, "kind" | "container" | "state">,
  Has<s.EmitEvent, "kind" | "event" | "name" | "position" | "value">,
  Has<s.Run, "kind" | "pawn" | "velocity">,
  Has<s.Jump, "kind" | "pawn">,
  Has<s.RemoveFloorTile, "kind" | "layer" | "tile" | "floor">,
  Has<s.Box, "min" | "max">,
  Has<s.Body, "walk_speed" | "climb_speed" | "gravity" | "terminal_speed" | "height" | "max_slope" | "radius" |
    "step_height" | "jump_height" | "air_control">,
  Has<s.Files, "files" | "textures">,
  Has<s.WorldCell, "id" | "bounds" | "package" | "proxy">,
  Has<s.MeshChoice, "mesh" | "range" | "scale">,
  Has<s.RoomFilter, "types" | "tags" | "wall_distance">,
  Has<s.Mask, "file" | "origin" | "spacing" | "channel" | "invert" | "flip">,
  Has<s.Clump, "size" | "strength">,
  Has<s.Falloff, "biome" | "altitude" | "slope" | "ban">,
  Has<s.Avoid, "layer" | "distance">,
  Has<s.Near, "layer" | "ban" | "distance">,
  Has<s.Layer, "name" | "meshes" | "enabled" | "pattern" | "tile_size" | "radius" | "biome" | "rotate" | "scale" |
    "jitter" | "align_to_slope" | "altitude" | "slope" | "room" | "cull" | "ghosts" | "cast_shadow" | "regions" |
    "align" | "lean" | "stretch" | "tint" | "density" | "mask" | "clump" | "falloff" | "spacing" | "avoid" | "near"
    | "surface" | "actors" | "headroom">,
  Has<s.WorldMesh, "name" | "bounds" | "prop">,
  Has<s.World, "tick_rate" | "mode" | "cell_height" | "cell_width" | "bounds" | "start" | "body" | "has_terrain" |
    "persistent" | "cells" | "layers" | "meshes">,
  Has<s.Pawn, "name" | "position" | "velocity" | "pitch" | "cell" | "motion" | "target" | "held" | "held_at" |
    "held_for_floor">,
  Has<s.CellStatus, "id" | "state" | "resident" | "visible" | "proxy_visible" | "proxy_level" | "has_proxy" |
    "wanted" | "forced" | "demoted_by">,
  Has<s.EffectiveID, "container" | "local">,
  Has<s.ActorStatus, "name" | "id" | "container" | "origin" | "presence" | "pending_restore" | "copies" | "position"
    | "rotation" | "cell" | "persistent" | "moved" | "enabled" | "solid" | "visible" | "live" | "values" | "kind" |
    "class" | "policy" | "priority" | "regions" | "respawnable" | "data_layers">,
  Has<s.Stats, "tick" | "loads" | "unloads" | "failures" | "in_flight" | "queued" | "cell_count" | "full_cells" |
    "hlod_cells" | "shortfall" | "resident_bytes" | "peak_resident_bytes">,
  Has<s.LayerStatus, "name" | "passes" | "instances" | "ghosts" | "batches" | "removed">,
  Has<s.TileStatus, "q" | "r" | "mesh" | "position" | "rotation" | "scale" | "ghost" | "stretch" | "tint" |
    "floor">,
  Has<s.ResetFailure, "actor" | "reason">,
  Has<s.ResetReport, "region" | "container" | "matched" | "restored" | "respawned" | "removed" | "pending_restore" |
    "skipped" | "failed" | "failures">,
  Has<s.RegionStatus, "name" | "actors" | "destroyed" | "pending_restore">,
  Has<s.ContainerStatus, "uuid" | "name" | "source" | "parent" | "data_layers" | "state">,
  Has<s.DataLayerStatus, "name" | "on">,
  Has<s.Inspection, "records" | "managed" | "spawned" | "never_loaded" | "loaded" | "streamed_out" | "destroyed" |
    "pending_restore" | "removed_tiles" | "unmatched" | "manifest_bytes" | "regions" | "containers" |
    "data_layers">,
  Has<s.LoadReport, "tick" | "world_changed" | "unmatched">,
  Has<s.MovedActor, "name" | "class" | "spawned" | "persistent" | "cell" | "homes" | "turn" | "shift">,
  Allows<s.Presentation, "" | "hlod" | "full">,
  Allows<s.ContainerState, "loaded" | "unloaded" | "dropped">,
  Allows<s.EventKind, "cleared" | "pawn_added" | "pawn_removed" | "pawn_moved" | "pawn_held" | "pawn_released" |
    "pawn_arrived" | "pawn_landed" | "pawn_fell_out" | "fell_through" | "load_requested" | "load_finished" |
    "load_failed" | "load_cancelled" | "unloaded" | "cell_shown" | "cell_hidden" | "proxy_shown" | "proxy_hidden" |
    "budget_short" | "actor_appeared" | "actor_streamed_out" | "actor_destroyed" | "actor_changed" | "actor_waiting"
    | "actor_live" | "component_unsaved" | "region_reset" | "ban_added" | "ban_lifted" | "pass_started" |
    "pass_finished" | "batch_created" | "batch_removed" | "instances_added" | "instance_moved" | "instances_removed"
    | "batch_faded">,
  Allows<s.ErrorCode, "refused" | "stale_handle" | "null_pointer" | "unreadable" | "damaged" | "wrong_version" |
    "failed" | "busy" | "internal">,
  Allows<s.Mode, "packages" | "visibility">,
  Allows<s.Pattern, "hex" | "square">,
  Allows<s.RoomType, "room" | "corridor" | "wall">,
  Allows<s.Surface, "terrain" | "floors">,
  Allows<s.Motion, "still" | "walking" | "falling" | "running">,
  Allows<s.CellState, "unloaded" | "loading_hlod" | "hlod" | "preloading_full" | "loading_full" | "full" |
    "unloading" | "error">,
  Allows<s.Origin, "placed" | "spawned" | "procedural">,
  Allows<s.Presence, "never_loaded" | "loaded" | "streamed_out" | "destroyed">,
  Allows<s.Kind, "static" | "dynamic" | "physics" | "gameplay" | "light" | "audio" | "nav">,
  Allows<s.Policy, "restore" | "checkpoint" | "keep" | "remove">,
  Has<s.Options, "fetch" | "wasm">,
  Has<s.Event, "index" | "value">,
];
