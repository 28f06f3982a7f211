#include "feedback/formats/segments.h"

#include "feedback/formats/line.h"
#include "feedback/formats/stored.h"

#include <sstream>

namespace fs = std::filesystem;
using nlohmann::json;

namespace parloom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceLine, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Formula, kind, number, operands)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SegmentLoop, header, entries, parent, place, trips, conditions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MemoryStream, pattern, bytes, sweep)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CodeSegment, id, loop, instructions, conditions, places, callees,
                                   streams, copiedBytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FunctionSegments, symbol, loops, segments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Stack, isInLibrary, segments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SegmentRun, seconds, peakBytes, counts, values, samples)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MemorySpeed, bytes, denseSecondsPerByte, stridedSecondsPerByte)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SmallRuns, key, functions, sizes, counted, timed, timedEarlier,
                                   earlierSize, noise, fixedSeconds, memory)

namespace {

void add(SegmentRun &run, Line line) {
  if (line.kind() == "process") {
    const auto [ns, kilobytes] = line.numbers<2>();
    run.seconds += static_cast<double>(ns) / 1e9;
    run.peakBytes = std::max(run.peakBytes, 1024 * static_cast<double>(kilobytes));
  } else if (line.kind() == "count") {
    const auto [id, count] = line.numbers<2>();
    run.counts[id] += static_cast<double>(count);
  } else if (line.kind() == "value") {
    const auto [id, least, greatest] = line.numbers<3>();
    const std::pair<std::int64_t, std::int64_t> own(least, greatest);
    auto &range = run.values.try_emplace(id, own).first->second;
    range = {std::min(range.first, own.first), std::max(range.second, own.second)};
  } else if (line.kind() == "sample") {
    Stack stack{line.numbers<1>().front() != 0, {}};
    std::istringstream ids(line.name());
    stack.segments.assign(std::istream_iterator<SegmentId>(ids), {});
    ++run.samples[stack];
  } else {
    throw FormatError("unexpected '" + line.kind() + "'");
  }
}

} // namespace

void writeSegments(const std::vector<FunctionSegments> &functions, const fs::path &folder) {
  addFile(folder, ".segments", cborOf(functions));
}

std::vector<FunctionSegments> readSegments(const fs::path &folder) {
  std::vector<FunctionSegments> all;
  for (const fs::path &file : filesIn(folder, ".segments"))
    for (const json &function : json::from_cbor(readFile(file)))
      all.push_back(function);
  return all;
}

SegmentRun readSegmentRun(const fs::path &folder) {
  SegmentRun run;
  for (const fs::path &file : filesIn(folder, ".run")) {
    std::istringstream lines(readFile(file));
    try {
      for (std::string text; std::getline(lines, text);)
        add(run, Line(text));
    } catch (const FormatError &error) {
      throw FormatError(file.string() + ": " + error.what());
    }
  }
  return run;
}

void writeSmallRuns(const SmallRuns &runs, const fs::path &file) {
  fs::create_directories(file.parent_path());
  replaceFile(file, cborOf({{"version", SmallRuns::version}, {"runs", runs}}));
}

std::optional<SmallRuns> readSmallRuns(const fs::path &file) {
  try {
    const json document = json::from_cbor(readFile(file));
    if (document.at("version") != SmallRuns::version)
      return std::nullopt;
    return document.at("runs").get<SmallRuns>();
  } catch (const std::exception &) {
    return std::nullopt;
  }
}

} // namespace parloom
