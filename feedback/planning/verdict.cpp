#include "feedback/planning/verdict.h"

namespace parloom {

std::string formatPlace(const SourceLine &place) {
  return place.line == 0 ? "an unknown line" : place.file + ":" + std::to_string(place.line);
}

void keepSerial(Verdict &verdict, std::string id, std::string reason, std::string advice) {
  verdict.parallel = false;
  verdict.backend.clear();
  verdict.partOf.clear();
  verdict.reasonId = std::move(id);
  verdict.reason = std::move(reason);
  verdict.advice = std::move(advice);
}

void keepNested(Verdict &verdict, const Verdict &outer) {
  keepSerial(verdict, "nested",
             "it is part of the parallel region at " + formatPlace(outer.location));
  verdict.partOf = outer.region;
}

void putInPlan(Verdict &verdict, std::string_view backend) {
  keepSerial(verdict, "", "");
  verdict.parallel = true;
  verdict.backend = backend;
}

std::string describeBackend(const std::string &backend) {
  return (backend == nameOf(Backend::Polly) ? "optimized (" : "parallel (") + backend + ")";
}

} // namespace parloom
