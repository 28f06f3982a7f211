# The environment, the current folder and the names in it are inputs.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/process_state.c" ''
same_result
helpers_worked
for change in setenv chdir rename; do
  same_result $change
  helpers_were_overruled
done

# The loader's last message outlasts the runtime's own calls of it.
cat >message.c <<'END'
#include "work.h"
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
int main(void) {
  dlopen("./missing.so", RTLD_NOW);
  for (int trip = 0; trip < TRIPS; trip++) {
    void *volatile block = malloc(9);
    printf("%lx\n", work(trip));
    free(block);
  }
  puts(dlerror());
}
END
parallelize message.c ''
same_result
helpers_worked
