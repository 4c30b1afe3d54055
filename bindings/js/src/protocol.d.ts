// Generated from the Go types by `go generate ./bindings/...`. Do not edit.

/** What is left out keeps its value, or is zero. */
export type Some<T> = T extends unknown[] | string | number | boolean ? T : { [K in keyof T]?: Some<T[K]> };

/** Vec3 is a point or direction. In JSON it is [x, y, z]. */
export type Vec3 = [x: number, y: number, z: number];

/** WalkTo moves a pawn in a straight line over the coming ticks, through anything in the way. */
export interface WalkTo {
  kind: "walk_to";
  pawn?: string;
  to: Vec3;
}

/** Vec2 is a point or direction on the ground plane. In JSON it is [x, y]. */
export type Vec2 = [x: number, y: number];

/** Drop lets a pawn's body fall, with a sideways velocity, until it leaves the level or lands. There it stops. */
export interface Drop {
  kind: "drop";
  pawn?: string;
  velocity?: Vec2;
}

/** MovePawn sets a pawn's position and ends its motion. It is how a game moves its own pawn. Until the game sends a SetVelocity, the pawn's velocity is taken from these moves. */
export interface MovePawn {
  kind: "move_pawn";
  pawn?: string;
  to: Vec3;
}

/** Teleport is MovePawn without hysteresis, and may hold the pawn until its floor is solid. */
export interface Teleport {
  kind: "teleport";
  pawn?: string;
  to: Vec3;
}

/** SetVelocity tells prediction and the guard how a pawn moves. It does not move it, and a walk or fall overrules it. */
export interface SetVelocity {
  kind: "set_velocity";
  pawn?: string;
  velocity: Vec3;
}

/** SetPitch tells camera priority where a pawn looks, in degrees above the horizon. */
export interface SetPitch {
  kind: "set_pitch";
  pawn?: string;
  degrees: number;
}

/** AddPawn adds a pawn, as if by a teleport. */
export interface AddPawn {
  kind: "add_pawn";
  pawn: string;
  at: Vec3;
}

/** RemovePawn removes a pawn. */
export interface RemovePawn {
  kind: "remove_pawn";
  pawn?: string;
}

/** CellID counts cells from world zero. In JSON it is [x, y, z]. */
export type CellID = [x: number, y: number, z: number];

/** Cells selects one cell, or with Slice every cell at its Z. */
export type Cells = {
  id: CellID;
  slice: boolean;
};

/** Presentation is the form in which a cell shows. */
export type Presentation = "" | "hlod" | "full";

/** ForceCells pins cells to one presentation, whatever the bands and budgets say. Forcing ShowNothing lifts the pin. */
export interface ForceCells {
  kind: "force_cells";
  cells: Some<Cells>;
  to: Presentation;
}

/** UnforceAll lifts every pin, and ShowOnly. */
export interface UnforceAll {
  kind: "unforce_all";
}

/** ShowOnly makes some cells Full, and hides the rest. */
export interface ShowOnly {
  kind: "show_only";
  cells: Some<Cells>;
}

/** Band reaches out from a pawn's cell, in cells. Around counts XY sub-cells. */
export type Band = {
  below: number;
  above: number;
  around: number;
};

/** Streaming says which cells are wanted, and how fast. Its JSON names are the world file's keys; lengths are metres, times seconds, and a max of 0 is no limit. */
export type Streaming = {
  full: Band;
  preload: Band;
  hlod: Band;
  unload: Band;
  hysteresis_cells: number;
  hysteresis_distance: number;
  update_interval: number;
  max_loads_per_update: number;
  max_unloads_per_update: number;
  max_full_cells: number;
  max_hlod_cells: number;
  max_resident_bytes: number;
  prediction_seconds: number;
  keep_below_on_fall: boolean;
  prioritize_above: boolean;
  camera_priority: boolean;
  hold_on_teleport: boolean;
  /** HoldForFloor turns the guard on. A real-time kernel sets it, and NoAutoHold, unless NoAutoHold is set already. */
  hold_for_floor?: boolean;
  /** NoAutoHold leaves HoldForFloor as it is in real time. With neither, the world file's hold_for_floor is auto. */
  no_auto_hold?: boolean;
  camera_cells?: number;
  /** NoFar turns the far view off, as the world file's far: false does. */
  no_far?: boolean;
};

