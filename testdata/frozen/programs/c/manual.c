/* manual FOLDER RECORDING */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "staffa.h"

#define HOLDS(condition) holds(condition, #condition, __LINE__)
#define OK(call) HOLDS((call) == STAFFA_OK)

static staffa_kernel k;
static const char *folder, *json;
static bool seen[256];

static void holds(bool condition, const char *text, int line) {
  if (!condition) {
    fprintf(stderr, "line %d: %s: %s\n", line, text, staffa_error());
    exit(1);
  }
}

static void check_file(const char *path) {
  static char name[4096], bytes[1 << 22];
  snprintf(name, sizeof name, "%s/%s", folder, path);
  FILE *file = fopen(name, "rb");
  HOLDS(file != NULL);
  size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  OK(staffa_check(k, path, bytes, size));
  HOLDS(staffa_check(k, path, bytes, size / 2) == STAFFA_DAMAGED);
}

static void serve(void) {
  const staffa_request *requests;
  size_t count;
  OK(staffa_requests(k, &requests, &count));
  for (const staffa_request *r = requests; r < requests + count; r++) {
    if (r->release) continue;
    const char *path = r->paths;
    for (int i = 0; i < r->files + r->textures; i++, path += strlen(path) + 1) check_file(path);
    OK(staffa_answer(k, r->handle, NULL));
  }
}

static void look(void) {
  const staffa_event *events;
  size_t count;
  OK(staffa_events(k, &events, &count));
  for (const staffa_event *e = events; e < events + count; e++) {
    seen[e->kind] = true;
    if (e->kind == STAFFA_EVENT_INSTANCES_ADDED) HOLDS(e->count > 0 && e->instances[0].scale > 0 && e->variations[0].stretch > 0);
  }
}

static void finish(staffa_status status) {
  for (; status == STAFFA_PENDING; status = staffa_resume(k, &json)) {
    look();
    serve();
  }
  OK(status);
}

static void move_pawns(void) {
  const staffa_vec3 up = {0, 20, 41};
  const staffa_vec2 east = {1, 0};
  OK(staffa_send_add_pawn(k, (staffa_add_pawn){.pawn = "guest", .at = up}));
  OK(staffa_send_walk_to(k, (staffa_walk_to){.pawn = "guest", .to = {0, 21, 41}}));
  OK(staffa_send_drop(k, (staffa_drop){.pawn = "guest", .velocity = east}));
  OK(staffa_send_run(k, (staffa_run){.pawn = "guest", .velocity = east}));
  OK(staffa_send_jump(k, (staffa_jump){.pawn = "guest"}));
  OK(staffa_send_remove_pawn(k, (staffa_remove_pawn){.pawn = "guest"}));
  OK(staffa_send_teleport(k, (staffa_teleport){.to = up}));
  OK(staffa_send_move_pawn(k, (staffa_move_pawn){.to = up}));
  OK(staffa_send_set_velocity(k, (staffa_set_velocity){.velocity = {0, 0, 0}}));
  OK(staffa_send_set_pitch(k, (staffa_set_pitch){.degrees = 10}));
  staffa_pawn pawn;
  OK(staffa_get_pawn(k, NULL, &pawn));
  HOLDS(pawn.position.z == 41 && pawn.pitch == 10 && !strcmp(pawn.name, "player") && !strcmp(pawn.motion, "still"));
}

static void steer_streaming(void) {
  const staffa_cells slice = {.id = {0, 0, 2}, .slice = true};
  staffa_set_streaming set;
  staffa_set_disk disk;
  OK(staffa_get_streaming(k, &set.streaming));
  set.streaming.hold_for_floor = true;
  set.streaming.preload.below++;
  set.streaming.unload.below++;
  OK(staffa_send_set_streaming(k, set));
  OK(staffa_get_disk(k, &disk.disk));
  HOLDS(disk.disk.latency == 0.05);
  OK(staffa_send_set_disk(k, disk));
  OK(staffa_send_fail_loads(k, (staffa_fail_loads){.cells = slice, .count = 1}));
  OK(staffa_send_force_cells(k, (staffa_force_cells){.cells = slice, .to = "full"}));
  OK(staffa_send_show_only(k, (staffa_show_only){.cells = slice}));
  OK(staffa_send_unforce_all(k));
  OK(staffa_send_add_want(k, (staffa_add_want){.want = {.name = "scope", .at = {0, 0, 75}, .band = {.above = 1}, .show = "hlod"}}));
  OK(staffa_send_lift_want(k, (staffa_lift_want){.name = "scope"}));
}

