// A helper's store to a shared mapping would reach the file, even past the end of the loop.
#include "work.h"
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

int main(int argc, char **argv) {
  size_t size = (2 * TRIPS + 1) * sizeof(unsigned long);
  int file = open("mapped", O_RDWR | O_CREAT | O_TRUNC, 0600);
  ftruncate(file, size);
  int sharing = asked(argv, "shared") ? MAP_SHARED : MAP_PRIVATE, writes = asked(argv, "writes");
  unsigned long *out = mmap(NULL, size, PROT_READ | PROT_WRITE, sharing, file, 0);
  // Even a private mapping shows later changes to the file.
  unsigned long *view = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
  unsigned long last = work(TRIPS);
  for (int i = 0; i < 2 * TRIPS; i++) {
    unsigned long h = out[i + 1] = work(view[i] + i);
    if (writes && i % 16 == 0)
      pwrite(file, &h, sizeof h, (i + 40) % TRIPS * sizeof h);
    if (h == last || (i >= TRIPS && h % 4 == 0))
      break;
  }
  for (int i = 0; i <= 2 * TRIPS; i++)
    printf("%lx\n", out[i]);
}
