#include "feedback/system/cores.h"

#include "feedback/formats/environment.h"

#include <sched.h>

#include <algorithm>
#include <charconv>

namespace parloom {

unsigned allowedCores() {
  const std::string text = environment::setting(environment::workers);
  if (!text.empty()) {
    // As in the built program, a bad setting means serial.
    unsigned workers = 0;
    const char *end = text.data() + text.size();
    return std::from_chars(text.data(), end, workers).ptr == end ? std::max(workers, 1U) : 1;
  }
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  return CPU_COUNT(&allowed);
}

} // namespace parloom
