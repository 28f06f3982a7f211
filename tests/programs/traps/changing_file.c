// The loop reads a file that it also changes, or in which it moves.
#include "work.h"
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
  int rewrites = asked(argv, "rewrites"), seeks = asked(argv, "seeks");
  FILE *writer = fopen("numbers", "w");
  for (int i = 0; i < TRIPS; i++)
    fprintf(writer, "%1023d\n", i);
  fflush(writer);
  FILE *reader = fopen("numbers", "r");
  char line[1100];
  for (long i = 0; fgets(line, sizeof line, reader); i++) {
    unsigned long h = work(line[0] * 1000 + line[1021] * 10 + line[1022]);
    printf("%lx\n", h);
    if (rewrites && i % 50 == 0)
      for (long later = i + 10; later < TRIPS; later++)
        pwrite(fileno(writer), &"abcdefgh"[h % 8], 1, later * 1024);
    if (seeks && h % 16 == 0)
      lseek(fileno(reader), 1024, SEEK_CUR);
  }
  printf("at %ld\n", (long)lseek(fileno(reader), 0, SEEK_CUR));
}
