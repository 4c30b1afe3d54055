/* Staffa: a deterministic kernel for streamed game worlds. Commands go in, and events come out.
 *
 * Build the library in this folder with `go build -buildmode=c-shared -o libstaffa.so`. docs/c.md is the
 * manual, and example/stream.c a whole program. This header is C99 and C++.
 *
 * Space is metres, right-handed, Z up. The folder's GLB files have Y up: their (x, y, z) is our (x, -z, y).
 * Text is UTF-8. Where a command has text, NULL is the same as "", and for a pawn that means the player.
 *
 * Any thread may call, and the calls on one kernel take turns. The library keeps no pointer of yours, and
 * you free none of its. It is Go: it cannot be unloaded, it installs signal handlers, and it does not run
 * on consoles. The wasm module has none of those limits. */
#ifndef STAFFA_H
#define STAFFA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A running world. No handle is 0, and none is used twice. */
typedef uint32_t staffa_kernel;

/* The types below are generated: `go generate ./bindings/...` */

/* How a call ended. Those below zero are errors, and staffa_error has their message. */
typedef int32_t staffa_status;
enum {
  /* OK means that the call is done. */
  STAFFA_OK = 0,
  /* Pending means that the call has more to do: answer the requests, read the events, and resume. */
  STAFFA_PENDING = 1,
  /* Refused means that a command, line, setting or save cannot be used. Nothing has changed. */
  STAFFA_REFUSED = -1,
  /* StaleHandle means that a kernel has been closed, or that a request has been answered or released. */
  STAFFA_STALE_HANDLE = -2,
  /* NullPointer means that a pointer was null where one is needed. */
  STAFFA_NULL_POINTER = -3,
  /* Unreadable means that a file is not there, or could not be fetched. */
  STAFFA_UNREADABLE = -4,
  /* Damaged means that a file is not as the build left it. */
  STAFFA_DAMAGED = -5,
  /* WrongVersion means that the folder is newer than this library, or too old for it. */
  STAFFA_WRONG_VERSION = -6,
  /* Failed means that a line was understood and found the world wanting: a failed expect, or a world that
   * never settles. */
  STAFFA_FAILED = -7,
  /* Busy means that an earlier call is still pending. */
  STAFFA_BUSY = -8,
  /* Internal means a bug in Staffa. Please report the message. */
  STAFFA_INTERNAL = -9,
};

