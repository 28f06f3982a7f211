#include "runtime/common/statistics.h"

#include "feedback/formats/environment.h"
#include "runtime/common/clock.h"
#include "runtime/common/image.h"

#include <algorithm>
#include <atomic>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace parloom {
namespace {

std::atomic<RegionCounts *> regions;

struct TimedEvent {
  const char *region;
  Episode event;
  std::int64_t fromNs;
  std::int64_t toNs;
};

constexpr unsigned mostEventsOfRegion = 400;
TimedEvent timeline[4096];
std::atomic<std::size_t> timelineSize;
/// Zero while no statistics are wanted.
std::int64_t originNs;

void printTimeline(FILE *file, const char *region) {
  constexpr const char *names[]{"accepted", "refused", "stopped",
                                "waiting",  "threads", "distributed"};
  const char *separator = "";
  for (const TimedEvent &each :
       std::span(timeline, std::min(timelineSize.load(), std::size(timeline))))
    if (each.region && std::strcmp(each.region, region) == 0)
      std::fprintf(file, "%s[\"%s\", %" PRId64 ", %" PRId64 "]", std::exchange(separator, ", "),
                   names[static_cast<int>(each.event)], (each.fromNs - originNs) / microsecond,
                   (each.toNs - originNs) / microsecond);
}

const RegionCounts *findNamed(const char *name, const RegionCounts *from) {
  while (from && std::strcmp(from->name, name) != 0)
    from = from->next;
  return from;
}

template <typename Get> std::uint64_t sumOverNamesakes(const RegionCounts &first, Get get) {
  std::uint64_t sum = 0;
  for (const RegionCounts *part = &first; part; part = findNamed(first.name, part->next))
    sum += get(*part);
  return sum;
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

void printGuardFailures(FILE *file, const RegionCounts &first, std::size_t conditions) {
  const char *separator = "";
  for (std::size_t condition = 0; condition < conditions; ++condition) {
    const std::uint64_t failures = sumOverNamesakes(first, [condition](const RegionCounts &part) {
      return condition < part.guardFailures.size() ? part.guardFailures[condition] : 0;
    });
    if (failures == 0)
      continue;
    std::fprintf(file, "%s\"%zu\": %" PRIu64, separator, condition, failures);
    separator = ", ";
  }
}

void printRegion(FILE *file, const RegionCounts &first) {
  const auto print = [&](const char *key, auto Counts::*field, std::uint64_t unit = 1) {
    const auto get = [field](const Counts &part) { return part.*field; };
    std::fprintf(file, "\"%s\": %" PRIu64 ", ", key, sumOverNamesakes(first, get) / unit);
  };
  printJsonString(file, first.name);
  std::fputs(": {", file);
  print("entries", &Counts::entries);
  print("iterations", &Counts::iterations);
  print("parallel_iterations", &Counts::parallelIterations);
  print("accepted", &Counts::accepted);
  print("refused", &Counts::refused);
  print("stopped", &Counts::stopped);
  print("plain_us", &Counts::plainNs, microsecond);
  print("helper_us", &Counts::helperNs, microsecond);
  print("overhead_us", &Counts::overheadNs, microsecond);
  print("wait_us", &Counts::waitNs, microsecond);
  print("threaded_entries", &Counts::threadedEntries);
  print("worker_iterations", &Counts::workerIterations);
  print("loop_us", &Counts::loopNs, microsecond);
  print("guard_passes", &Counts::guardPasses);
  if (first.isNest) {
    print("distributed_entries", &Counts::distributedEntries);
    print("steps", &Counts::steps);
    print("messages", &Counts::messages);
    print("sent_bytes", &Counts::sentBytes);
    print("gathered_bytes", &Counts::gatheredBytes);
    print("work_us", &Counts::workNs, microsecond);
    print("predicted_us", &Counts::predictedNs, microsecond);
    print("projected_us", &Counts::projectedNs, microsecond);
  }

  const char *lastRefusal = "";
  std::size_t conditions = 0;
  for (const RegionCounts *part = &first; part; part = findNamed(first.name, part->next)) {
    lastRefusal = *lastRefusal ? lastRefusal : part->lastRefusal;
    conditions = std::max(conditions, part->guardFailures.size());
  }
  std::fputs("\"guard_failures\": {", file);
  printGuardFailures(file, first, conditions);
  std::fputs("}, \"timeline\": [", file);
  printTimeline(file, first.name);
  std::fputs("], \"last_refusal\": ", file);
  printJsonString(file, lastRefusal);
  std::fputc('}', file);
}

/// The child of a fork reports only its own work.
void startAgain() {
  timelineSize = 0;
  for (RegionCounts *region = regions; region; region = region->next) {
    static_cast<Counts &>(*region) = {};
    std::ranges::fill(region->guardFailures, 0);
  }
}

} // namespace

void noteEpisode(RegionCounts &counts, Episode event, std::int64_t sinceNs) {
  if (originNs == 0 || counts.events == mostEventsOfRegion)
    return;
  ++counts.events;
  if (const std::size_t at = timelineSize++; at < std::size(timeline))
    timeline[at] = {counts.name, event, sinceNs, nowNs()};
}

void writeStatistics() {
  const RegionCounts *const all = regions;
  bool entered = false;
  for (const RegionCounts *region = all; region; region = region->next)
    entered |= region->entries != 0;
  const char *path = secure_getenv(environment::stats);
  FILE *file = path && entered ? std::fopen(path, "we") : nullptr;
  if (!file)
    return;
  std::fputs("{\"version\": 1, \"regions\": {", file);
  for (const RegionCounts *region = all; region; region = region->next)
    if (findNamed(region->name, all) == region) {
      std::fputs(region == all ? "\n  " : ",\n  ", file);
      printRegion(file, *region);
    }
  std::fputs("\n}}\n", file);
  std::fclose(file);
}

[[gnu::destructor(101)]] static void writeAtExit() { writeStatistics(); }

bool statisticsAreWanted() { return secure_getenv(environment::stats) != nullptr; }

void addToStatistics(RegionCounts &counts) {
  if (!statisticsAreWanted())
    return;
  RegionCounts *first = regions;
  do
    counts.next = first;
  while (!regions.compare_exchange_weak(first, &counts));
  if (first)
    return;
  originNs = nowNs();
  callInForkedChild(startAgain);
}

} // namespace parloom