/** SetStreaming replaces the streaming settings. */
export interface SetStreaming {
  kind: "set_streaming";
  streaming: Some<Streaming>;
}

/** Disk is the model of the simulated disk. */
export type Disk = {
  /** Seconds before a request's first byte. */
  latency: number;
  /** Bytes a second, shared by all requests. */
  bandwidth: number;
  /** The share by which latency varies either way. */
  jitter: number;
  /** The share of loads that fail. */
  failure_rate: number;
  /** Profile names the file of [World.LoadTimes] in a world file. A running kernel's is empty. */
  profile?: string;
};

/** SetDisk replaces the disk model. */
export interface SetDisk {
  kind: "set_disk";
  disk: Some<Disk>;
}

/** FailLoads makes the next Count full loads of some cells fail. */
export interface FailLoads {
  kind: "fail_loads";
  cells: Some<Cells>;
  count: number;
}

/** Want is the component of a game's own wish for cells, as for a scope or a cutscene. It only adds to what the pawns want, and budgets serve those first. */
export type Want = {
  name: string;
  at: Vec3;
  /** Round the cell that holds At. */
  band: Band;
  /** Show is the least form in which the cells show. ShowNothing only preloads them. */
  show: Presentation;
};

/** AddWant adds a want, or changes the one of that name. */
export interface AddWant {
  kind: "add_want";
  want: Some<Want>;
}

/** LiftWant ends a want. */
export interface LiftWant {
  kind: "lift_want";
  name: string;
}

/** Ban is an area that holds only ghosts: a circle, a polygon, or a path with a width. */
export type Ban = {
  name: string;
  center?: Vec2;
  radius?: number;
  polygon?: Vec2[];
  path?: Vec2[];
  width?: number;
  /** Layers names those that it bans. With none it bans all. */
  layers?: string[];
  /** Margin is the metres by which it reaches past its shape. */
  margin?: number;
};

/** AddBan adds a ban, or reshapes the one of that name, and forces a pass. */
export interface AddBan {
  kind: "add_ban";
  ban: Some<Ban>;
}

/** LiftBan lifts a ban and forces a pass. */
export interface LiftBan {
  kind: "lift_ban";
  name: string;
}

/** Tile is a place on a grid, in axial coordinates. */
export type Tile = {
  q: number;
  r: number;
};

/** RemoveTile keeps a tile empty until a reset of one of its layer's regions. In a layer on floors it empties every floor. */
export interface RemoveTile {
  kind: "remove_tile";
  layer: string;
  tile: Some<Tile>;
}

/** RemoveTilesAt is RemoveTile for the tile of each layer at a point. */
export interface RemoveTilesAt {
  kind: "remove_tiles_at";
  at: Vec2;
}

/** ForceDraw starts a pass however little the pawns have moved. */
export interface ForceDraw {
  kind: "force_draw";
}

/** DestroyActor ends an actor, and those attached to it, until a reset brings it back. */
export interface DestroyActor {
  kind: "destroy_actor";
  actor: string;
}

/** Quat is a rotation as a unit quaternion. In JSON it is [x, y, z, w]. */
export type Quat = [x: number, y: number, z: number, w: number];

/** MoveActor moves an actor and those attached to it. They then belong to the cell where it is, and are floors there. A zero Rotation keeps the old one. It overrules their clips. */
export interface MoveActor {
  kind: "move_actor";
  actor: string;
  to: Vec3;
  rotation?: Quat;
}

/** SetValue stores a value that stays with an actor through streaming and saves. */
export interface SetValue {
  kind: "set_value";
  actor: string;
  key: string;
  value: string;
}

/** SpawnActor adds an actor to the main world. Unless the world's rules say otherwise, a reset of its region removes it. The name of a spawned actor that was destroyed may be used again. */
export interface SpawnActor {
  kind: "spawn_actor";
  actor: string;
  class: string;
  at: Vec3;
  region?: string;
}

/** ResetRegion applies the policy of each record in a region, and loads nothing. A Container, by name or UUID, narrows it to that container's own actors. Container may also be an actor, which stands for its own. */
export interface ResetRegion {
  kind: "reset_region";
  region: string;
  container?: string;
}