/* The kinds of event. Later releases may add more. */
enum {
  /* A game's own. Its kind is in text. */
  STAFFA_EVENT_GAME = 0,
  /* Cleared starts a restatement: forget everything, and the events after it build the present again. It comes
   * from Resync, Load and ReplaceWorld. */
  STAFFA_EVENT_CLEARED = 1,
  /* Events about pawns set Name and Position. Also Entity. */
  STAFFA_EVENT_PAWN_ADDED = 2,
  STAFFA_EVENT_PAWN_REMOVED = 3,
  STAFFA_EVENT_PAWN_MOVED = 4,
  /* PawnHeld asks a game that moves its own pawn to keep it still until PawnReleased. If the guard holds it,
   * Index is ForFloor in both, and here Cell is the late one. */
  STAFFA_EVENT_PAWN_HELD = 5,
  /* Value is the seconds held. */
  STAFFA_EVENT_PAWN_RELEASED = 6,
  /* A WalkTo ended. */
  STAFFA_EVENT_PAWN_ARRIVED = 7,
  /* PawnLanded ends a fall or a jump on Actor in Cell. Value is the margin: the seconds for which the floor
   * had been solid, +Inf if it never streams, or -1 if it is not solid. */
  STAFFA_EVENT_PAWN_LANDED = 8,
  /* PawnFellOut ends a fall below the whole level. */
  STAFFA_EVENT_PAWN_FELL_OUT = 9,
  /* FellThrough says that a pawn is on Actor in Cell, which is not solid. The simulated pawn stays on it, so
   * that the run can go on. */
  STAFFA_EVENT_FELL_THROUGH = 10,
  /* Events about cells set Cell. Those about packages also set Proxy. */
  STAFFA_EVENT_LOAD_REQUESTED = 11,
  STAFFA_EVENT_LOAD_FINISHED = 12,
  /* Also Err. It is tried again later. */
  STAFFA_EVENT_LOAD_FAILED = 13,
  STAFFA_EVENT_LOAD_CANCELLED = 14,
  STAFFA_EVENT_UNLOADED = 15,
  /* Visible and solid. */
  STAFFA_EVENT_CELL_SHOWN = 16,
  STAFFA_EVENT_CELL_HIDDEN = 17,
  /* ProxyShown comes again when the level changes. Index is the level, 0 the finest. */
  STAFFA_EVENT_PROXY_SHOWN = 18,
  STAFFA_EVENT_PROXY_HIDDEN = 19,
  /* BudgetShort says that the number of cells that budgets demote is now Index. Cell is not set. */
  STAFFA_EVENT_BUDGET_SHORT = 20,
  /* Events about actors set Name, Actor, Entity and Position. ActorAppeared says that an actor has an entity.
   * It is visible only while its cell is shown. */
  STAFFA_EVENT_ACTOR_APPEARED = 21,
  STAFFA_EVENT_ACTOR_STREAMED_OUT = 22,
  /* ActorDestroyed has a zero Entity if the actor was not loaded. */
  STAFFA_EVENT_ACTOR_DESTROYED = 23,
  /* ActorChanged says that a live actor's transform or values changed. */
  STAFFA_EVENT_ACTOR_CHANGED = 24,
  /* ActorWaiting asks a game to freeze a physics actor, as a floor that it could rest on is not solid.
   * ActorLive lets it move again. They come only with streaming.hold_for_floor. */
  STAFFA_EVENT_ACTOR_WAITING = 25,
  STAFFA_EVENT_ACTOR_LIVE = 26,
  /* ComponentUnsaved says that an actor is streaming out with a registered component that JSON refuses, as Err
   * tells. The component comes back with the actor, but until it is mended Save fails. */
  STAFFA_EVENT_COMPONENT_UNSAVED = 27,
  /* RegionReset says that the region Name was reset, and that Index records matched. */
  STAFFA_EVENT_REGION_RESET = 28,
  /* Events about hex layers. Applied in order, they mirror every batch. Name. It comes again if the ban is
   * reshaped. */
  STAFFA_EVENT_BAN_ADDED = 29,
  /* Name. */
  STAFFA_EVENT_BAN_LIFTED = 30,
  /* Name is the layer. */
  STAFFA_EVENT_PASS_STARTED = 31,
  /* Name is the layer. */
  STAFFA_EVENT_PASS_FINISHED = 32,
  /* BatchCreated adds the empty, opaque Batch, whose instances are relative to Position. */
  STAFFA_EVENT_BATCH_CREATED = 33,
  /* BatchRemoved removes Batch with all its instances. */
  STAFFA_EVENT_BATCH_REMOVED = 34,
  /* InstancesAdded appends Instances, and any Variations, to Batch, from Index on. */
  STAFFA_EVENT_INSTANCES_ADDED = 35,
  /* InstanceMoved overwrites the instance at Index of Batch with the one at From. */
  STAFFA_EVENT_INSTANCE_MOVED = 36,
  /* InstancesRemoved cuts Batch down to its first Index instances. */
  STAFFA_EVENT_INSTANCES_REMOVED = 37,
  /* BatchFaded sets the opacity of Batch to Value. */
  STAFFA_EVENT_BATCH_FADED = 38,
  /* PassedThrough says that a pawn has met, at Position, a wall or a ceiling of Actor in Cell, which is not
   * solid. It still stops the kernel's body, so that the run can go on. */
  STAFFA_EVENT_PASSED_THROUGH = 39,
  /* SolidsChanged says that a ban, a removed tile or a reset may have changed which props are solid. */
  STAFFA_EVENT_SOLIDS_CHANGED = 40,
};

/* The commands, for staffa_send. */
enum {
  STAFFA_COMMAND_WALK_TO = 1,
  STAFFA_COMMAND_DROP = 2,
  STAFFA_COMMAND_MOVE_PAWN = 3,
  STAFFA_COMMAND_TELEPORT = 4,
  STAFFA_COMMAND_SET_VELOCITY = 5,
  STAFFA_COMMAND_SET_PITCH = 6,
  STAFFA_COMMAND_ADD_PAWN = 7,
  STAFFA_COMMAND_REMOVE_PAWN = 8,
  STAFFA_COMMAND_FORCE_CELLS = 9,
  STAFFA_COMMAND_UNFORCE_ALL = 10,
  STAFFA_COMMAND_SHOW_ONLY = 11,
  STAFFA_COMMAND_SET_STREAMING = 12,
  STAFFA_COMMAND_SET_DISK = 13,
  STAFFA_COMMAND_FAIL_LOADS = 14,
  STAFFA_COMMAND_ADD_WANT = 15,
  STAFFA_COMMAND_LIFT_WANT = 16,
  STAFFA_COMMAND_ADD_BAN = 17,
  STAFFA_COMMAND_LIFT_BAN = 18,
  STAFFA_COMMAND_REMOVE_TILE = 19,
  STAFFA_COMMAND_REMOVE_TILES_AT = 20,
  STAFFA_COMMAND_FORCE_DRAW = 21,
  STAFFA_COMMAND_DESTROY_ACTOR = 22,
  STAFFA_COMMAND_MOVE_ACTOR = 23,
  STAFFA_COMMAND_SET_VALUE = 24,
  STAFFA_COMMAND_SPAWN_ACTOR = 25,
  STAFFA_COMMAND_RESET_REGION = 26,
  STAFFA_COMMAND_CHECKPOINT = 27,
  STAFFA_COMMAND_SET_DATA_LAYER = 28,
  STAFFA_COMMAND_SET_CONTAINER = 29,
  STAFFA_COMMAND_EMIT_EVENT = 30,
  STAFFA_COMMAND_RUN = 31,
  STAFFA_COMMAND_JUMP = 32,
  STAFFA_COMMAND_REMOVE_FLOOR_TILE = 33,
  STAFFA_COMMAND_LAUNCH = 34,
  STAFFA_COMMAND_PLAY_CLIP = 35,
};

