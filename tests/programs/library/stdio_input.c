// Reads standard input in every way that stdio has. The descriptor's offset at the end shows
// whether the buffer was refilled at the same moments.
#define _GNU_SOURCE
#include "library/digest.h"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char *longLine;
static size_t room;

static Digest readSome(int i) {
  static char bytes[20000];
  Digest d = 0;
  long number = 0;
  int count = 0;
  if (fgets(bytes, i % 2 ? 12 : 500, stdin))
    foldText(&d, bytes);
  fold(&d, ungetc(getchar(), stdin));
  fold(&d, getc_unlocked(stdin));
  if (scanf("%*[^0-9]%ld %s%n", &number, bytes, &count) == 2)
    foldText(&d, bytes);
  fold(&d, number + count);
  long length = getline(&longLine, &room, stdin);
  foldBytes(&d, longLine, length > 0 ? length : 0);
  foldBytes(&d, bytes, 3 * fread(bytes, 3, i % 16 ? 20 : 4000, stdin));
  fold(&d, room + ferror(stdin) + ftell(stdin));
  return d;
}

int main(int argc, char **argv) {
  const int limit = argc > 1 ? atoi(argv[1]) : 1000000;
  int i;
  for (i = 0; i < limit && !feof(stdin); i++)
    printf("%lx\n", work(readSome(i)));
  printf("%d %ld %ld\n", i, ftell(stdin), (long)lseek(STDIN_FILENO, 0, SEEK_CUR));
}