/** Checkpoint notes the state of every actor with the checkpoint policy. */
export interface Checkpoint {
  kind: "checkpoint";
}

/** SetDataLayer turns a data layer on or off. All start on. */
export interface SetDataLayer {
  kind: "set_data_layer";
  layer: string;
  on: boolean;
}

/** ContainerState says whether a container's actors may be present. */
export type ContainerState = "loaded" | "unloaded" | "dropped";

/** SetContainer loads, unloads or drops a container and those inside it. */
export interface SetContainer {
  kind: "set_container";
  container: string;
  state: ContainerState;
}

/** EmitEvent emits one of a game's own events, with these fields. Its Kind has a dot, as in "bell.rung", which keeps it apart from every kind of the kernel's. */
export interface EmitEvent {
  kind: "emit_event";
  event: string;
  name?: string;
  position?: Vec3;
  value?: number;
}

/** Run drives a pawn's body, a capsule, at a velocity until it is told otherwise. The body collides, steps and falls. Zero stops it. WalkTo, MovePawn and Teleport make it a point again. */
export interface Run {
  kind: "run";
  pawn?: string;
  velocity: Vec2;
}

/** Jump makes a pawn's body jump in the next tick, if it stands. It keeps the velocity of a Run. */
export interface Jump {
  kind: "jump";
  pawn?: string;
}

/** RemoveFloorTile is RemoveTile for one floor, which is known by its height in centimetres. */
export interface RemoveFloorTile {
  kind: "remove_floor_tile";
  layer: string;
  tile: Some<Tile>;
  floor: number;
}

/** Launch throws a pawn's body with a velocity, as a bounce pad does. It stops where it lands, unless a Run takes over. */
export interface Launch {
  kind: "launch";
  pawn?: string;
  velocity: Vec3;
}

/** PlayClip plays a clip once, from its start, and leaves the actor at its end. An empty Clip is the actor's first. It takes along the other actors of the same rig that the clip moves, and undoes a MoveActor. */
export interface PlayClip {
  kind: "play_clip";
  actor: string;
  clip?: string;
}

export type Command =
  | WalkTo
  | Drop
  | MovePawn
  | Teleport
  | SetVelocity
  | SetPitch
  | AddPawn
  | RemovePawn
  | ForceCells
  | UnforceAll
  | ShowOnly
  | SetStreaming
  | SetDisk
  | FailLoads
  | AddWant
  | LiftWant
  | AddBan
  | LiftBan
  | RemoveTile
  | RemoveTilesAt
  | ForceDraw
  | DestroyActor
  | MoveActor
  | SetValue
  | SpawnActor
  | ResetRegion
  | Checkpoint
  | SetDataLayer
  | SetContainer
  | EmitEvent
  | Run
  | Jump
  | RemoveFloorTile
  | Launch
  | PlayClip;

