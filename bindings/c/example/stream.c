/* Streams a built folder in real time, while a pawn rises through the level.
 *
 *   go build -buildmode=c-shared -o libstaffa.so
 *   cc -I. example/stream.c -L. -lstaffa -Wl,-rpath,. -o stream
 *   ./stream built
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "staffa.h"

static staffa_kernel kernel;
static const char *folder;
static bool held; /* The kernel asks for the player to be kept still, as something near is not solid yet. */

static staffa_status must(staffa_status status) {
  if (status < 0) {
    fprintf(stderr, "%s\n", staffa_error());
    exit(2);
  }
  return status;
}

/* Returns a file of the folder, or NULL. */
static void *fetch(const char *path, size_t *size) {
  char name[8192];
  snprintf(name, sizeof name, "%s/%s", folder, path);
  FILE *file = fopen(name, "rb");
  if (!file) return NULL;
  fseek(file, 0, SEEK_END);
  *size = (size_t)ftell(file);
  rewind(file);
  void *bytes = malloc(*size);
  if (bytes) *size = fread(bytes, 1, *size, file);
  fclose(file);
  return bytes;
}

/* Is read_file, for a folder that has only the packed copies. */
static const char *read_packed(const char *path) {
  char packed_path[4096];
  snprintf(packed_path, sizeof packed_path, "%s.packed", path);
  size_t size, plain_size;
  void *packed = fetch(packed_path, &size), *plain = NULL;
  if (!packed) return "a file is missing";
  staffa_status status = staffa_unpack(kernel, packed_path, packed, size, &plain, &plain_size);
  free(packed);
  staffa_free(plain);
  return status < 0 ? staffa_error() : NULL;
}

/* Returns NULL, or why the file cannot be used. An engine would hand the bytes to its glTF importer here. */
static const char *read_file(const char *path) {
  size_t size;
  void *bytes = fetch(path, &size);
  if (!bytes) return read_packed(path);
  staffa_status status = staffa_check(kernel, path, bytes, size);
  free(bytes);
  return status < 0 ? staffa_error() : NULL;
}

/* This answers at once. An engine would answer frames later, from any thread. */
static void serve(void) {
  const staffa_request *requests;
  size_t count;
  must(staffa_requests(kernel, &requests, &count));
  for (const staffa_request *r = requests; r < requests + count; r++) {
    if (r->release) continue; /* An engine frees the package of r->handle. */
    const char *path = r->paths, *failure = NULL;
    for (int i = 0; i < r->files + r->textures + r->meshes && !failure; i++, path += strlen(path) + 1) failure = read_file(path);
    must(staffa_answer(kernel, r->handle, failure));
  }
}

static void draw(void) {
  const staffa_event *events;
  size_t count;
  must(staffa_events(kernel, &events, &count));
  for (const staffa_event *e = events; e < events + count; e++) {
    if (e->kind == STAFFA_EVENT_CELL_SHOWN) printf("show %d,%d,%d\n", e->cell.x, e->cell.y, e->cell.z);
    if (e->kind == STAFFA_EVENT_CELL_HIDDEN) printf("hide %d,%d,%d\n", e->cell.x, e->cell.y, e->cell.z);
    if (e->kind == STAFFA_EVENT_PAWN_HELD) held = true;
    if (e->kind == STAFFA_EVENT_PAWN_RELEASED) held = false;
    if (e->kind == STAFFA_EVENT_LOAD_FAILED) printf("%d,%d,%d failed: %s\n", e->cell.x, e->cell.y, e->cell.z, e->text);
  }
}

/* Shows the rest of the level. An engine would keep each file's root nodes, and draw those whose bits are set. */
static void draw_far(void) {
  enum { most = 1024 };
  static int32_t loaded[most];
  static size_t loaded_count;
  const staffa_far_file *files;
  size_t count;
  must(staffa_far(kernel, loaded, loaded_count, &files, &count));
  int32_t kept[most];
  size_t kept_count = 0;
  for (const staffa_far_file *file = files; file < files + count && kept_count < most; file++) {
    bool is_loaded = false;
    for (size_t i = 0; i < loaded_count; i++) is_loaded = is_loaded || loaded[i] == file->index;
    if (!is_loaded && read_file(file->path)) continue;
    if (!is_loaded) printf("far %s\n", file->path);
    kept[kept_count++] = file->index;
  }
  memcpy(loaded, kept, kept_count * sizeof *kept);
  loaded_count = kept_count;
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fprintf(stderr, "usage: stream FOLDER\n");
    return 2;
  }
  folder = argv[1];
  staffa_options options = {.host_loads = true, .real_time = true, .skip_floors = true};
  for (staffa_status s = must(staffa_open(folder, &options, &kernel)); s == STAFFA_PENDING; s = must(staffa_resume(kernel, NULL))) serve();

  staffa_pawn pawn;
  must(staffa_get_pawn(kernel, NULL, &pawn));
  held = pawn.held;
  for (int tick = 0; tick < 600; tick++) {
    if (!held) {
      pawn.position.z += 0.1;
      must(staffa_send_move_pawn(kernel, (staffa_move_pawn){.to = pawn.position}));
    }
    must(staffa_step(kernel));
    draw();
    draw_far();
    serve();
  }

  staffa_stats stats;
  must(staffa_get_stats(kernel, &stats));
  printf("%lld loads, %lld failed\n", (long long)stats.loads, (long long)stats.failures);
  return must(staffa_close(kernel));
}
