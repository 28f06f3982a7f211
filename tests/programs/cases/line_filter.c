// Reads a file line by line and prints in the middle of the work.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

static void report(const char *line) {
  unsigned long h = churn(strtoul(line, NULL, 10), 300000);
  printf("%lx ", h);
  printf("%lx\n", churn(h, 300000));
}

int main(int argc, char **argv) {
  FILE *f = fopen("lines.txt", "w");
  for (int i = 0; i < atoi(argv[1]); i++)
    fprintf(f, "%d and some text after it\n", i * 7919);
  fclose(f);
  f = fopen("lines.txt", "r");
  char line[128];
  while (fgets(line, sizeof line, f))
    report(line);
  printf("at %ld\n", ftell(f));
}
