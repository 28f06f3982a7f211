#include "feedback/system/cores.h"

#include "feedback/formats/environment.h"

#include <sched.h>

#include <charconv>

namespace parloom {

unsigned allowedCores() {
  const std::string text = environment::setting(environment::workers);
  unsigned workers = 0;
  std::from_chars(text.data(), text.data() + text.size(), workers);
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  return workers != 0 ? workers : CPU_COUNT(&allowed);
}

} // namespace parloom
