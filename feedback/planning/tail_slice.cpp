#include "feedback/planning/tail_slice.h"

#include <limits>

namespace parloom {
namespace {

using trace::EdgeKind;

/// A replayed tail reports every access to the runtime.
constexpr double replaySlowdown = 10;
/// In machine instructions: logging and replaying one of a tail's sites.
constexpr double siteOverhead = 150;

} // namespace

TailSlice::TailSlice(const TracedRegion &region)
    : region(region), step(*region.activations[0].graph), marks(step.instructions.size()),
      users(step.instructions.size()), decided(step.instructions.size()),
      advancesHiddenState(step.instructions.size()) {
  for (Place place = 0; place < step.instructions.size(); ++place) {
    for (const int operand : step.instructions[place].operands)
      if (operand != SiteGraph::none)
        users[operand].insert(place);
    for (const auto &[branch, way] : step.blocks[step.instructions[place].block].controls)
      decided[branch].emplace_back(place, way);
  }
  for (const TracedEdge &edge : region.edges) {
    const Place from = region.topOf(edge.from);
    const Place to = region.topOf(edge.to);
    if (!edge.seen->hiddenName.empty())
      advancesHiddenState[from] = advancesHiddenState[to] = true;
    if (!edge.isCounter &&
        (edge.is(EdgeKind::Feeds) || (edge.is(EdgeKind::Flow) && edge.changeRate > 0)))
      users[from].insert(to);
  }
}

double TailSlice::follow(Place place, bool trustsBranches) {
  const SiteGraph::Instruction &instruction = step.instructions[place];
  if (advancesHiddenState[place])
    return std::numeric_limits<double>::infinity();
  // The program checks that its tail goes the helper's way, so a steady branch may guard a body.
  const std::optional<unsigned> steadyWay =
      trustsBranches && instruction.ways != 0 ? region.onlyWayOf(place) : std::nullopt;
  if (!steadyWay)
    for (const Place user : users[place])
      marks.add(user, inTail);
  for (const auto &[dependent, way] : decided[place])
    if (way != steadyWay)
      marks.add(dependent, inTail);
  const bool isSite = instruction.ordinal != SiteGraph::none;
  return replaySlowdown * region.places[place].totalCost +
         (isSite ? siteOverhead * region.runsOf(place) : 0);
}

bool TailSlice::tryAdd(Place place, double allowedShare) {
  for (const bool trustsBranches : {false, true}) {
    marks.add(region.topOf(place), inTail);
    if (marks.settle(allowedShare * region.cost,
                     [&](Place next, std::uint8_t) { return follow(next, trustsBranches); }))
      return true;
  }
  return false;
}

SiteSet TailSlice::sites() const {
  SiteSet sites;
  for (Place place = 0; place < step.instructions.size(); ++place)
    if (marks.has(place, inTail) && step.instructions[place].ordinal != SiteGraph::none)
      sites.insert(step.instructions[place].ordinal);
  return sites;
}

} // namespace parloom
