// Loads a library, runs the function that it is told to, and unloads it. Twice.
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
  for (int round = 0; round < 2; round++) {
    void *library = dlopen(argv[1], RTLD_NOW);
    if (!library)
      return puts(dlerror()), 1;
    ((int (*)(void))dlsym(library, argv[2]))();
    dlclose(library);
  }
}
