#include "feedback/prediction/counts.h"

#include <algorithm>
#include <cmath>

namespace parloom {
namespace {

/// Sampled sums differ from exact ones by less than this.
constexpr double tolerance = 0.01;

std::vector<double> ratioOf(std::vector<double> part, const std::vector<double> &whole) {
  for (std::size_t at = 0; at < part.size(); ++at)
    part[at] = whole[at] > 0 ? part[at] / whole[at] : 0;
  return part;
}

} // namespace

Counts::Counts(const SmallRuns &runs, std::int64_t size)
    : runs(runs), size(static_cast<double>(size)), values(runs.sizes.size() + 1) {
  for (const auto &[id, unused] : runs.counted.back().values) {
    std::vector<Observation> fixed;
    for (std::size_t run = 0; run < runs.sizes.size(); ++run)
      if (const auto range = runs.counted[run].values.find(id);
          range != runs.counted[run].values.end() && range->second.first == range->second.second &&
          std::abs(static_cast<double>(range->second.first)) < 1e15)
        fixed.push_back(
            {static_cast<double>(runs.sizes[run]), static_cast<double>(range->second.first)});
    const auto large =
        fixed.size() == runs.sizes.size() ? continuePolynomial(fixed, this->size) : std::nullopt;
    if (!large || std::abs(*large) > 1e18)
      continue;
    for (std::size_t run = 0; run < fixed.size(); ++run)
      values[run][id] = std::llround(fixed[run].value);
    values.back()[id] = std::llround(*large);
  }
  for (const FunctionSegments &function : runs.functions)
    for (const CodeSegment &segment : function.segments)
      for (const std::string &callee : segment.callees)
        if (observed(function.segments.front().id, runs.sizes.size() - 1) > 0)
          callers.emplace(callee, std::pair(&function, &segment));
}

double Counts::observed(SegmentId counter, std::size_t run) const {
  const auto count = runs.counted[run].counts.find(counter);
  return count == runs.counted[run].counts.end() ? 0 : count->second;
}

std::vector<Observation> Counts::observations(SegmentId counter) const {
  std::vector<Observation> all;
  all.reserve(runs.sizes.size());
  for (std::size_t run = 0; run < runs.sizes.size(); ++run)
    all.push_back({static_cast<double>(runs.sizes[run]), observed(counter, run)});
  return all;
}

Counts::Sums Counts::sumsFor(const FunctionSegments &function, int loop,
                             const std::vector<Formula> &conditions) const {
  Sums sums;
  sums.reserve(values.size());
  for (const Values &own : values)
    sums.push_back(sumIterations(function, loop, conditions, own));
  return sums;
}

Estimate Counts::follow(SegmentId counter, SegmentId base, const Estimate &baseEstimate,
                        const Sums &share) const {
  std::vector<Observation> rests;
  bool isExplained = true;
  for (std::size_t run = 0; run < runs.sizes.size(); ++run) {
    const double expected = observed(base, run) * share[run];
    if (expected > 0)
      rests.push_back({static_cast<double>(runs.sizes[run]), observed(counter, run) / expected});
    isExplained &= expected > 0 || observed(counter, run) == 0;
  }
  // Code that only a large size reaches is taken to run whenever the formulas allow.
  const double last = rests.empty() ? 1 : rests.back().value;
  const bool isSteady = std::ranges::all_of(rests, [&](const Observation &rest) {
    return std::abs(rest.value - last) <= tolerance * last;
  });
  const Estimate symbolic = baseEstimate * Estimate{share.back() * last};
  if (isExplained && isSteady && (baseEstimate.basis != Basis::Fitted || last == 0))
    return symbolic;
  if (const auto exact = continuePolynomial(observations(counter), size); exact && *exact > 0)
    return {*exact, *exact, *exact, Basis::Polynomial};
  if (isExplained && isSteady)
    return symbolic;
  if (!isExplained && std::ranges::count(share, 1) != std::ssize(share))
    return follow(counter, base, baseEstimate, Sums(share.size(), 1));
  return baseEstimate * Estimate{share.back()} * fitGrowth(rests, size);
}

Estimate Counts::ofCalls(const FunctionSegments &function) {
  const SegmentId entry = function.segments.front().id;
  if (known.contains(entry))
    return known.at(entry);
  const auto [first, end] = callers.equal_range(function.symbol);
  bool isByCallers = first != end && !open.contains(&function);
  for (std::size_t run = 0; run < runs.sizes.size() && isByCallers; ++run) {
    double calls = 0;
    for (auto caller = first; caller != end; ++caller) {
      calls += observed(caller->second.second->id, run);
      isByCallers &= caller->second.first != &function;
    }
    isByCallers &= calls == observed(entry, run);
  }
  if (!isByCallers) {
    const std::vector<Observation> all = observations(entry);
    const auto exact = continuePolynomial(all, size);
    return known[entry] =
               exact && *exact >= 0
                   ? Estimate{*exact, *exact, *exact,
                              *exact == all.back().value ? Basis::Symbolic : Basis::Polynomial}
                   : fitGrowth(all, size);
  }
  open.insert(&function);
  Estimate sum;
  for (auto caller = first; caller != end; ++caller)
    sum = sum + ofSegment(*caller->second.first, *caller->second.second);
  open.erase(&function);
  // Under recursion, the fit has come first.
  return known.try_emplace(entry, sum).first->second;
}

Estimate Counts::within(SegmentId counter, const FunctionSegments &function, int loop,
                        const std::vector<Formula> &conditions) {
  const Estimate around = loop == noLoop ? ofCalls(function) : ofIterations(function, loop);
  const SegmentId base =
      loop == noLoop ? function.segments.front().id : function.loops[loop].header;
  if (known.contains(counter) || around.high == 0)
    return known.try_emplace(counter).first->second;
  Sums share = conditions.empty()
                   ? Sums(values.size(), 1)
                   : ratioOf(sumsFor(function, loop, conditions), sumsFor(function, loop, {}));
  // No branch can be taken more often than it is reached.
  Estimate estimate = follow(counter, base, around, share);
  estimate.value = std::min(estimate.value, around.value);
  estimate.low = std::min(estimate.low, estimate.value);
  estimate.high = std::min(estimate.high, around.high);
  return known[counter] = estimate;
}

Estimate Counts::ofSegment(const FunctionSegments &function, const CodeSegment &segment) {
  return within(segment.id, function, segment.loop, segment.conditions);
}

Estimate Counts::ofEntries(const FunctionSegments &function, int loop) {
  const SegmentLoop &own = function.loops[loop];
  return within(own.entries, function, own.parent, own.conditions);
}

Estimate Counts::ofIterations(const FunctionSegments &function, int loop) {
  const SegmentLoop &own = function.loops[loop];
  const Estimate entries = ofEntries(function, loop);
  if (known.contains(own.header) || entries.high == 0)
    return known.try_emplace(own.header).first->second;
  const Sums trips =
      ratioOf(sumsFor(function, loop, {}), sumsFor(function, own.parent, own.conditions));
  Estimate estimate = follow(own.header, own.entries, entries, trips);
  if (!hasTiedBounds(loop, function, values.back()))
    estimate.basis = std::max(estimate.basis, continuePolynomial(observations(own.header), size)
                                                  ? Basis::Polynomial
                                                  : Basis::Fitted);
  return known[own.header] = estimate;
}

Estimate Counts::ofAmount(SegmentId counter, const FunctionSegments &function,
                          const CodeSegment &segment) {
  return follow(counter, segment.id, ofSegment(function, segment), Sums(values.size(), 1));
}

} // namespace parloom