export type EventKind =
  /** Cleared starts a restatement: forget everything, and the events after it build the present again. It comes from Resync, Load and ReplaceWorld. */
  | "cleared"
  /** Events about pawns set Name and Position. Also Entity. */
  | "pawn_added"
  | "pawn_removed"
  | "pawn_moved"
  /** PawnHeld asks a game that moves its own pawn to keep it still until PawnReleased. If the guard holds it, Index is ForFloor in both, and here Cell is the late one. */
  | "pawn_held"
  /** Value is the seconds held. */
  | "pawn_released"
  /** A WalkTo ended. */
  | "pawn_arrived"
  /** PawnLanded ends a fall or a jump on Actor in Cell. Value is the margin: the seconds for which the floor had been solid, +Inf if it never streams, or -1 if it is not solid. */
  | "pawn_landed"
  /** PawnFellOut ends a fall below the whole level. */
  | "pawn_fell_out"
  /** FellThrough says that a pawn is on Actor in Cell, which is not solid. The simulated pawn stays on it, so that the run can go on. */
  | "fell_through"
  /** Events about cells set Cell. Those about packages also set Proxy. */
  | "load_requested"
  | "load_finished"
  /** Also Err. It is tried again later. */
  | "load_failed"
  | "load_cancelled"
  | "unloaded"
  /** Visible and solid. */
  | "cell_shown"
  | "cell_hidden"
  /** ProxyShown comes again when the level changes. Index is the level, 0 the finest. */
  | "proxy_shown"
  | "proxy_hidden"
  /** BudgetShort says that the number of cells that budgets demote is now Index. Cell is not set. */
  | "budget_short"
  /** Events about actors set Name, Actor, Entity and Position. ActorAppeared says that an actor has an entity. It is visible only while its cell is shown. */
  | "actor_appeared"
  | "actor_streamed_out"
  /** ActorDestroyed has a zero Entity if the actor was not loaded. */
  | "actor_destroyed"
  /** ActorChanged says that a live actor's transform or values changed. */
  | "actor_changed"
  /** ActorWaiting asks a game to freeze a physics actor, as a floor that it could rest on is not solid. ActorLive lets it move again. They come only with streaming.hold_for_floor. */
  | "actor_waiting"
  | "actor_live"
  /** ComponentUnsaved says that an actor is streaming out with a registered component that JSON refuses, as Err tells. The component comes back with the actor, but until it is mended Save fails. */
  | "component_unsaved"
  /** RegionReset says that the region Name was reset, and that Index records matched. */
  | "region_reset"
  /** Events about hex layers. Applied in order, they mirror every batch. Name. It comes again if the ban is reshaped. */
  | "ban_added"
  /** Name. */
  | "ban_lifted"
  /** Name is the layer. */
  | "pass_started"
  /** Name is the layer. */
  | "pass_finished"
  /** BatchCreated adds the empty, opaque Batch, whose instances are relative to Position. */
  | "batch_created"
  /** BatchRemoved removes Batch with all its instances. */
  | "batch_removed"
  /** InstancesAdded appends Instances, and any Variations, to Batch, from Index on. */
  | "instances_added"
  /** InstanceMoved overwrites the instance at Index of Batch with the one at From. */
  | "instance_moved"
  /** InstancesRemoved cuts Batch down to its first Index instances. */
  | "instances_removed"
  /** BatchFaded sets the opacity of Batch to Value. */
  | "batch_faded"
  /** PassedThrough says that a pawn has met, at Position, a wall or a ceiling of Actor in Cell, which is not solid. It still stops the kernel's body, so that the run can go on. */
  | "passed_through"
  /** SolidsChanged says that a ban, a removed tile or a reset may have changed which props are solid. */
  | "solids_changed";

export type ErrorCode =
  /** Refused means that a command, line, setting or save cannot be used. Nothing has changed. */
  | "refused"
  /** StaleHandle means that a kernel has been closed, or that a request has been answered or released. */
  | "stale_handle"
  /** NullPointer means that a pointer was null where one is needed. */
  | "null_pointer"
  /** Unreadable means that a file is not there, or could not be fetched. */
  | "unreadable"
  /** Damaged means that a file is not as the build left it. */
  | "damaged"
  /** WrongVersion means that the folder is newer than this library, or too old for it. */
  | "wrong_version"
  /** Failed means that a line was understood and found the world wanting: a failed expect, or a world that never settles. */
  | "failed"
  /** Busy means that an earlier call is still pending. */
  | "busy"
  /** Internal means a bug in Staffa. Please report the message. */
  | "internal";

/** Mode says what streaming out does to a cell. */
export type Mode = "packages" | "visibility";

/** Box is an axis-aligned box that includes its faces. */
export type Box = {
  min: Vec3;
  max: Vec3;
};

/** Body says how a pawn moves, in metres, seconds and degrees. */
export type Body = {
  walk_speed: number;
  climb_speed: number;
  gravity: number;
  terminal_speed: number;
  height: number;
  max_slope: number;
  /** Radius is that of the capsule that Run moves. If it is 0, it and the next three have their defaults. */
  radius: number;
  step_height: number;
  jump_height: number;
  /** AirControl is the share of WalkSpeed by which it can change its velocity in the air. */
  air_control: number;
  /** AirAcceleration, unless it is 0, stands in for AirControl: in the air it steers at this rate, up to WalkSpeed. */
  air_acceleration?: number;
};

/** Files are the paths, from the folder, of some GLB files and of the images and meshes that they name. */
export type Files = {
  files: string[];
  textures: string[];
  /** Meshes are the buffers that the files share with others. */
  meshes?: string[];
  /** Packed says that each file and mesh has a packed copy, whose path is its own and ".packed". */
  packed?: boolean;
};