/* Vec3 is a point or direction. In JSON it is [x, y, z]. */
typedef struct {
  double x;
  double y;
  double z;
} staffa_vec3;

/* WalkTo moves a pawn in a straight line over the coming ticks, through anything in the way. */
typedef struct {
  const char *pawn;
  staffa_vec3 to;
} staffa_walk_to;

/* Vec2 is a point or direction on the ground plane. In JSON it is [x, y]. */
typedef struct {
  double x;
  double y;
} staffa_vec2;

/* Drop lets a pawn's body fall, with a sideways velocity, until it leaves the level or lands. There it stops. */
typedef struct {
  const char *pawn;
  staffa_vec2 velocity;
} staffa_drop;

/* MovePawn sets a pawn's position and ends its motion. It is how a game moves its own pawn. Until the game
 * sends a SetVelocity, the pawn's velocity is taken from these moves. */
typedef struct {
  const char *pawn;
  staffa_vec3 to;
} staffa_move_pawn;

/* Teleport is MovePawn without hysteresis, and may hold the pawn until its floor is solid. */
typedef struct {
  const char *pawn;
  staffa_vec3 to;
} staffa_teleport;

/* SetVelocity tells prediction and the guard how a pawn moves. It does not move it, and a walk or fall
 * overrules it. */
typedef struct {
  const char *pawn;
  staffa_vec3 velocity;
} staffa_set_velocity;

/* SetPitch tells camera priority where a pawn looks, in degrees above the horizon. */
typedef struct {
  const char *pawn;
  double degrees;
} staffa_set_pitch;

/* AddPawn adds a pawn, as if by a teleport. */
typedef struct {
  const char *pawn;
  staffa_vec3 at;
} staffa_add_pawn;

/* RemovePawn removes a pawn. */
typedef struct {
  const char *pawn;
} staffa_remove_pawn;

/* CellID counts cells from world zero. In JSON it is [x, y, z]. */
typedef struct {
  int32_t x;
  int32_t y;
  int32_t z;
} staffa_cell_id;

/* Cells selects one cell, or with Slice every cell at its Z. */
typedef struct {
  staffa_cell_id id;
  bool slice;
} staffa_cells;

/* ForceCells pins cells to one presentation, whatever the bands and budgets say. Forcing ShowNothing lifts the
 * pin. */
typedef struct {
  staffa_cells cells;
  /* One of "", "hlod", "full". */
  const char *to;
} staffa_force_cells;

/* ShowOnly makes some cells Full, and hides the rest. */
typedef struct {
  staffa_cells cells;
} staffa_show_only;

/* Band reaches out from a pawn's cell, in cells. Around counts XY sub-cells. */
typedef struct {
  int64_t below;
  int64_t above;
  int64_t around;
} staffa_band;

/* Streaming says which cells are wanted, and how fast. Its JSON names are the world file's keys; lengths are
 * metres, times seconds, and a max of 0 is no limit. */
typedef struct {
  staffa_band full;
  staffa_band preload;
  staffa_band hlod;
  staffa_band unload;
  int64_t hysteresis_cells;
  double hysteresis_distance;
  double update_interval;
  int64_t max_loads_per_update;
  int64_t max_unloads_per_update;
  int64_t max_full_cells;
  int64_t max_hlod_cells;
  int64_t max_resident_bytes;
  double prediction_seconds;
  bool keep_below_on_fall;
  bool prioritize_above;
  bool camera_priority;
  bool hold_on_teleport;
  /* HoldForFloor turns the guard on. A real-time kernel sets it, and NoAutoHold, unless NoAutoHold is set
   * already. */
  bool hold_for_floor;
  /* NoAutoHold leaves HoldForFloor as it is in real time. With neither, the world file's hold_for_floor is
   * auto. */
  bool no_auto_hold;
  int64_t camera_cells;
  /* NoFar turns the far view off, as the world file's far: false does. */
  bool no_far;
} staffa_streaming;

