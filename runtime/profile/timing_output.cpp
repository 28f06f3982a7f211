// Keeps the list of loaded probe tables, and writes their counters to the process's profile.
//
// A table is written when it is unloaded, and its counters then start from zero, so the reader
// adds up all lines. docs/formats.md describes them.
#include "feedback/formats/environment.h"
#include "runtime/common/clock.h"
#include "runtime/common/image.h"
#include "runtime/profile/timing.h"

#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cinttypes>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <span>

namespace parloom::timing {
namespace {

/// Null unless a profile is being taken.
const char *folder;
ProbeTable *tables;
ProbeCosts costs;
/// The child of vfork or of a bare clone runs no fork handler, and must write nothing.
pid_t owner;
std::uint64_t startNs;
std::uint64_t startTicks;

void startClock() {
  owner = getpid();
  startNs = nowNs();
  startTicks = ticksNow();
}

const char *copyOf(const char *bytes, std::size_t size) {
  void *copy = allocateForever(size);
  return static_cast<const char *>(copy != nullptr ? std::memcpy(copy, bytes, size) : nullptr);
}

std::span<Probe> probesOf(const ProbeTable &table) { return {table.probes, table.probeCount}; }

void clearCounters(Probe &probe) {
  probe.countdown = probe.gap = 0;
  probe.iterations = probe.entries = probe.visits = probe.ticks = probe.open.entries = 0;
  for (ParentTime *time = probe.parents; time != nullptr; time = time->next)
    time->ticks = 0;
}

void restartInChild() {
  startClock();
  restartTiming();
  for (ProbeTable *table = tables; table != nullptr; table = table->next)
    for (Probe &probe : probesOf(*table))
      clearCounters(probe);
}

void startProfile() {
  const char *setting = std::getenv(environment::timeProfile);
  if (setting == nullptr || *setting == '\0')
    return;
  // The program may overwrite its environment.
  folder = copyOf(setting, std::strlen(setting) + 1);
  startClock();
  costs = startTiming();
  callInForkedChild(restartInChild);
}

/// Writes a kind, numbers and a name, with tabs between them.
template <typename... Numbers>
void writeLine(int file, const char *kind, const char *name, Numbers... numbers) {
  std::array<char, 128> head{};
  std::size_t size = std::snprintf(head.data(), head.size(), "%s\t", kind);
  ((size += std::snprintf(&head[size], head.size() - size, "%" PRIu64 "\t",
                          static_cast<std::uint64_t>(numbers))),
   ...);
  char newline = '\n';
  const std::array<iovec, 3> parts{
      {{head.data(), size}, {const_cast<char *>(name), std::strlen(name)}, {&newline, 1}}};
  // A failure has nowhere to go, since the program's own output must not change.
  static_cast<void>(writev(file, parts.data(), parts.size()));
}

void writeTable(int file, const ProbeTable &table) {
  const char *name = table.names;
  for (Probe &probe : probesOf(table)) {
    name += std::strlen(name) + 1;
    countSkippedEntries(probe);
    if (probe.entries == 0 && probe.ticks == 0)
      continue;
    writeLine(file, "region", probe.name, probe.entries, probe.visits, probe.iterations);
    for (const ParentTime *time = probe.parents; time != nullptr; time = time->next)
      if (time->ticks != 0)
        writeLine(file, "under", time->parent, time->ticks);
    clearCounters(probe);
  }
  for (std::uint64_t i = 0; i < table.functionCount; ++i, name += std::strlen(name) + 1)
    if (table.executed[i] != 0)
      writeLine(file, "ran", name);
}

/// Writes the tables from `first` up to `end`.
void writeTables(const ProbeTable *first, const ProbeTable *end) {
  if (getpid() != owner)
    return;
  const int savedErrno = errno;
  std::array<char, PATH_MAX> path{};
  // The start tells apart the programs that one process runs by exec.
  std::snprintf(path.data(), path.size(), "%s/%d-%" PRIu64 ".times", folder, owner, startNs);
  const int file = open(path.data(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (file >= 0) {
    writeLine(file, "process", "", owner, startNs, nowNs() - startNs, ticksNow() - startTicks);
    writeLine(file, "costs", "", ProbeCosts::batch, costs.timed, costs.skipped);
    if (sawOtherThreads())
      writeLine(file, "threads", "");
    for (const ProbeTable *table = first; table != end; table = table->next)
      writeTable(file, *table);
    close(file);
  }
  errno = savedErrno;
}

} // namespace
} // namespace parloom::timing

using namespace parloom::timing;

void __parloom_probe_load(ProbeTable *table) {
  if (folder == nullptr)
    startProfile();
  // Other regions refer to these names as their parents', even after a dlclose.
  const char *name = folder != nullptr ? copyOf(table->names, table->namesSize) : nullptr;
  if (name == nullptr)
    return;
  for (Probe &probe : probesOf(*table)) {
    // Another library's constructor may have entered the region before it had a name.
    clearCounters(probe);
    probe.name = name;
    name += std::strlen(name) + 1;
  }
  table->next = tables;
  tables = table;
}

void __parloom_probe_unload(ProbeTable *table) {
  ProbeTable **link = &tables;
  while (*link != nullptr && *link != table)
    link = &(*link)->next;
  if (*link == nullptr)
    return;
  closeRegionsOf(*table);
  writeTables(table, table->next);
  *link = table->next;
}

void __parloom_probe_flush() {
  if (tables == nullptr)
    return;
  chargeOpenRegions();
  writeTables(tables, nullptr);
}
