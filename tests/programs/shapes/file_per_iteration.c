// Each iteration reads one file, sorts, and writes another.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b) {
  unsigned long x = *(const unsigned long *)a, y = *(const unsigned long *)b;
  return (x > y) - (x < y);
}

__attribute__((noinline)) static int convert(const char *folder, int index) {
  char name[4096];
  snprintf(name, sizeof name, "%s/%d.in", folder, index);
  FILE *file = fopen(name, "r");
  if (!file)
    return 0;
  unsigned long values[8];
  int count = 0;
  while (count < 8 && fscanf(file, "%lu", &values[count]) == 1)
    count++;
  fclose(file);
  for (int k = 0; k < count; k++)
    values[k] = work(values[k]);
  qsort(values, count, sizeof *values, ascending);
  snprintf(name, sizeof name, "%d.out", index);
  file = fopen(name, "w");
  for (int k = 0; k < count; k++)
    fprintf(file, "%lx\n", values[k]);
  return fclose(file) == 0;
}

int main(int argc, char **argv) {
  int index = 0;
  for (int count = atoi(argv[2]); index < count; index++)
    if (!convert(argv[1], index))
      break;
  printf("%d files\n", index);
}
