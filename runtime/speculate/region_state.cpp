#include "runtime/speculate/region_state.h"

#include "feedback/formats/environment.h"
#include "runtime/common/clock.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>

namespace parloom::speculate {
namespace {

bool isListed(const char *name, const char *lines) {
  const std::size_t length = std::strlen(name);
  for (const char *at = lines; at && (at = std::strstr(at, name)); ++at)
    if ((at == lines || at[-1] == '\n') && (at[length] == '\0' || at[length] == '\n'))
      return true;
  return false;
}

} // namespace

void RegionState::noteRefusal(const Refusal &refusal) {
  if (refusal.address == 0) {
    std::snprintf(lastRefusal, sizeof lastRefusal, "%s%s%s", refusal.reason,
                  refusal.name ? " " : "", refusal.name ? refusal.name : "");
    return;
  }
  // An offset in the program's file can be looked up with nm.
  Dl_info info{};
  const bool inFile = dladdr(reinterpret_cast<void *>(refusal.address), &info) != 0;
  std::snprintf(lastRefusal, sizeof lastRefusal, "%s %s%s%#" PRIxPTR, refusal.reason,
                inFile ? basename(info.dli_fname) : "", inFile ? "+" : "",
                refusal.address - reinterpret_cast<std::uintptr_t>(info.dli_fbase));
}

RegionState *stateOf(abi::Region &region) {
  if (region.runtimeState)
    return static_cast<RegionState *>(region.runtimeState);
  // The name is copied, since its library may be unloaded before the statistics are written.
  const std::size_t nameSize = std::strlen(region.name) + 1;
  auto *state = static_cast<RegionState *>(std::calloc(1, sizeof(RegionState) + nameSize));
  if (!state)
    return nullptr;
  state->name = static_cast<char *>(std::memcpy(state + 1, region.name, nameSize));
  state->forcedSerial = isListed(region.name, std::getenv(environment::serialRegions));
  state->iterationNs = std::clamp<std::int64_t>(region.iterationNs, 1, 1000 * second);
  state->helperPace = 80;
  addToStatistics(*state);
  region.runtimeState = state;
  return state;
}

} // namespace parloom::speculate