static void edit_world(void) {
  OK(staffa_send_add_ban(k, (staffa_add_ban){.ban = {.name = "camp", .center = {0, 0}, .radius = 4, .margin = 1}}));
  OK(staffa_send_lift_ban(k, (staffa_lift_ban){.name = "camp"}));
  OK(staffa_send_remove_tile(k, (staffa_remove_tile){.layer = "trees", .tile = {.q = 1, .r = 1}}));
  OK(staffa_send_remove_tiles_at(k, (staffa_remove_tiles_at){.at = {9, 9}}));
  OK(staffa_send_force_draw(k));
  OK(staffa_send_spawn_actor(k, (staffa_spawn_actor){.actor = "troll", .class_name = "Troll", .at = {0, 20, 41}, .region = "forest"}));
  OK(staffa_send_move_actor(k, (staffa_move_actor){.actor = "troll", .to = {1, 20, 41}, .rotation = {.w = 1}}));
  OK(staffa_send_set_value(k, (staffa_set_value){.actor = "troll", .key = "mood", .value = "grim"}));
  OK(staffa_query(k, "actor", "troll", &json));
  HOLDS(strstr(json, "grim") != NULL);
  OK(staffa_send_checkpoint(k));
  OK(staffa_send_destroy_actor(k, (staffa_destroy_actor){.actor = "troll"}));
  OK(staffa_send_reset_region(k, (staffa_reset_region){.region = "forest"}));
  OK(staffa_send_emit_event(k, (staffa_emit_event){.kind = "bell.rung", .name = "tenor", .value = 1}));
  HOLDS(staffa_send_remove_floor_tile(k, (staffa_remove_floor_tile){.layer = "absent", .floor = 100}) == STAFFA_REFUSED);
  HOLDS(staffa_send_set_data_layer(k, (staffa_set_data_layer){.layer = "absent", .on = true}) == STAFFA_REFUSED);
  HOLDS(staffa_send_set_container(k, (staffa_set_container){.container = "absent", .state = "unloaded"}) == STAFFA_REFUSED);
}

static void ask(void) {
  const char *queries[] = {"world", "pawn", "pawns", "cells", "moved", "stats", "streaming", "disk", "layers", "bans", "last_reset", "inspect", "settled"};
  for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) OK(staffa_query(k, queries[i], NULL, &json));
  OK(staffa_query(k, "tiles", "trees", &json));
  staffa_stats stats;
  OK(staffa_get_stats(k, &stats));
  HOLDS(stats.tick > 0 && stats.loads > 0 && stats.full_cells > 0 && stats.resident_bytes <= stats.peak_resident_bytes);
  double x = 5, height = -1;
  OK(staffa_heights(k, &x, &x, &height, 1));
  HOLDS(height == 0);
  const staffa_event *events;
  size_t count;
  OK(staffa_resync(k, &events, &count));
  HOLDS(count > 0 && events[0].kind == STAFFA_EVENT_CLEARED);
}

static void save_and_load(void) {
  uint64_t before, after;
  const void *bytes;
  size_t size;
  OK(staffa_hash(k, &before));
  OK(staffa_save(k, &bytes, &size));
  void *copy = memcpy(malloc(size), bytes, size);
  finish(staffa_do(k, "sim.Step 3", NULL));
  finish(staffa_load(k, copy, size, NULL));
  free(copy);
  OK(staffa_hash(k, &after));
  HOLDS(before == after);
  OK(staffa_record(k, NULL, 60));
  OK(staffa_recording(k, true, &bytes, &size));
  HOLDS(size > 18 && !memcmp(bytes, "# staffa recording", 18));
}

