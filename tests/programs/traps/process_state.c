// The loop changes its environment or its folder, on which later iterations depend.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void make_file(const char *name, int letter) {
  FILE *file = fopen(name, "w");
  putc(letter, file);
  fclose(file);
}

static unsigned long setting(void) {
  FILE *file = fopen("setting", "r");
  int letter = file ? getc(file) : 0;
  if (file)
    fclose(file);
  const char *variable = getenv("SETTING");
  return letter * 256 + (variable ? *variable : 0);
}

int main(int argc, char **argv) {
  int sets = asked(argv, "setenv"), moves = asked(argv, "chdir"), renames = asked(argv, "rename");
  make_file("setting", 'a');
  make_file("spare", 'b');
  mkdir("inner", 0700);
  make_file("inner/setting", 'c');
  for (int i = 0, turn = 0; i < TRIPS; i++) {
    printf("%lx\n", work(i + setting()));
    if (i % 15 != 14)
      continue;
    turn = !turn;
    if (sets)
      setenv("SETTING", turn ? "x" : "y", 1);
    if (moves)
      chdir(turn ? "inner" : "..");
    if (renames)
      turn ? rename("setting", "spare") : rename("spare", "setting");
  }
}
