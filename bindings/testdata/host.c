/* Runs the lines of its input on a folder, misuses the library, and prints the last hash. It is C99 and C++. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "staffa.h"

#define WANT(call, status, words) want(call, status, words, __LINE__)
#define OK(call) WANT(call, STAFFA_OK, "")
#define HOLDS(truth) OK((truth) ? STAFFA_OK : STAFFA_FAILED)

static staffa_kernel k;
static long instances;

static void want(staffa_status got, staffa_status status, const char *words, int line) {
  if (got != status || !strstr(staffa_error(), words)) {
    fprintf(stderr, "line %d: status %d: %s\n", line, got, staffa_error());
    exit(1);
  }
}

static void finish(staffa_status status) {
  for (;; status = staffa_resume(k, NULL)) {
    const staffa_request *r;
    const staffa_event *e;
    size_t count;
    HOLDS(status >= 0);
    OK(staffa_events(k, &e, &count));
    for (; count--; e++)
      for (int i = 0; i < e->count; i++) instances += e->kind == STAFFA_EVENT_INSTANCES_ADDED && e->batch > 0 && e->instances[i].scale > 0.5f;
    OK(staffa_requests(k, &r, &count));
    for (; count--; r++) {
      if (r->release) continue;
      HOLDS(strstr(r->paths, r->proxy ? "proxies/" : "cells/"));
      OK(staffa_answer(k, r->handle, NULL));
      WANT(staffa_answer(k, r->handle, NULL), STAFFA_STALE_HANDLE, "stale");
    }
    if (status == STAFFA_OK) return;
  }
}

static void misuse(void) {
  staffa_move_pawn move = {"nobody", {1, 2, 3}};
  WANT(staffa_send_move_pawn(k, move), STAFFA_REFUSED, "nobody");
  WANT(staffa_send(k, STAFFA_COMMAND_MOVE_PAWN, NULL, sizeof move), STAFFA_NULL_POINTER, "null");
  WANT(staffa_send(k, STAFFA_COMMAND_MOVE_PAWN, &move, 1), STAFFA_REFUSED, "bytes");
  WANT(staffa_send(k, 999, NULL, 0), STAFFA_REFUSED, "no command");
  WANT(staffa_events(k, NULL, NULL), STAFFA_NULL_POINTER, "null");
  WANT(staffa_do(k, NULL, NULL), STAFFA_NULL_POINTER, "null");
  WANT(staffa_get_stats(k, NULL), STAFFA_NULL_POINTER, "null");
  WANT(staffa_open(NULL, NULL, NULL), STAFFA_NULL_POINTER, "null");
  WANT(staffa_step(k + 1), STAFFA_STALE_HANDLE, "stale");
  WANT(staffa_check(k, "cells/z0.glb", "x", 1), STAFFA_DAMAGED, "damaged");
  WANT(staffa_load(k, "x", 1, NULL), STAFFA_REFUSED, "not a Staffa save");
}

static void use_structs(void) {
  const staffa_vec2 corners[] = {{0, 0}, {9, 0}, {0, 7.5}};
  const char *json;
  staffa_add_ban ban;
  staffa_set_streaming set;
  memset(&ban, 0, sizeof ban);
  ban.ban.name = "plot", ban.ban.polygon = corners, ban.ban.polygon_count = 3;
  OK(staffa_send_add_ban(k, ban));
  OK(staffa_query(k, "bans", NULL, &json));
  HOLDS(strstr(json, "[[0,0],[9,0],[0,7.5]]"));
  memset(&set, 0, sizeof set);
  set.streaming.hold_for_floor = true;
  HOLDS(staffa_send_set_streaming(k, set) == STAFFA_REFUSED && strstr(staffa_error(), "staffa_get_streaming"));
  HOLDS(staffa_record(k, "built/descriptor.json", 0) == STAFFA_REFUSED && strstr(staffa_error(), "is not a recording"));
  OK(staffa_get_streaming(k, &set.streaming));
  HOLDS(set.streaming.hold_for_floor && set.streaming.preload.above == 4);
  set.streaming.max_full_cells = 9;
  OK(staffa_send_set_streaming(k, set));
  OK(staffa_query(k, "streaming", NULL, &json));
  HOLDS(strstr(json, "\"max_full_cells\":9"));
  finish(staffa_do(k, "pawn.Teleport 0 20 200", NULL));
  finish(staffa_do(k, "sim.Settle", NULL));
}

static size_t read_file(const char *folder, const char *path, char *into, size_t room) {
  char name[4096];
  snprintf(name, sizeof name, "%s/%s", folder, path);
  FILE *file = fopen(name, "rb");
  HOLDS(file != NULL);
  size_t size = fread(into, 1, room, file);
  fclose(file);
  return size;
}

static void unpack(const char *folder) {
  static char bytes[1 << 20];
  const char *path = "cells/z0.glb.packed";
  size_t size = read_file(folder, path, bytes, sizeof bytes), plain_size;
  void *plain;
  WANT(staffa_unpack(k, path, bytes, size - 1, &plain, &plain_size), STAFFA_DAMAGED, "damaged");
  WANT(staffa_unpack(k, path, bytes, size, NULL, NULL), STAFFA_NULL_POINTER, "null");
  OK(staffa_unpack(k, path, bytes, size, &plain, &plain_size));
  OK(staffa_check(k, "cells/z0.glb", plain, plain_size));
  WANT(staffa_unpack(k, "cells/z0.glb", plain, plain_size, &plain, &plain_size), STAFFA_REFUSED, "not a packed file");
  staffa_free(plain);
}

/* Its arguments are the folder, a file to record to, one folder of version 1 and one of a newer version. */
int main(int argc, char **argv) {
  char line[256];
  const void *bytes;
  size_t size;
  uint64_t hash;
  staffa_kernel other;
  staffa_options options = {NULL, 0, 0, true, false, false};
  HOLDS(argc == 5);
  OK(staffa_open(argv[1], &options, &k));
  unpack(argv[1]);
  OK(staffa_record(k, argv[2], 0));
  while (fgets(line, sizeof line, stdin)) {
    line[strcspn(line, "\n")] = 0;
    finish(staffa_do(k, line, NULL));
    misuse();
  }
  HOLDS(instances > 1000);
  OK(staffa_recording(k, true, &bytes, &size));
  OK(staffa_save(k, &bytes, &size));
  void *save = memcpy(malloc(size), bytes, size);
  use_structs();
  finish(staffa_load(k, save, size, NULL));
  free(save);
  OK(staffa_hash(k, &hash));
  OK(staffa_close(k));
  WANT(staffa_close(k), STAFFA_STALE_HANDLE, "closed");
  WANT(staffa_open(argv[4], NULL, &other), STAFFA_WRONG_VERSION, "upgrade");
  WANT(staffa_open("no such folder", NULL, &other), STAFFA_UNREADABLE, "no such folder");
  OK(staffa_open(argv[3], &options, &k));
  finish(staffa_do(k, "sim.Settle", NULL));
  printf("%016llx\n", (unsigned long long)hash);
  return staffa_close(k);
}