/* Other languages copy these numbers. */
static void check_numbers(void) {
  HOLDS(STAFFA_OK == 0 && STAFFA_PENDING == 1 && STAFFA_REFUSED == -1 && STAFFA_STALE_HANDLE == -2);
  HOLDS(STAFFA_NULL_POINTER == -3 && STAFFA_UNREADABLE == -4 && STAFFA_DAMAGED == -5 && STAFFA_WRONG_VERSION == -6);
  HOLDS(STAFFA_FAILED == -7 && STAFFA_BUSY == -8 && STAFFA_INTERNAL == -9 && STAFFA_EVENT_GAME == 0);
  HOLDS(STAFFA_EVENT_CLEARED == 1 && STAFFA_EVENT_PAWN_ADDED == 2 && STAFFA_EVENT_PAWN_REMOVED == 3);
  HOLDS(STAFFA_EVENT_PAWN_MOVED == 4 && STAFFA_EVENT_PAWN_HELD == 5 && STAFFA_EVENT_PAWN_RELEASED == 6);
  HOLDS(STAFFA_EVENT_PAWN_ARRIVED == 7 && STAFFA_EVENT_PAWN_LANDED == 8 && STAFFA_EVENT_PAWN_FELL_OUT == 9);
  HOLDS(STAFFA_EVENT_FELL_THROUGH == 10 && STAFFA_EVENT_LOAD_REQUESTED == 11 && STAFFA_EVENT_LOAD_FINISHED == 12);
  HOLDS(STAFFA_EVENT_LOAD_FAILED == 13 && STAFFA_EVENT_LOAD_CANCELLED == 14 && STAFFA_EVENT_UNLOADED == 15);
  HOLDS(STAFFA_EVENT_CELL_SHOWN == 16 && STAFFA_EVENT_CELL_HIDDEN == 17 && STAFFA_EVENT_PROXY_SHOWN == 18);
  HOLDS(STAFFA_EVENT_PROXY_HIDDEN == 19 && STAFFA_EVENT_BUDGET_SHORT == 20 && STAFFA_EVENT_ACTOR_APPEARED == 21);
  HOLDS(STAFFA_EVENT_ACTOR_STREAMED_OUT == 22 && STAFFA_EVENT_ACTOR_DESTROYED == 23);
  HOLDS(STAFFA_EVENT_ACTOR_CHANGED == 24 && STAFFA_EVENT_ACTOR_WAITING == 25 && STAFFA_EVENT_ACTOR_LIVE == 26);
  HOLDS(STAFFA_EVENT_COMPONENT_UNSAVED == 27 && STAFFA_EVENT_REGION_RESET == 28 && STAFFA_EVENT_BAN_ADDED == 29);
  HOLDS(STAFFA_EVENT_BAN_LIFTED == 30 && STAFFA_EVENT_PASS_STARTED == 31 && STAFFA_EVENT_PASS_FINISHED == 32);
  HOLDS(STAFFA_EVENT_BATCH_CREATED == 33 && STAFFA_EVENT_BATCH_REMOVED == 34 && STAFFA_EVENT_INSTANCES_ADDED == 35);
  HOLDS(STAFFA_EVENT_INSTANCE_MOVED == 36 && STAFFA_EVENT_INSTANCES_REMOVED == 37 && STAFFA_EVENT_BATCH_FADED == 38);
  HOLDS(STAFFA_COMMAND_WALK_TO == 1 && STAFFA_COMMAND_DROP == 2 && STAFFA_COMMAND_MOVE_PAWN == 3);
  HOLDS(STAFFA_COMMAND_TELEPORT == 4 && STAFFA_COMMAND_SET_VELOCITY == 5 && STAFFA_COMMAND_SET_PITCH == 6);
  HOLDS(STAFFA_COMMAND_ADD_PAWN == 7 && STAFFA_COMMAND_REMOVE_PAWN == 8 && STAFFA_COMMAND_FORCE_CELLS == 9);
  HOLDS(STAFFA_COMMAND_UNFORCE_ALL == 10 && STAFFA_COMMAND_SHOW_ONLY == 11 && STAFFA_COMMAND_SET_STREAMING == 12);
  HOLDS(STAFFA_COMMAND_SET_DISK == 13 && STAFFA_COMMAND_FAIL_LOADS == 14 && STAFFA_COMMAND_ADD_WANT == 15);
  HOLDS(STAFFA_COMMAND_LIFT_WANT == 16 && STAFFA_COMMAND_ADD_BAN == 17 && STAFFA_COMMAND_LIFT_BAN == 18);
  HOLDS(STAFFA_COMMAND_REMOVE_TILE == 19 && STAFFA_COMMAND_REMOVE_TILES_AT == 20 && STAFFA_COMMAND_FORCE_DRAW == 21);
  HOLDS(STAFFA_COMMAND_DESTROY_ACTOR == 22 && STAFFA_COMMAND_MOVE_ACTOR == 23 && STAFFA_COMMAND_SET_VALUE == 24);
  HOLDS(STAFFA_COMMAND_SPAWN_ACTOR == 25 && STAFFA_COMMAND_RESET_REGION == 26 && STAFFA_COMMAND_CHECKPOINT == 27);
  HOLDS(STAFFA_COMMAND_SET_DATA_LAYER == 28 && STAFFA_COMMAND_SET_CONTAINER == 29 && STAFFA_COMMAND_EMIT_EVENT == 30);
  HOLDS(STAFFA_COMMAND_RUN == 31 && STAFFA_COMMAND_JUMP == 32 && STAFFA_COMMAND_REMOVE_FLOOR_TILE == 33);
}

int main(int argc, char **argv) {
  HOLDS(argc == 3);
  folder = argv[1];
  const char *sets[] = {"disk.latency=0.05"};
  staffa_options options = {.sets = sets, .set_count = 1, .workers = 1, .host_loads = true};
  finish(staffa_open(folder, &options, &k));
  OK(staffa_record(k, argv[2], 0));
  move_pawns();
  steer_streaming();
  edit_world();
  finish(staffa_do(k, "sim.Settle", &json));
  HOLDS(seen[STAFFA_EVENT_GAME] && seen[STAFFA_EVENT_CELL_SHOWN] && seen[STAFFA_EVENT_PROXY_SHOWN] && seen[STAFFA_EVENT_INSTANCES_ADDED]);
  ask();
  save_and_load();
  HOLDS(staffa_do(k, "expect tick == 0", NULL) == STAFFA_FAILED);
  HOLDS(staffa_hash(k, NULL) == STAFFA_NULL_POINTER);
  OK(staffa_close(k));
  HOLDS(staffa_step(k) == STAFFA_STALE_HANDLE);

  memset(seen, 0, sizeof seen);
  options = (staffa_options){.host_loads = true, .real_time = true, .skip_floors = true};
  OK(staffa_open(folder, &options, &k));
  OK(staffa_record(k, argv[2], 0));
  for (int tick = 0; tick < 60; tick++) {
    OK(staffa_step(k));
    look();
    serve();
  }
  HOLDS(seen[STAFFA_EVENT_CELL_SHOWN]);
  OK(staffa_close(k));

  check_numbers();
  puts("ok");
  return 0;
}