/* SetStreaming replaces the streaming settings. */
typedef struct {
  staffa_streaming streaming;
} staffa_set_streaming;

/* Disk is the model of the simulated disk. */
typedef struct {
  /* Seconds before a request's first byte. */
  double latency;
  /* Bytes a second, shared by all requests. */
  double bandwidth;
  /* The share by which latency varies either way. */
  double jitter;
  /* The share of loads that fail. */
  double failure_rate;
  /* Profile names the file of [World.LoadTimes] in a world file. A running kernel's is empty. */
  const char *profile;
} staffa_disk;

/* SetDisk replaces the disk model. */
typedef struct {
  staffa_disk disk;
} staffa_set_disk;

/* FailLoads makes the next Count full loads of some cells fail. */
typedef struct {
  staffa_cells cells;
  int64_t count;
} staffa_fail_loads;

/* Want is the component of a game's own wish for cells, as for a scope or a cutscene. It only adds to what the
 * pawns want, and budgets serve those first. */
typedef struct {
  const char *name;
  staffa_vec3 at;
  /* Round the cell that holds At. */
  staffa_band band;
  /* Show is the least form in which the cells show. ShowNothing only preloads them. One of "", "hlod", "full". */
  const char *show;
} staffa_want;

/* AddWant adds a want, or changes the one of that name. */
typedef struct {
  staffa_want want;
} staffa_add_want;

/* LiftWant ends a want. */
typedef struct {
  const char *name;
} staffa_lift_want;

/* Ban is an area that holds only ghosts: a circle, a polygon, or a path with a width. */
typedef struct {
  const char *name;
  staffa_vec2 center;
  double radius;
  const staffa_vec2 *polygon;
  size_t polygon_count;
  const staffa_vec2 *path;
  size_t path_count;
  double width;
  /* Layers names those that it bans. With none it bans all. */
  const char *const *layers;
  size_t layers_count;
  /* Margin is the metres by which it reaches past its shape. */
  double margin;
} staffa_ban;

/* AddBan adds a ban, or reshapes the one of that name, and forces a pass. */
typedef struct {
  staffa_ban ban;
} staffa_add_ban;

/* LiftBan lifts a ban and forces a pass. */
typedef struct {
  const char *name;
} staffa_lift_ban;

/* Tile is a place on a grid, in axial coordinates. */
typedef struct {
  int32_t q;
  int32_t r;
} staffa_tile;

/* RemoveTile keeps a tile empty until a reset of one of its layer's regions. In a layer on floors it empties
 * every floor. */
typedef struct {
  const char *layer;
  staffa_tile tile;
} staffa_remove_tile;

/* RemoveTilesAt is RemoveTile for the tile of each layer at a point. */
typedef struct {
  staffa_vec2 at;
} staffa_remove_tiles_at;

/* DestroyActor ends an actor, and those attached to it, until a reset brings it back. */
typedef struct {
  const char *actor;
} staffa_destroy_actor;

/* Quat is a rotation as a unit quaternion. In JSON it is [x, y, z, w]. */
typedef struct {
  double x;
  double y;
  double z;
  double w;
} staffa_quat;

/* MoveActor moves an actor and those attached to it. They then belong to the cell where it is, and are floors
 * there. A zero Rotation keeps the old one. It overrules their clips. */
typedef struct {
  const char *actor;
  staffa_vec3 to;
  staffa_quat rotation;
} staffa_move_actor;

/* SetValue stores a value that stays with an actor through streaming and saves. */
typedef struct {
  const char *actor;
  const char *key;
  const char *value;
} staffa_set_value;

/* SpawnActor adds an actor to the main world. Unless the world's rules say otherwise, a reset of its region
 * removes it. The name of a spawned actor that was destroyed may be used again. */
typedef struct {
  const char *actor;
  const char *class_name;
  staffa_vec3 at;
  const char *region;
} staffa_spawn_actor;

/* ResetRegion applies the policy of each record in a region, and loads nothing. A Container, by name or UUID,
 * narrows it to that container's own actors. Container may also be an actor, which stands for its own. */
typedef struct {
  const char *region;
  const char *container;
} staffa_reset_region;

/* SetDataLayer turns a data layer on or off. All start on. */
typedef struct {
  const char *layer;
  bool on;
} staffa_set_data_layer;

/* SetContainer loads, unloads or drops a container and those inside it. */
typedef struct {
  const char *container;
  /* One of "loaded", "unloaded", "dropped". */
  const char *state;
} staffa_set_container;

/* EmitEvent emits one of a game's own events, with these fields. Its Kind has a dot, as in "bell.rung", which
 * keeps it apart from every kind of the kernel's. */
typedef struct {
  const char *kind;
  const char *name;
  staffa_vec3 position;
  double value;
} staffa_emit_event;

