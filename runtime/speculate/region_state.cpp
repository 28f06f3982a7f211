#include "runtime/speculate/region_state.h"

#include "feedback/formats/environment.h"
#include "runtime/speculate/clock.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>

namespace parloom::speculate {
namespace {

RegionState *states;

bool isListed(const char *name, const char *lines) {
  const std::size_t length = std::strlen(name);
  for (const char *at = lines; at && (at = std::strstr(at, name)); ++at)
    if ((at == lines || at[-1] == '\n') && (at[length] == '\0' || at[length] == '\n'))
      return true;
  return false;
}

void printJsonString(FILE *file, const char *text) {
  std::fputc('"', file);
  for (; *text; ++text)
    if (*text == '"' || *text == '\\' || static_cast<unsigned char>(*text) < ' ')
      std::fprintf(file, "\\u%04x", *text);
    else
      std::fputc(*text, file);
  std::fputc('"', file);
}

void printRegion(FILE *file, const RegionState &state) {
  printJsonString(file, state.name);
  std::fprintf(
      file,
      ": {\"entries\": %" PRIu64 ", \"iterations\": %" PRIu64 ", \"parallel_iterations\": %" PRIu64
      ", \"accepted\": %" PRIu64 ", \"refused\": %" PRIu64 ", \"stopped\": %" PRIu64
      ", \"plain_us\": %" PRId64 ", \"helper_us\": %" PRId64 ", \"overhead_us\": %" PRId64
      ", \"wait_us\": %" PRId64 ", \"last_refusal\": ",
      state.entries, state.iterations, state.parallelIterations, state.accepted, state.refused,
      state.stopped, state.plainNs / microsecond, state.helperNs / microsecond,
      state.overheadNs / microsecond, state.waitNs / microsecond);
  printJsonString(file, state.lastRefusal);
  std::fputc('}', file);
}

__attribute__((destructor(101))) void writeStatistics() {
  const char *path = secure_getenv(environment::stats);
  bool entered = false;
  for (const RegionState *state = states; state; state = state->next)
    entered |= state->entries != 0;
  FILE *file = path && entered ? std::fopen(path, "we") : nullptr;
  if (!file)
    return;
  std::fputs("{\"version\": 1, \"regions\": {", file);
  for (const RegionState *state = states; state; state = state->next) {
    std::fputs(state == states ? "\n  " : ",\n  ", file);
    printRegion(file, *state);
  }
  std::fputs("\n}}\n", file);
  std::fclose(file);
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
  state->next = states;
  region.runtimeState = states = state;
  return state;
}

void forgetStatistics() {
  for (RegionState *state = states; state; state = state->next)
    state->entries = state->iterations = state->parallelIterations = state->accepted =
        state->refused = state->stopped = 0;
}

} // namespace parloom::speculate
