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

void fields(Scaling &scaling, auto field) {
  field("seconds", scaling.seconds);
  field("entries", scaling.entries);
  field("pieces", scaling.pieces);
  field("reach", scaling.reach);
  field("head", scaling.head);
  field("tail", scaling.tail);
  field("acceptance", scaling.acceptance);
  field("stretch_seconds", scaling.stretchSeconds);
  field("serial_gain", scaling.serialGain);
}

void fields(TimelineEvent &event, auto field) {
  field("kind", event.kind);
  field("from_us", event.fromUs);
  field("to_us", event.toUs);
}

void fields(RoundReport &round, auto field) {
  field("regions", round.regions);
  field("overhead", round.overhead);
  field("removed", round.removed);
}

void fields(RegionStatistics &statistics, auto field) {
  field("entries", statistics.entries);
  field("iterations", statistics.iterations);
  field("parallel_iterations", statistics.parallelIterations);
  field("accepted", statistics.accepted);
  field("refused", statistics.refused);
  field("plain_seconds", statistics.plainSeconds);
  field("runtime_seconds", statistics.runtimeSeconds);
  field("last_refusal", statistics.lastRefusal);
  field("threaded_entries", statistics.threadedEntries);
  field("worker_iterations", statistics.workerIterations);
  field("loop_seconds", statistics.loopSeconds);
  field("distributed_entries", statistics.distributedEntries);
  field("messages", statistics.messages);
  field("sent_bytes", statistics.sentBytes);
  field("gathered_bytes", statistics.gatheredBytes);
  field("timeline", statistics.timeline);
}

void fields(ConditionReport &condition, auto field) {
  field("statement", condition.statement);
  field("failures", condition.failures);
}

void fields(TrialReport &trial, auto field) {
  field("backend", trial.backend);
  field("speedup", trial.speedup);
  field("changed_result", trial.changedResult);
}

void fields(ProofReport &proof, auto field) {
  field("safety", proof.safety);
  field("conditions", proof.conditions);
  field("treatments", proof.treatments);
  field("reason_id", proof.reasonId);
  field("reason", proof.reason);
  field("guard_passes", proof.guardPasses);
  field("guard_failures", proof.guardFailures);
  field("trials", proof.trials);
}

void fields(Question &question, auto field) {
  field("id", question.id);
  field("question", question.text);
  field("region", question.region);
  fields(question.location, field);
  field("share", question.share);
  field("backend", question.backend);
  field("predicted_speedup", question.predictedSpeedup);
  field("observed", question.observed);
}

void fields(AnswerReport &answer, auto field) {
  field("id", answer.id);
  field("question", answer.question);
  field("region", answer.region);
  field("answer", answer.answer);
  field("stale", answer.isStale);
}

void fields(RegionReport &region, auto field) {
  Verdict &verdict = region.verdict;
  field("region", verdict.region);
  field("kind", verdict.kind);
  fields(verdict.location, field);
  field("last_line", verdict.lastLine);
  field("share", verdict.share);
  field("parallel", verdict.parallel);
  field("backend", verdict.backend);
  field("reason_id", verdict.reasonId);
  field("reason", verdict.reason);
  field("advice", verdict.advice);
  field("part_of", verdict.partOf);
  field("predicted_speedup", verdict.predictedSpeedup);
  field("measured_speedup", region.measuredSpeedup);
  field("scaling", verdict.scaling);
  field("head", verdict.head);
  field("tail", verdict.tail);
  field("dependences", verdict.dependences);
  field("statistics", region.statistics);
  field("proof", region.proof);
  field("phases", region.phases);
}

void fields(Report &report, auto field) {
  field("serial_seconds", report.serialSeconds);
  field("parallel_seconds", report.parallelSeconds);
  field("cores", report.cores);
  field("unstable", report.unstable);
  field("other_threads", report.hasOtherThreads);
  std::size_t rounds = report.rounds.size();
  field("probe_rounds", rounds);
  field("probe_overhead", report.probeOverhead);
  field("rounds", report.rounds);
  field("builds", report.builds);
  field("training_runs", report.trainingRuns);
  field("redone", report.redone);
  field("predates_edit", report.predatesEdit);
  field("regions", report.regions);
  field("questions", report.questions);
  field("stale_answers", report.staleAnswers);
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

std::string withVersion(const Json &contents) {
  Json document{{"version", Report::version}};
  document.update(contents);
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace

std::string toJson(const Report &report) {
  Report copy = report;
  return withVersion(encode(copy));
}

std::string toJson(std::vector<Question> questions) {
  return withVersion({{"questions", encode(questions)}});
}

std::string toJson(std::vector<AnswerReport> answers) {
  return withVersion({{"answers", encode(answers)}});
}

Report reportFromJson(const std::string &text) {
  Report report;
  decode(Json::parse(text), report);
  return report;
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
