// The loop's condition allocates the record, and the optimizer moves that to the end of the loop.
#include "work.h"

#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) static unsigned long *readRecord(void) {
  static int next;
  unsigned long *record = next < TRIPS ? malloc(sizeof *record) : NULL;
  if (record != NULL)
    *record = next++;
  return record;
}

int main(int argc, char **argv) {
  const int limit = asked(argv, "breaks") ? TRIPS - 7 * argc : -1;
  unsigned long *record, last = 0;
  int count = 0;
  while ((record = readRecord()) != NULL) {
    last = work(*record);
    free(record);
    if (count == limit)
      break;
    printf("%d %lx\n", count++, last);
  }
  printf("%d %lx %d\n", count, last, record == NULL);
}
