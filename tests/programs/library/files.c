// Each iteration converts one file to another, as a compressor does. It first makes its inputs.
#include "library/digest.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

static void readAsStream(Digest *d, FILE *file) {
  char bytes[9000];
  fseek(file, 0, SEEK_END);
  fold(d, ftell(file));
  rewind(file);
  foldText(d, fgets(bytes, 30, file));
  fseek(file, 5, SEEK_CUR);
  foldBytes(d, bytes, fread(bytes, 1, sizeof bytes, file));
  fold(d, feof(file) + 2 * ferror(file) + 4 * fileno(file));
}

static void readRaw(Digest *d, const char *name) {
  char bytes[100];
  struct stat status;
  int descriptor = open(name, O_RDONLY);
  fstat(descriptor, &status);
  fold(d, descriptor + status.st_size + lseek(descriptor, -40, SEEK_END));
  foldBytes(d, bytes, read(descriptor, bytes, sizeof bytes));
  close(descriptor);
}

static FILE *create(const char *name, int i) {
  if (i % 2)
    return fopen(name, "wb");
  int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL, 0600);
  return descriptor < 0 ? NULL : fdopen(descriptor, "w");
}

[[gnu::noinline]] static void convert(int i, const char *folder) {
  char in[40], out[40], last[40];
  snprintf(in, sizeof in, "%d.in", i);
  snprintf(out, sizeof out, "%s/%d.part", folder, i);
  snprintf(last, sizeof last, "%d.out", i);
  struct stat status;
  FILE *source = fopen(in, "r");
  if (!source || stat(in, &status) != 0) {
    printf("%s: %s %d\n", in, strerror(errno), access(in, R_OK));
    return;
  }
  Digest d = status.st_size;
  readRaw(&d, in);
  FILE *target = create(out, i);
  if (!target)
    perror(out);
  if (printf("%s\n", in) < 0 || fflush(stdout) != 0)
    fprintf(stderr, "no output at %d\n", i);
  readAsStream(&d, source);
  if (target) {
    fprintf(target, "%lx %d\n", work(d), fileno(target));
    fchmod(fileno(target), 0640);
    fclose(target);
    utime(out, &(struct utimbuf){i, i});
    rename(out, last);
  }
  fclose(source);
  remove(in);
  FILE *log = fopen("log", "a");
  fprintf(log, "%d\n", i);
  fclose(log);
}

static void makeInput(int i, int linked) {
  char name[40];
  snprintf(name, sizeof name, "%d.in", i);
  // A helper cannot know that this input is the log, which it has not seen grow.
  if (linked) {
    symlink("log", name);
    return;
  }
  FILE *file = fopen(name, "w");
  fprintf(file, "first line\n%*d\n", 50 + i * 37 % 10000, i);
  fclose(file);
}

int main(int argc, char **argv) {
  const int links = asked(argv, "links"), astray = asked(argv, "astray");
  for (int i = 0; i < TRIPS; i++)
    if (i % 25 != 24)
      makeInput(i, links && i > 40 && i % 7 == 0);
  for (int i = 0; i < TRIPS; i++)
    convert(i, astray && i > 40 && i % 7 == 0 ? "nowhere" : ".");
  struct stat status;
  stat("200.out", &status);
  printf("%o %ld\n", status.st_mode, (long)status.st_mtime);
}
