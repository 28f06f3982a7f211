#include "runtime/threads/loop_state.h"

#include "feedback/formats/environment.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <new>
#include <string_view>
#include <sys/mman.h>

namespace parloom::threads {
namespace {

using abi::Way;

struct NamedWay {
  Way way;
  /// As in backendNames, whose header needs libstdc++.
  std::string_view name;
};

constexpr NamedWay backends[] = {
    {Way::Threads, "threads"}, {Way::Polly, "polly"}, {Way::ParallelPolly, "parallel-polly"}};

bool listsPair(const char *lines, std::string_view backend, std::string_view name) {
  while (*lines) {
    const std::string_view line(lines, strchrnul(lines, '\n'));
    if (line.size() == backend.size() + 1 + name.size() && line.starts_with(backend) &&
        line[backend.size()] == ' ' && line.ends_with(name))
      return true;
    lines = *line.end() ? line.end() + 1 : line.end();
  }
  return false;
}

Way chooseWay(const abi::Loop &loop) {
  const char *chosen = std::getenv(environment::loopBackends);
  for (const auto &[way, name] : backends)
    if ((loop.ways >> static_cast<unsigned>(way) & 1) != 0 &&
        (!chosen || listsPair(chosen, name, loop.name)))
      return way;
  return Way::Plain;
}

} // namespace

LoopState *createState(abi::Loop &loop) {
  const int programErrno = errno;
  const std::size_t nameSize = std::strlen(loop.name) + 1;
  const std::size_t size =
      sizeof(LoopState) + loop.conditions.count * sizeof(std::uint64_t) + nameSize;
  void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory != MAP_FAILED) {
    auto *state = new (memory) LoopState{};
    auto *failures = reinterpret_cast<std::uint64_t *>(state + 1);
    state->guardFailures = {failures, loop.conditions.count};
    state->name =
        static_cast<char *>(std::memcpy(failures + loop.conditions.count, loop.name, nameSize));
    state->way = chooseWay(loop);
    state->isCounted = statisticsAreWanted();
    state->payoff.expect(loop.entryNs, loop.trips);
    if (void *none = nullptr;
        std::atomic_ref(loop.runtimeState).compare_exchange_strong(none, state))
      addToStatistics(*state);
    else
      munmap(memory, size);
  }
  errno = programErrno;
  return stateOf(loop);
}

LoopState *&currentPollyNest() {
  static thread_local LoopState *nest;
  return nest;
}

} // namespace parloom::threads