/* Run drives a pawn's body, a capsule, at a velocity until it is told otherwise. The body collides, steps and
 * falls. Zero stops it. WalkTo, MovePawn and Teleport make it a point again. */
typedef struct {
  const char *pawn;
  staffa_vec2 velocity;
} staffa_run;

/* Jump makes a pawn's body jump in the next tick, if it stands. It keeps the velocity of a Run. */
typedef struct {
  const char *pawn;
} staffa_jump;

/* RemoveFloorTile is RemoveTile for one floor, which is known by its height in centimetres. */
typedef struct {
  const char *layer;
  staffa_tile tile;
  int32_t floor;
} staffa_remove_floor_tile;

/* Launch throws a pawn's body with a velocity, as a bounce pad does. It stops where it lands, unless a Run
 * takes over. */
typedef struct {
  const char *pawn;
  staffa_vec3 velocity;
} staffa_launch;

/* PlayClip plays a clip once, from its start, and leaves the actor at its end. An empty Clip is the actor's
 * first. It takes along the other actors of the same rig that the clip moves, and undoes a MoveActor. */
typedef struct {
  const char *actor;
  const char *clip;
} staffa_play_clip;

/* Pawn is the component of something that streaming follows. */
typedef struct {
  const char *name;
  /* Of its feet. */
  staffa_vec3 position;
  staffa_vec3 velocity;
  double pitch;
  /* It trails Position by the hysteresis distance. */
  staffa_cell_id cell;
  /* One of "still", "walking", "falling", "running". */
  const char *motion;
  /* Of a walk. */
  staffa_vec3 target;
  bool held;
  /* The tick at which a hold began. */
  int64_t held_at;
  /* HeldForFloor means that the guard holds it, and not a teleport. */
  bool held_for_floor;
} staffa_pawn;

/* Stats counts what streaming has done, and what it holds. */
typedef struct {
  int64_t tick;
  /* Requests so far, for cells and proxies. A cancelled load counts as an unload. */
  int64_t loads;
  int64_t unloads;
  int64_t failures;
  int64_t in_flight;
  /* Loads that wait for a request budget. */
  int64_t queued;
  int64_t cell_count;
  int64_t full_cells;
  int64_t hlod_cells;
  /* Cells that budgets demote. */
  int64_t shortfall;
  /* Bytes of cells, proxies and the persistent rest. */
  int64_t resident_bytes;
  int64_t peak_resident_bytes;
} staffa_stats;

/* Instance is the transform of a placed tile's mesh. */
typedef struct {
  /* From the origin of its batch. */
  float offset[3];
  /* A unit quaternion: x, y, z, w. */
  float rotation[4];
  float scale;
} staffa_instance;

/* Variation is what an [Instance] has besides, in a layer with stretch or tint. It is kept in a list of its
 * own, parallel to the instances, so other layers pay nothing for it. */
typedef struct {
  /* Stretch multiplies the scale along the mesh's own up axis, before the rotation. It is 1 without stretch. */
  float stretch;
  /* Tint multiplies the base colour: linear red, green and blue. It is white without tint. */
  float tint[3];
} staffa_variation;

/* Event is a [components.Event] as it crosses. It is staffa_event in C, and JavaScript reads it where it lies. */
typedef struct {
  staffa_vec3 position;
  double value;
  /* Name and Text end with a zero byte. Text is why a load failed, or a game's own kind. */
  const char *name;
  const char *text;
  /* The kernel's own, not a copy. */
  const staffa_instance *instances;
  /* One for each instance, or null if the layer has no stretch and no tint. */
  const staffa_variation *variations;
  /* Of Instances. */
  int32_t count;
  int32_t kind;
  staffa_cell_id cell;
  int32_t proxy;
  int32_t actor;
  int32_t batch;
  int32_t layer;
  int32_t mesh;
  int32_t ghost;
  int32_t index;
  int32_t from;
  int32_t reserved;
} staffa_event;

/* Request asks the host to load a package, or to release it. It is staffa_request in C. */
typedef struct {
  /* Paths has the package's files, textures and shared meshes, in that order. Each is ended by a zero byte. A
   * release has none. */
  const char *paths;
  uint32_t handle;
  int32_t release;
  staffa_cell_id cell;
  /* Into the world's cells. */
  int32_t index;
  int32_t proxy;
  int32_t files;
  int32_t textures;
  int32_t meshes;
} staffa_request;

/* ActorPose is where a loaded animated actor is. */
typedef struct {
  double position[3];
  /* A quaternion: x, y, z, w. */
  double rotation[4];
  /* Turn, and then Shift, take it from where its package has it to where it is. */
  double turn[4];
  double shift[3];
  /* Actor is its index among the level's actors, as in events, and Animated among the world's animated ones. */
  int32_t actor;
  int32_t animated;
} staffa_actor_pose;