/** WorldCell is a cell with content. */
export type WorldCell = {
  id: CellID;
  /** Of its content. */
  bounds: Box;
  package: Files;
  /** A file for each level, finest first. */
  proxy: Files;
};

/** AnimatedActor is one that the level's clips move. */
export type AnimatedActor = {
  name: string;
  /** The first is the one that plays if none is named. */
  clips: string[];
  /** Round it, wherever it goes. */
  travel: Box;
};

/** Range is [low, high]. */
export type Range = [number, number];

/** MeshChoice places a mesh on the tiles whose draw falls in [low, high). */
export type MeshChoice = {
  mesh: string;
  range: Range;
  /** A random factor on the layer's scale. */
  scale?: Range | null;
};

/** Pattern is the shape of a grid's tiles. */
export type Pattern = "hex" | "square";

/** RoomType tells rooms, corridors and their walls apart. */
export type RoomType = "room" | "corridor" | "wall";

/** RoomFilter keeps a layer to parts of the floor plan: any of Types, with any of Tags. An empty list allows all. A wall has the tags of its room. */
export type RoomFilter = {
  types: RoomType[];
  tags: string[];
  wall_distance: Range | null;
};

/** Mask names a picture that multiplies a layer's density, and says where it lies. Its values are in [Field.Masks]. */
export type Mask = {
  file: string;
  /** Origin and Spacing place it as they do a heightmap. Without them it lies over the terrain's. */
  origin?: Vec2 | null;
  spacing?: number;
  /** r, g, b or a; empty is r. */
  channel?: string;
  invert?: boolean;
  /** Its first row is the southernmost. Nil is as the terrain's heightmap. */
  flip?: boolean | null;
};

/** Clump gathers a layer into patches, which cover about half the ground. */
export type Clump = {
  /** About how many metres a patch is across. */
  size: number;
  /** The share of the tiles between patches that it takes away. */
  strength: number;
};

/** Falloff says how far inside each of a layer's bounds its density fades. Zero is a sharp edge. */
export type Falloff = {
  biome?: number;
  /** Metres. */
  altitude?: number;
  /** Degrees. */
  slope?: number;
  /** Metres outside a ban. */
  ban?: number;
};

/** Avoid keeps a layer's pivots at least Distance metres from those of another. */
export type Avoid = {
  layer: string;
  distance: number;
};

/** Near keeps a layer to where the nearest pivot of another layer, or else a ban, is within Distance. */
export type Near = {
  layer?: string;
  ban?: string;
  distance: Range;
};

/** Surface is what a layer stands on. */
export type Surface = "terrain" | "floors";

/** Layer is the rules for one kind of scatter. Its JSON names are the world file's keys. */
export type Layer = {
  name: string;
  meshes: MeshChoice[];
  enabled: boolean;
  pattern: Pattern;
  tile_size: number;
  radius: number;
  biome: Range;
  rotate: boolean;
  scale: Range;
  jitter: Range;
  align_to_slope: boolean;
  altitude: Range | null;
  slope: Range | null;
  room: RoomFilter | null;
  cull: Range | null;
  ghosts: boolean;
  cast_shadow: boolean;
  regions: string[];
  /** Align is the share of the way to the slope that a mesh tilts. If it is set, AlignToSlope is not read. */
  align?: number | null;
  /** The most degrees of random tilt. */
  lean?: number;
  /** A random factor on height alone. */
  stretch?: Range | null;
  /** Two colours to draw between. */
  tint?: [number, number] | null;
  /** These thin the layer after its spacing, so they move nothing. The share of tiles kept. Nil is 1. */
  density?: number | null;
  mask?: Mask | null;
  clump?: Clump | null;
  falloff?: Falloff | null;
  /** The least metres between two of its pivots. */
  spacing?: number;
  avoid?: Avoid[];
  near?: Near | null;
  surface?: Surface;
  /** Globs: only the floors of these, and none of those that follow a "!". */
  actors?: string[];
  /** The least metres from its pivot's ground up to the level. */
  headroom?: number;
  /** Solid says whether its props stop pawns. Nil is auto: those do whose collision is Marked. */
  solid?: boolean | null;
};

/** WorldMesh is a prop that hex layers place. */
export type WorldMesh = {
  name: string;
  /** Round its pivot. */
  bounds: Box;
  /** One GLB, with the pivot at its origin. */
  prop: Files;
};

