// Writes through stdout, stderr and a descriptor. Where they meet, every flush shows.
#include "work.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
  static char buffer[100];
  if (asked(argv, "lines"))
    setvbuf(stdout, NULL, _IOLBF, 0);
  if (asked(argv, "small"))
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
  char *text = NULL;
  size_t length = 0;
  FILE *out = asked(argv, "memory") ? open_memstream(&text, &length) : stdout;
  int redirects = asked(argv, "redirects");
  for (int i = 0; i < TRIPS; i++) {
    unsigned long h = work(i + length);
    fprintf(out, "%*lx%c", (int)(h % 200), h, h % 3 ? ' ' : '\n');
    if (h % 16 == 0)
      fflush(out);
    fprintf(stderr, "[%d]", i);
    write(STDOUT_FILENO, "|", 1);
    if (redirects && i == 150)
      dup2(creat("later", 0600), STDOUT_FILENO);
  }
  fflush(out);
  if (text)
    puts(text);
}
