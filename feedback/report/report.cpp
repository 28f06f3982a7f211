#include "feedback/report/report.h"

#include "feedback/formats/files.h"
#include "feedback/system/error.h"

#include <nlohmann/json.hpp>

namespace parloom {
namespace {

using Json = nlohmann::ordered_json;

// Each of these lists a type's keys once, for both writing and reading.

void fields(SourceLine &place, auto field) {
  field("file", place.file);
  field("line", place.line);
}

void fields(Dependence &dependence, auto field) {
  field("kind", dependence.kind);
  field("variable", dependence.variable);
  field("from", dependence.from);
  field("to", dependence.to);
  field("count", dependence.count);
  field("treatment", dependence.treatment);
}

void fields(RegionStatistics &statistics, auto field) {
  field("iterations", statistics.iterations);
  field("parallel_iterations", statistics.parallelIterations);
  field("accepted", statistics.accepted);
  field("refused", statistics.refused);
  field("plain_seconds", statistics.plainSeconds);
  field("runtime_seconds", statistics.runtimeSeconds);
  field("last_refusal", statistics.lastRefusal);
}

void fields(RegionReport &region, auto field) {
  Verdict &verdict = region.verdict;
  field("region", verdict.region);
  field("kind", verdict.kind);
  fields(verdict.location, field);
  field("last_line", verdict.lastLine);
  field("share", verdict.share);
  field("parallel", verdict.parallel);
  field("reason_id", verdict.reasonId);
  field("reason", verdict.reason);
  field("advice", verdict.advice);
  field("predicted_speedup", verdict.predictedSpeedup);
  field("measured_speedup", region.measuredSpeedup);
  field("head", verdict.head);
  field("tail", verdict.tail);
  field("dependences", verdict.dependences);
  field("statistics", region.statistics);
}

void fields(Report &report, auto field) {
  field("serial_seconds", report.serialSeconds);
  field("parallel_seconds", report.parallelSeconds);
  field("cores", report.cores);
  field("unstable", report.unstable);
  field("probe_rounds", report.probeRounds);
  field("probe_overhead", report.probeOverhead);
  field("builds", report.builds);
  field("training_runs", report.trainingRuns);
  field("regions", report.regions);
}

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;
template <typename T>
concept Optional = requires(T value) { value.has_value(); };
template <typename T>
concept List = requires(T value) { value.emplace_back(); };

template <typename T> Json encode(T &value) {
  if constexpr (Scalar<T>) {
    return value;
  } else if constexpr (Optional<T>) {
    return value ? encode(*value) : Json();
  } else if constexpr (List<T>) {
    Json list = Json::array();
    for (auto &element : value)
      list.push_back(encode(element));
    return list;
  } else {
    Json object;
    fields(value, [&](const char *key, auto &field) { object[key] = encode(field); });
    return object;
  }
}

template <typename T> void decode(const Json &json, T &value) {
  if constexpr (Scalar<T>) {
    json.get_to(value);
  } else if constexpr (Optional<T>) {
    if (!json.is_null())
      decode(json, value.emplace());
  } else if constexpr (List<T>) {
    for (const Json &element : json)
      decode(element, value.emplace_back());
  } else {
    fields(value, [&](const char *key, auto &field) { decode(json.at(key), field); });
  }
}

} // namespace

std::string toJson(const Report &report) {
  Report copy = report;
  Json document{{"version", Report::version}};
  document.update(encode(copy));
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

void writeReport(const Report &report, const std::filesystem::path &file) {
  replaceFile(file, toJson(report));
}

Report readReport(const std::filesystem::path &file) {
  const std::string cure = "; run `parloom build` again";
  try {
    const Json document = Json::parse(readFile(file));
    if (document.at("version") != Report::version)
      throw Error(file.string() + " is from another version of Parloom" + cure);
    Report report;
    decode(document, report);
    return report;
  } catch (const Json::exception &) {
    throw Error(file.string() + " is damaged" + cure);
  }
}

} // namespace parloom
