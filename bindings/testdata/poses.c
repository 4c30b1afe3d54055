/* Runs the lines of a script on a folder with clips, and prints the hash and where Lift6 is. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "staffa.h"

int main(int argc, char **argv) {
  char line[256];
  staffa_kernel k;
  uint64_t hash;
  const char *lifts;
  const staffa_actor_pose *poses;
  size_t count;
  FILE *script = argc == 3 ? fopen(argv[2], "r") : NULL;
  if (!script || staffa_open(argv[1], NULL, &k) != STAFFA_OK) return 1;
  while (fgets(line, sizeof line, script)) {
    staffa_status status;
    line[strcspn(line, "\n")] = 0;
    for (status = staffa_do(k, line, NULL); status == STAFFA_PENDING;) status = staffa_resume(k, NULL);
    if (status != STAFFA_OK) return 2;
  }
  if (staffa_query(k, "actors", "Lift*", &lifts) != STAFFA_OK || !strstr(lifts, "Lift6") || strstr(lifts, "Slide")) return 3;
  if (staffa_hash(k, &hash) != STAFFA_OK || staffa_poses(k, &poses, &count) != STAFFA_OK) return 4;
  printf("%016" PRIx64, hash);
  for (; count--; poses++)
    if (poses->position[1] == 80) printf(" %g %g", poses->position[2], poses->shift[2]);
  return 0;
}
