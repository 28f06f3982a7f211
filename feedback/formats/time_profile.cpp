// Reads and adds up the files that runtime/profile/timing_output.cpp writes.
#include "feedback/formats/files.h"
#include "feedback/formats/line.h"
#include "feedback/formats/profile.h"

#include <algorithm>
#include <array>
#include <sstream>

namespace fs = std::filesystem;

namespace parloom {
namespace {

class ProfileReader {
public:
  void read(const fs::path &file) {
    const std::string contents = readFile(file);
    std::istringstream lines(contents);
    secondsPerTick = 0;
    region = nullptr;
    unsigned number = 1;
    try {
      for (std::string text; std::getline(lines, text); ++number) {
        if (lines.eof())
          throw FormatError("the file is cut short");
        add(Line(text));
      }
    } catch (const FormatError &error) {
      throw FormatError(file.string() + ":" + std::to_string(number) + ": " + error.what());
    }
    if (secondsPerTick > 0)
      lifetimes[pid].emplace(start, end);
  }

  TimeProfile finish() {
    for (const auto &[process, spans] : lifetimes) {
      double covered = 0;
      for (const auto &[from, to] : spans) {
        profile.seconds += std::max(0.0, to - std::max(from, covered));
        covered = std::max(covered, to);
      }
    }
    // The estimate for a region of tiny entries can overshoot.
    for (auto &[name, time] : profile.regions) {
      if (time.seconds <= profile.seconds)
        continue;
      for (auto &[parent, seconds] : time.secondsByParent)
        seconds *= profile.seconds / time.seconds;
      time.seconds = profile.seconds;
    }
    return std::move(profile);
  }

private:
  void add(Line line) {
    if (line.kind() == "process")
      startProcess(line.numbers<4>());
    else if (secondsPerTick == 0)
      throw FormatError("this is not a time profile");
    else if (line.kind() == "costs")
      setCosts(line.numbers<3>());
    else if (line.kind() == "region")
      addRegion(line);
    else if (line.kind() == "under" && region != nullptr)
      addParent(line);
    else if (line.kind() == "ran")
      profile.executed.insert(line.name());
    else if (line.kind() == "threads")
      profile.hasOtherThreads = true;
    else
      throw FormatError("unexpected '" + line.kind() + "'");
  }

  void startProcess(const std::array<std::uint64_t, 4> &numbers) {
    constexpr double secondsPerNs = 1e-9;
    const auto [id, startNs, ns, ticks] = numbers;
    if (ns == 0 || ticks == 0)
      throw FormatError("the clock stood still");
    pid = id;
    start = static_cast<double>(startNs) * secondsPerNs;
    end = static_cast<double>(startNs + ns) * secondsPerNs;
    secondsPerTick = static_cast<double>(ns) * secondsPerNs / static_cast<double>(ticks);
  }

  void setCosts(const std::array<std::uint64_t, 3> &numbers) {
    const auto [batch, timed, skipped] = numbers;
    if (batch == 0)
      throw FormatError("no probes were measured");
    visitSeconds = secondsOf(timed) / static_cast<double>(batch);
    skipSeconds = secondsOf(skipped) / static_cast<double>(batch);
  }

  void addRegion(Line &line) {
    const auto [entries, visits, iterations] = line.numbers<3>();
    region = &profile.regions[line.name()];
    region->entries += entries;
    region->iterations += iterations;
    profile.probeSeconds +=
        static_cast<double>(visits) * visitSeconds + static_cast<double>(entries) * skipSeconds;
  }

  void addParent(Line &line) {
    const double seconds = secondsOf(line.numbers<1>().front());
    region->seconds += seconds;
    region->secondsByParent[line.name()] += seconds;
  }

  [[nodiscard]] double secondsOf(std::uint64_t ticks) const {
    return static_cast<double>(ticks) * secondsPerTick;
  }

  TimeProfile profile;
  /// From start to end, by process. A library that hides its symbols has a runtime and a file
  /// of its own, and the time that two files of one process share must count once.
  std::map<std::uint64_t, std::multimap<double, double>> lifetimes;

  // The file being read.
  std::uint64_t pid = 0;
  double start = 0;
  double end = 0;
  double secondsPerTick = 0;
  double visitSeconds = 0;
  double skipSeconds = 0;
  RegionTime *region = nullptr;
};

} // namespace

TimeProfile readTimeProfile(const fs::path &folder) {
  ProfileReader reader;
  for (const fs::path &file : filesIn(folder, ".times"))
    reader.read(file);
  return reader.finish();
}

} // namespace parloom
