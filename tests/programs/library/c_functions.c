// Mathematics, strings, conversions, sorting, generators, clocks and stdio output.
#define _GNU_SOURCE
#include "library/digest.h"
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static void calculate(Digest *d) {
  double x = pick(d, 2000) / 100.0 - 5, sine, cosine, whole;
  int exponent;
  errno = 0;
  foldReal(d, pow(fabs(x), 1.7) + exp(x) + atan2(x, 2) + lgamma(fabs(x) + 1));
  fold(d, isnan(log(x)));
  fold(d, errno);
  sincos(x, &sine, &cosine);
  foldReal(d, sine * cosine + frexp(x, &exponent) + modf(x, &whole));
  foldReal(d, whole + exponent);
}

static void editText(Digest *d) {
  char text[200], other[200], *rest;
  int length = snprintf(text, sizeof text, "%u,%.3f;%s %#x", pick(d, 9999), pick(d, 999) / 7.0,
                        &"some words of text"[pick(d, 12)], pick(d, 4096));
  strcat(strcpy(other, text), " more");
  strncpy(other + pick(d, 5), "WORDS", pick(d, 5));
  memmove(other + 1, other, pick(d, length));
  foldText(d, other);
  fold(d, (strcmp(text, other) < 0) + 2 * (strncasecmp(text, other, pick(d, 9)) == 0));
  foldText(d, strstr(text, "of"));
  foldText(d, strrchr(text, 'e'));
  fold(d, strspn(text, "0123456789") + strcspn(text, " ") + toupper(text[length - 1]));
  fold(d, strtol(text, &rest, 10));
  foldReal(d, strtod(rest + 1, &rest));
  unsigned number;
  char word[32];
  fold(d, sscanf(text, "%u,%*f;%31s", &number, word));
  foldText(d, word);
  char *copy = strdup(text);
  for (char *token = strtok_r(copy, ",; ", &rest); token; token = strtok_r(NULL, ",; ", &rest))
    foldText(d, token);
  free(copy);
  foldText(d, getenv("LC_ALL"));
  foldText(d, strerror(1 + pick(d, 30)));
}

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static void sort(Digest *d) {
  int *values, wanted = pick(d, 500);
  fold(d, posix_memalign((void **)&values, 256, 400 * sizeof *values));
  fold(d, (size_t)values % 256);
  for (int k = 0; k < 400; k++)
    values[k] = pick(d, 500);
  qsort(values, 400, sizeof *values, ascending);
  foldBytes(d, values, 400 * sizeof *values);
  fold(d, bsearch(&wanted, values, 400, sizeof *values, ascending) != NULL);
  free(values);
}

static int clocksAreSane(void) {
  struct timespec first, second;
  struct timeval day;
  clock_t used = clock();
  clock_gettime(CLOCK_MONOTONIC, &first);
  gettimeofday(&day, NULL);
  clock_gettime(CLOCK_MONOTONIC, &second);
  return second.tv_sec >= first.tv_sec && time(NULL) + 1 >= day.tv_sec && clock() >= used;
}

static void print(Digest d) {
  printf("%lx %8.3e ", d, d / 3.0);
  fputs("text ", stdout);
  fwrite("bytes", 1, 1 + d % 5, stdout);
  putchar('.');
  puts("");
  if (d % 16 == 0)
    fflush(stdout);
  fprintf(stderr, "%d %d\n", fileno(stdout), isatty(fileno(stdout)));
  if (d % 8 == 0 && write(STDERR_FILENO, "raw\n", 4) == 4)
    perror("last error");
}

int main(int argc, char **argv) {
  srand(argc);
  srand48(argc);
  for (int i = 0; i < TRIPS; i++) {
    Digest d = work(rand() + lrand48());
    calculate(&d);
    editText(&d);
    sort(&d);
    fold(&d, clocksAreSane());
    print(d);
  }
  printf("%d %f\n", rand(), drand48());
}
