#include "feedback/training/statistics.h"

#include "feedback/formats/files.h"

#include <nlohmann/json.hpp>

using nlohmann::json;

namespace parloom {
namespace {

void add(RegionStatistics &sum, const json &region) {
  constexpr double microsecond = 1e-6;
  const auto count = [&](const char *key) { return region.value<std::uint64_t>(key, 0); };
  const auto seconds = [&](const char *key) { return region.value(key, 0.0) * microsecond; };
  sum.iterations += count("iterations");
  sum.parallelIterations += count("parallel_iterations");
  sum.accepted += count("accepted");
  sum.refused += count("refused");
  sum.plainSeconds += seconds("plain_us");
  sum.runtimeSeconds += seconds("overhead_us") + seconds("wait_us");
  if (const std::string refusal = region.value("last_refusal", ""); !refusal.empty())
    sum.lastRefusal = refusal;
  sum.entries += count("entries");
  sum.threadedEntries += count("threaded_entries");
  sum.workerIterations += count("worker_iterations");
  sum.loopSeconds += seconds("loop_us");
  sum.guardPasses += count("guard_passes");
  sum.distributedEntries += count("distributed_entries");
  sum.messages += count("messages");
  sum.sentBytes += count("sent_bytes");
  sum.gatheredBytes += count("gathered_bytes");
  if (const json events = region.value("timeline", json::array());
      events.size() > sum.timeline.size()) {
    sum.timeline.clear();
    for (const json &event : events)
      sum.timeline.push_back({event.at(0), event.at(1), event.at(2)});
  }
  const json failures = region.value("guard_failures", json::object());
  for (const auto &[condition, times] : failures.items())
    sum.guardFailures[std::strtoull(condition.c_str(), nullptr, 10)] += times.get<std::uint64_t>();
}

} // namespace

std::uint64_t RegionStatistics::failedGuards() const {
  std::uint64_t sum = 0;
  for (const auto &[condition, times] : guardFailures)
    sum += times;
  return sum;
}

double RegionStatistics::savedSeconds() const {
  const std::uint64_t own = iterations > parallelIterations ? iterations - parallelIterations : 1;
  return plainSeconds * static_cast<double>(parallelIterations) / static_cast<double>(own) -
         runtimeSeconds;
}

Statistics readStatistics(const std::filesystem::path &folder) {
  Statistics statistics;
  for (const std::filesystem::path &file : filesIn(folder, ".json")) {
    // Processes of one command that end at the same moment can garble their shared file.
    const json document = json::parse(readFile(file), nullptr, false);
    if (document.contains("regions"))
      for (const auto &[name, region] : document["regions"].items())
        add(statistics[name], region);
  }
  return statistics;
}

} // namespace parloom