/* FarFile is a group of the far view that the host should have now. It is staffa_far_file in C. */
typedef struct {
  /* Path is that of a GLB which needs no other file. It is ended by a zero byte. */
  const char *path;
  /* Into the world's far groups. */
  int32_t index;
  /* Shown has a bit for each part to draw. Part i is the scene's root node i. */
  uint32_t shown;
} staffa_far_file;

/* End of the generated types. */

/* All zero runs as `staffa run` does: with the simulated disk, and the same result every time. */
typedef struct {
  /* Keys of the world file, each KEY=VALUE. */
  const char *const *sets;
  size_t set_count;
  /* Threads for hex layers; 0 is one for each core. */
  int32_t workers;
  /* You are asked for each package: see staffa_requests. */
  bool host_loads;
  /* Loads end when you answer, and hex passes when they are ready. A step never waits. */
  bool real_time;
  /* Leaves the level's collision unread, for a game that moves its own pawn. staffa_drop is then refused. */
  bool skip_floors;
} staffa_options;

/* The message of this thread's latest error. It is never NULL, and lasts until the thread's next error. */
const char *staffa_error(void);

/* Opens a built folder or, without host_loads, also a world file, a level, or "" for the demo. The options may be NULL.
 * With host_loads and partition.mode visibility it is pending until every package is there, and *kernel is good. */
staffa_status staffa_open(const char *path, const staffa_options *options, staffa_kernel *kernel);

/* Ends a kernel and its recording. Release whatever packages you still hold. */
staffa_status staffa_close(staffa_kernel kernel);

/* Applies a command at once. Its events come with the next step's. The staffa_send_ functions below are typed. */
staffa_status staffa_send(staffa_kernel kernel, int32_t command, const void *record, size_t size);

/* Advances one tick. With host_loads and no real_time it is pending while a request has no answer: then call it again. */
staffa_status staffa_step(staffa_kernel kernel);

/* The events of the tick that the last step or resume took, if it took one. They last until the next step, resume, do or load. */
staffa_status staffa_events(staffa_kernel kernel, const staffa_event **events, size_t *count);

/* Events that build the present from nothing. They last until the next resync, command or step. */
staffa_status staffa_resync(staffa_kernel kernel, const staffa_event **events, size_t *count);

/* Where each loaded animated actor is. Clips send no events, so ask after each step. They last until it is called again. */
staffa_status staffa_poses(staffa_kernel kernel, const staffa_actor_pose **poses, size_t *count);

/* Takes the requests that you have not seen. Call it after each step, and whenever a call is pending. They last until it is
 * called again. A release follows every load, failed ones too, with the same handle: free the package, or abandon it. */
staffa_status staffa_requests(staffa_kernel kernel, const staffa_request **requests, size_t *count);

/* Answers a request to load, whenever you are ready. With no failure the package is ready to show. Otherwise that text
 * comes back in STAFFA_EVENT_LOAD_FAILED, and the kernel asks again later. */
staffa_status staffa_answer(staffa_kernel kernel, uint32_t request, const char *failure);

/* The far view: all of the level that no cell or proxy shows. Give the indices of the files that you have loaded, and get
 * the files to have. Load those that you lack, and free or abandon any that is not listed. Call it after each step.
 * They last until it is called again. */
staffa_status staffa_far(staffa_kernel kernel, const int32_t *loaded, size_t loaded_count, const staffa_far_file **files, size_t *count);

/* Says whether some bytes are the folder's file of that path, as the build left it. */
staffa_status staffa_check(staffa_kernel kernel, const char *path, const void *bytes, size_t size);

/* Checks the bytes of a packed copy, such as "cells/z0.glb.packed", and gives the plain file. Call it from any thread.
 * Give *plain to staffa_free when you are done with it. */
staffa_status staffa_unpack(staffa_kernel kernel, const char *path, const void *packed, size_t size, void **plain, size_t *plain_size);
void staffa_free(void *plain);

/* The calls that give JSON or bytes share one buffer, which lasts until the next of them, or the next staffa_get. */

/* Carries out a line of the console. *json, if json is not NULL, is its answer or "". A line that steps is pending between its ticks. */
staffa_status staffa_do(staffa_kernel kernel, const char *line, const char **json);

/* Carries on a pending open, do or load, by at most one tick. */
staffa_status staffa_resume(staffa_kernel kernel, const char **json);

/* Answers one of: world, pawn NAME, pawns, cells, actor NAME, actors GLOB, moved, stats, streaming, disk, layers, tiles LAYER, bans,
 * last_reset, inspect, settled. The name may be NULL. "world" has every cell's files, the animated actors, the props and the layers.
 * For your own physics, solid_props X0,Y0,X1,Y1 has the solid props in an area, and prop_colliders MESH their shapes. */
