// A program that uses TBB itself.
#include "threads/fill.h"

#include <oneapi/tbb/global_control.h>

int main() {
  using tbb::global_control;
  show(0);
  printf("%zu %zu\n", global_control::active_value(global_control::max_allowed_parallelism),
         global_control::active_value(global_control::thread_stack_size));
}
