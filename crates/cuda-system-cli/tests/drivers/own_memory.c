// Like the real library, it has 13 MiB of zeroed data. As its version it gives "huge" if the middle
// of that data was marked for huge pages before the start, and "small" if not.
#include "base.h"

static char tables[13 << 20];
const char *DRIVER = "small";

int nvmlInit_v2(void) {
  unsigned long middle = (unsigned long)tables + sizeof tables / 2, start, end;
  int is_inside = 0;
  char line[4096];
  FILE *maps = fopen("/proc/self/smaps", "r");
  while (fgets(line, sizeof line, maps)) {
    if (sscanf(line, "%lx-%lx", &start, &end) == 2) is_inside = start <= middle && middle < end;
    if (is_inside && strstr(line, "VmFlags:") && strstr(line, " hg")) DRIVER = "huge";
  }
  fclose(maps);
  return SUCCESS;
}