staffa_status staffa_query(staffa_kernel kernel, const char *what, const char *name, const char **json);

/* A query into a struct. The staffa_get_ functions below are typed. */
staffa_status staffa_get(staffa_kernel kernel, const char *what, const char *name, void *record, size_t size);

/* Sums up the state, the same as in Go and JavaScript. */
staffa_status staffa_hash(staffa_kernel kernel, uint64_t *hash);

/* Fills heights with the terrain's at each (x, y), or NaN where there is none. */
staffa_status staffa_heights(staffa_kernel kernel, const double *xs, const double *ys, double *heights, size_t count);

/* Gives the whole state. */
staffa_status staffa_save(staffa_kernel kernel, const void **bytes, size_t *size);

/* Replaces the state, and reports how well the save fitted; json may be NULL. It is pending until you have answered for
 * the packages that the save has resident, and you may step meanwhile. The next events start with STAFFA_EVENT_CLEARED. */
staffa_status staffa_load(staffa_kernel kernel, const void *bytes, size_t size, const char **json);

/* Starts a recording for `staffa replay`, and ends any earlier one. It goes to a file as the game runs, or with a NULL path
 * stays in memory. With keep_last above 0 only so many seconds are kept, and the file is written at the end. */
staffa_status staffa_record(staffa_kernel kernel, const char *path, double keep_last);

/* Gives the recording that is in memory so far, and may end it. */
staffa_status staffa_recording(staffa_kernel kernel, bool stop, const void **bytes, size_t *size);

