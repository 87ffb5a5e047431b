// It tells how its memory was set up when it started. Its version is "huge" if its 13 MiB of zeroed
// data, as the real library has, is marked for huge pages. Its GPU's name is "main heap" if the
// thread that starts it allocates from there.
#include <unistd.h>

#include "base.h"

static char tables[13 << 20];
const char *DRIVER = "small", *NAME = "own heap";

int nvmlInit_v2(void) {
  unsigned long middle = (unsigned long)tables + sizeof tables / 2, start, end;
  int is_inside = 0;
  char *line = malloc(4096);
  FILE *maps = fopen("/proc/self/smaps", "r");
  while (fgets(line, 4096, maps)) {
    if (sscanf(line, "%lx-%lx", &start, &end) == 2) is_inside = start <= middle && middle < end;
    if (is_inside && strstr(line, "VmFlags:") && strstr(line, " hg")) DRIVER = "huge";
  }
  if (line < (char *)sbrk(0)) NAME = "main heap";
  fclose(maps);
  free(line);
  return SUCCESS;
}
