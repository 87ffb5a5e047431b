// It complains on stderr and aborts when it is asked for the power, as glibc does on a damaged heap.
#include "base.h"

int nvmlDeviceGetPowerUsage(int *gpu, unsigned *milliwatts) {
  fputs("last words\n", stderr);
  abort();
}