/* The helpers below are generated: `go generate ./bindings/...` */
static inline staffa_status staffa_send_walk_to(staffa_kernel k, staffa_walk_to c) { return staffa_send(k, STAFFA_COMMAND_WALK_TO, &c, sizeof c); }
static inline staffa_status staffa_send_drop(staffa_kernel k, staffa_drop c) { return staffa_send(k, STAFFA_COMMAND_DROP, &c, sizeof c); }
static inline staffa_status staffa_send_move_pawn(staffa_kernel k, staffa_move_pawn c) { return staffa_send(k, STAFFA_COMMAND_MOVE_PAWN, &c, sizeof c); }
static inline staffa_status staffa_send_teleport(staffa_kernel k, staffa_teleport c) { return staffa_send(k, STAFFA_COMMAND_TELEPORT, &c, sizeof c); }
static inline staffa_status staffa_send_set_velocity(staffa_kernel k, staffa_set_velocity c) { return staffa_send(k, STAFFA_COMMAND_SET_VELOCITY, &c, sizeof c); }
static inline staffa_status staffa_send_set_pitch(staffa_kernel k, staffa_set_pitch c) { return staffa_send(k, STAFFA_COMMAND_SET_PITCH, &c, sizeof c); }
static inline staffa_status staffa_send_add_pawn(staffa_kernel k, staffa_add_pawn c) { return staffa_send(k, STAFFA_COMMAND_ADD_PAWN, &c, sizeof c); }
static inline staffa_status staffa_send_remove_pawn(staffa_kernel k, staffa_remove_pawn c) { return staffa_send(k, STAFFA_COMMAND_REMOVE_PAWN, &c, sizeof c); }
static inline staffa_status staffa_send_force_cells(staffa_kernel k, staffa_force_cells c) { return staffa_send(k, STAFFA_COMMAND_FORCE_CELLS, &c, sizeof c); }
/* UnforceAll lifts every pin, and ShowOnly. */
static inline staffa_status staffa_send_unforce_all(staffa_kernel k) { return staffa_send(k, STAFFA_COMMAND_UNFORCE_ALL, NULL, 0); }
static inline staffa_status staffa_send_show_only(staffa_kernel k, staffa_show_only c) { return staffa_send(k, STAFFA_COMMAND_SHOW_ONLY, &c, sizeof c); }
static inline staffa_status staffa_send_set_streaming(staffa_kernel k, staffa_set_streaming c) { return staffa_send(k, STAFFA_COMMAND_SET_STREAMING, &c, sizeof c); }
static inline staffa_status staffa_send_set_disk(staffa_kernel k, staffa_set_disk c) { return staffa_send(k, STAFFA_COMMAND_SET_DISK, &c, sizeof c); }
static inline staffa_status staffa_send_fail_loads(staffa_kernel k, staffa_fail_loads c) { return staffa_send(k, STAFFA_COMMAND_FAIL_LOADS, &c, sizeof c); }
static inline staffa_status staffa_send_add_want(staffa_kernel k, staffa_add_want c) { return staffa_send(k, STAFFA_COMMAND_ADD_WANT, &c, sizeof c); }
static inline staffa_status staffa_send_lift_want(staffa_kernel k, staffa_lift_want c) { return staffa_send(k, STAFFA_COMMAND_LIFT_WANT, &c, sizeof c); }
static inline staffa_status staffa_send_add_ban(staffa_kernel k, staffa_add_ban c) { return staffa_send(k, STAFFA_COMMAND_ADD_BAN, &c, sizeof c); }
static inline staffa_status staffa_send_lift_ban(staffa_kernel k, staffa_lift_ban c) { return staffa_send(k, STAFFA_COMMAND_LIFT_BAN, &c, sizeof c); }
static inline staffa_status staffa_send_remove_tile(staffa_kernel k, staffa_remove_tile c) { return staffa_send(k, STAFFA_COMMAND_REMOVE_TILE, &c, sizeof c); }
static inline staffa_status staffa_send_remove_tiles_at(staffa_kernel k, staffa_remove_tiles_at c) { return staffa_send(k, STAFFA_COMMAND_REMOVE_TILES_AT, &c, sizeof c); }
/* ForceDraw starts a pass however little the pawns have moved. */
static inline staffa_status staffa_send_force_draw(staffa_kernel k) { return staffa_send(k, STAFFA_COMMAND_FORCE_DRAW, NULL, 0); }
static inline staffa_status staffa_send_destroy_actor(staffa_kernel k, staffa_destroy_actor c) { return staffa_send(k, STAFFA_COMMAND_DESTROY_ACTOR, &c, sizeof c); }
static inline staffa_status staffa_send_move_actor(staffa_kernel k, staffa_move_actor c) { return staffa_send(k, STAFFA_COMMAND_MOVE_ACTOR, &c, sizeof c); }
static inline staffa_status staffa_send_set_value(staffa_kernel k, staffa_set_value c) { return staffa_send(k, STAFFA_COMMAND_SET_VALUE, &c, sizeof c); }
static inline staffa_status staffa_send_spawn_actor(staffa_kernel k, staffa_spawn_actor c) { return staffa_send(k, STAFFA_COMMAND_SPAWN_ACTOR, &c, sizeof c); }
static inline staffa_status staffa_send_reset_region(staffa_kernel k, staffa_reset_region c) { return staffa_send(k, STAFFA_COMMAND_RESET_REGION, &c, sizeof c); }
/* Checkpoint notes the state of every actor with the checkpoint policy. */
static inline staffa_status staffa_send_checkpoint(staffa_kernel k) { return staffa_send(k, STAFFA_COMMAND_CHECKPOINT, NULL, 0); }
static inline staffa_status staffa_send_set_data_layer(staffa_kernel k, staffa_set_data_layer c) { return staffa_send(k, STAFFA_COMMAND_SET_DATA_LAYER, &c, sizeof c); }
static inline staffa_status staffa_send_set_container(staffa_kernel k, staffa_set_container c) { return staffa_send(k, STAFFA_COMMAND_SET_CONTAINER, &c, sizeof c); }
static inline staffa_status staffa_send_emit_event(staffa_kernel k, staffa_emit_event c) { return staffa_send(k, STAFFA_COMMAND_EMIT_EVENT, &c, sizeof c); }
static inline staffa_status staffa_send_run(staffa_kernel k, staffa_run c) { return staffa_send(k, STAFFA_COMMAND_RUN, &c, sizeof c); }
static inline staffa_status staffa_send_jump(staffa_kernel k, staffa_jump c) { return staffa_send(k, STAFFA_COMMAND_JUMP, &c, sizeof c); }
static inline staffa_status staffa_send_remove_floor_tile(staffa_kernel k, staffa_remove_floor_tile c) { return staffa_send(k, STAFFA_COMMAND_REMOVE_FLOOR_TILE, &c, sizeof c); }
static inline staffa_status staffa_send_launch(staffa_kernel k, staffa_launch c) { return staffa_send(k, STAFFA_COMMAND_LAUNCH, &c, sizeof c); }
static inline staffa_status staffa_send_play_clip(staffa_kernel k, staffa_play_clip c) { return staffa_send(k, STAFFA_COMMAND_PLAY_CLIP, &c, sizeof c); }

static inline staffa_status staffa_get_disk(staffa_kernel k, staffa_disk *out) { return staffa_get(k, "disk", NULL, out, sizeof *out); }
static inline staffa_status staffa_get_pawn(staffa_kernel k, const char *name, staffa_pawn *out) { return staffa_get(k, "pawn", name, out, sizeof *out); }
static inline staffa_status staffa_get_stats(staffa_kernel k, staffa_stats *out) { return staffa_get(k, "stats", NULL, out, sizeof *out); }
static inline staffa_status staffa_get_streaming(staffa_kernel k, staffa_streaming *out) { return staffa_get(k, "streaming", NULL, out, sizeof *out); }

/* End of the generated helpers. */

#ifdef __cplusplus
}
#endif

#endif