/** World describes a built folder to a host. */
export type World = {
  tick_rate: number;
  mode: Mode;
  cell_height: number;
  cell_width: number;
  /** Of the level. */
  bounds: Box;
  /** Of the player's feet. */
  start: Vec3;
  body: Body;
  /** A floor that never streams, and is in no file: ask for its heights. */
  has_terrain: boolean;
  /** What never streams. */
  persistent: Files;
  cells: WorldCell[];
  animated: AnimatedActor[];
  /** The groups of the far view. */
  far: Files[];
  layers: Layer[];
  meshes: WorldMesh[];
};

/** Motion is what the motion system is doing with a pawn. */
export type Motion = "still" | "walking" | "falling" | "running";

/** Pawn is the component of something that streaming follows. */
export type Pawn = {
  name: string;
  /** Of its feet. */
  position: Vec3;
  velocity: Vec3;
  pitch: number;
  /** It trails Position by the hysteresis distance. */
  cell: CellID;
  motion: Motion;
  /** Of a walk. */
  target: Vec3;
  held: boolean;
  /** The tick at which a hold began. */
  held_at: number;
  /** HeldForFloor means that the guard holds it, and not a teleport. */
  held_for_floor?: boolean;
};

/** CellState sums up a cell's residency, its presentation and what is wanted of it. */
export type CellState = "unloaded" | "loading_hlod" | "hlod" | "preloading_full" | "loading_full" | "full" | "unloading" | "error";

/** CellStatus is the present of a cell. */
export type CellStatus = {
  id: CellID;
  state: CellState;
  resident: boolean;
  visible: boolean;
  proxy_visible: boolean;
  proxy_level: number;
  has_proxy: boolean;
  /** At the last update, after budgets. */
  wanted: Presentation;
  /** By ForceCells, or by ShowOnly if it is selected. */
  forced: Presentation;
  /** DemotedBy is the key of the budget that gives it less than the bands want, if one does. */
  demoted_by: string;
};

/** EffectiveID tells apart actors that share a local id in copies of one prefab. */
export type EffectiveID = {
  /** Its UUID. */
  container: string;
  local: string;
};

/** Origin says where a record came from. */
export type Origin = "placed" | "spawned" | "procedural";

/** Presence says why an actor has an entity or not. */
export type Presence = "never_loaded" | "loaded" | "streamed_out" | "destroyed";

/** Kind decides whether an actor streams and enters proxies. */
export type Kind = "static" | "dynamic" | "physics" | "gameplay" | "light" | "audio" | "nav";

/** Policy is what a reset does to an actor. */
export type Policy = "restore" | "checkpoint" | "keep" | "remove";

/** ActorStatus is an actor's record. */
export type ActorStatus = {
  name: string;
  id: EffectiveID;
  container: string;
  origin: Origin;
  presence: Presence;
  pending_restore: boolean;
  /** Live entities, counted in the store. */
  copies: number;
  position: Vec3;
  rotation: Quat;
  /** Cell owns it; for a split or persistent actor it is the cell at its position. */
  cell: CellID;
  persistent: boolean;
  /** From where it was authored or spawned. */
  moved: boolean;
  /** Its container is loaded and its data layers are on. */
  enabled: boolean;
  /** It has collision. */
  solid: boolean;
  /** It has a look. */
  visible: boolean;
  /** It is loaded and, if physics moves it, all that it could rest on is solid. */
  live: boolean;
  values: Record<string, string>;
  kind: Kind;
  class?: string;
  /** Empty takes no part in resets. */
  policy?: Policy;
  priority?: number;
  regions?: string[];
  respawnable: boolean;
  /** DataLayers include its containers'. It is present while all of them are on. */
  data_layers?: string[];
};

/** Stats counts what streaming has done, and what it holds. */
export type Stats = {
  tick: number;
  /** Requests so far, for cells and proxies. A cancelled load counts as an unload. */
  loads: number;
  unloads: number;
  failures: number;
  in_flight: number;
  /** Loads that wait for a request budget. */
  queued: number;
  cell_count: number;
  full_cells: number;
  hlod_cells: number;
  /** Cells that budgets demote. */
  shortfall: number;
  /** Bytes of cells, proxies and the persistent rest. */
  resident_bytes: number;
  peak_resident_bytes: number;
};

/** LayerStatus sums up a live layer. */
export type LayerStatus = {
  name: string;
  passes: number;
  /** Without ghosts. */
  instances: number;
  ghosts: number;
  batches: number;
  removed: number;
};

/** Color is linear red, green and blue, each from 0 to 1. */
export type Color = [number, number, number];

/** TileStatus is a live tile. */
export type TileStatus = {
  q: number;
  r: number;
  mesh: string;
  position: Vec3;
  rotation: Quat;
  scale: number;
  ghost: boolean;
  /** These two only if the layer has them. */
  stretch?: number;
  tint?: Color | null;
  /** In a layer on floors: the floor's height in centimetres. */
  floor?: number | null;
};

/** ResetFailure is an actor that could not be respawned, and stays destroyed. */
export type ResetFailure = {
  actor: string;
  reason: string;
};

/** ResetReport says what a reset did. Matched is the sum of the six counts after it. */
export type ResetReport = {
  region: string;
  container: string;
  matched: number;
  restored: number;
  respawned: number;
  removed: number;
  pending_restore: number;
  skipped: number;
  failed: number;
  failures: ResetFailure[];
};

/** RegionStatus counts the actors of a region. */
export type RegionStatus = {
  name: string;
  actors: number;
  destroyed: number;
  pending_restore: number;
};

/** ContainerStatus is a container and its state. */
export type ContainerStatus = {
  /** UUID is nil for the main world, else version 5 of Source and Name. */
  uuid: string;
  /** Such as hut_a/loft; empty for the main world. */
  name: string;
  source: string;
  /** Index into Level.Containers; -1 for the main world. */
  parent: number;
  data_layers: string[];
  state: ContainerState;
};

/** DataLayerStatus is a data layer and its state. */
export type DataLayerStatus = {
  name: string;
  on: boolean;
};

/** Inspection sums up the records. */
export type Inspection = {
  records: number;
  /** Those with a reset policy. */
  managed: number;
  spawned: number;
  never_loaded: number;
  loaded: number;
  streamed_out: number;
  destroyed: number;
  pending_restore: number;
  removed_tiles: number;
  /** Unmatched are records from a save that name nothing in this level. They are kept for the next save. */
  unmatched: string[];
  /** ManifestBytes is the memory that the managed placed actors' entries take. */
  manifest_bytes: number;
  regions: RegionStatus[];
  containers: ContainerStatus[];
  data_layers: DataLayerStatus[];
};

/** FarGroup is a file of the far view that a game should have now, and the parts of it to draw. */
export type FarGroup = {
  /** Into the world's far groups. */
  index: number;
  /** Shown has a bit for each part to draw. Part i is the scene's root node i. */
  shown: number;
};

/** LoadReport says how well a save fitted the world. */
export type LoadReport = {
  tick: number;
  /** WorldChanged means that the level or layers were edited since, so streaming starts afresh. */
  world_changed: boolean;
  /** Unmatched names what the save holds and the world lacks. It is kept for the next save. */
  unmatched: string[];
};

/** MovedActor is a loaded actor that is not where a package has it: one that was moved, or spawned. */
export type MovedActor = {
  name: string;
  class: string;
  spawned: boolean;
  persistent: boolean;
  /** Unless it is persistent, it shows and is solid with this. */
  cell: CellID;
  /** The indices of the world's cells whose packages have it. */
  homes: number[];
  /** Turn, and then Shift, take it from where they have it to where it is. A spawned one starts at the origin. */
  turn: Quat;
  shift: Vec3;
};

/** SolidProp is a prop of a hex layer that stops pawns. Its colliders are scaled, then rotated, and then moved. */
export type SolidProp = {
  layer: string;
  q: number;
  r: number;
  /** In a layer on floors: the floor's height in centimetres. */
  floor?: number | null;
  mesh: string;
  position: Vec3;
  rotation: Quat;
  scale: Vec3;
};

/** PropCollider is a part of a solid prop's collision, round its pivot. */
export type PropCollider = {
  /** It is the hull of its vertices. */
  convex: boolean;
  /** X, Y and Z of each. */
  vertices: number[];
  /** Three for each triangle. */
  indices: number[];
};
