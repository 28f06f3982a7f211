#include "feedback/planning/tail_slice.h"

#include <algorithm>
#include <limits>

namespace parloom {
namespace {

using trace::EdgeKind;

/// A replayed tail reports its accesses to the runtime, except those that its loops repeat.
constexpr double replaySlowdown = 20;
constexpr double loopSlowdown = 4;
constexpr double loopRuns = 200;
/// In machine instructions: logging and replaying one of a tail's sites.
constexpr double siteOverhead = 150;

} // namespace

TailSlice::TailSlice(const TracedRegion &region) : region(region), marks(region.places.size()) {
  for (const Activation &activation : region.activations) {
    const SiteGraph &graph = *activation.graph;
    Effects &own = effects[&graph];
    own.activations.push_back(&activation);
    if (own.activations.size() > 1)
      continue;
    own.users.resize(graph.instructions.size());
    own.decided.resize(graph.instructions.size());
    for (unsigned index = 0; index < graph.instructions.size(); ++index) {
      for (const int operand : graph.instructions[index].operands)
        if (operand != SiteGraph::none)
          own.users[operand].push_back(index);
      for (const auto &[branch, way] : graph.blocks[graph.instructions[index].block].controls)
        own.decided[branch].emplace_back(index, way);
    }
  }
}

Place TailSlice::partAround(Place place) const {
  while (const std::optional<Place> call = region.activationOf(place).call) {
    if (replaySlowdown * region.places[*call].totalCost > wholeCallCost &&
        !region.places[*call].isOpaque)
      break;
    place = *call;
  }
  return place;
}

double TailSlice::list(Place place) {
  const Activation &activation = region.activationOf(place);
  const SiteGraph::Instruction &instruction = region.at(place);
  const Effects &own = effects.at(activation.graph);
  const unsigned index = place - activation.first;
  marks.add(place, Replayed);
  // A function has one set of tail sites, whoever calls it.
  for (const Activation *other : own.activations)
    marks.add(other->first + index, Listed);
  // A result goes back through the body, so a call that returns a tail's value is all tail.
  if (instruction.kind == SiteGraph::Kind::Return && !instruction.operands.empty() &&
      activation.call)
    marks.add(*activation.call, Listed);

  // The program checks that its tail goes the helper's way, so a steady branch may guard a body.
  const std::optional<unsigned> steadyWay =
      trustsBranches && instruction.ways != 0 ? region.onlyWayOf(place) : std::nullopt;
  if (!steadyWay)
    for (const unsigned user : own.users[index])
      marks.add(activation.first + user, Listed);
  for (const auto &[dependent, way] : own.decided[index])
    if (way != steadyWay)
      marks.add(activation.first + dependent, Listed);
  return instruction.ordinal != SiteGraph::none ? siteOverhead * region.runsOf(place) : 0;
}

double TailSlice::replay(Place place) {
  const PlaceFacts &facts = region.places[place];
  for (const unsigned callee : facts.callees) {
    const Activation &inside = region.activations[callee];
    for (Place own = inside.first; own < inside.first + inside.graph->instructions.size(); ++own)
      marks.add(own, Replayed);
  }
  for (const auto *indices : {&facts.incoming, &facts.outgoing})
    for (const unsigned index : *indices)
      if (const Sample::Edge &seen = *region.edges[index].seen;
          !seen.hiddenName.empty() && !seen.isUnpredictable)
        return std::numeric_limits<double>::infinity();
  for (const unsigned index : facts.outgoing)
    if (const TracedEdge &edge = region.edges[index];
        !edge.isCounter && !contains(edge.to) &&
        (edge.is(EdgeKind::Feeds) || (edge.is(EdgeKind::Flow) && edge.changeRate > 0)))
      marks.add(partAround(edge.to), Listed);
  const double reported =
      std::min(1.0, loopRuns * region.iterations() / (region.runsOf(place) + 1));
  return std::max(replaySlowdown * reported, loopSlowdown) * facts.cost;
}

bool TailSlice::tryAdd(const std::vector<Place> &readers, double allowedShare) {
  const double allowed = allowedShare * region.cost;
  for (const double part : {0.25, 1.0})
    for (const bool trusts : {false, true}) {
      wholeCallCost = part * allowed;
      trustsBranches = trusts;
      for (const Place reader : readers)
        if (!contains(reader))
          marks.add(partAround(reader), Listed);
      if (marks.settle(allowed, [this](Place next, std::uint8_t mark) {
            return mark == Listed ? list(next) : replay(next);
          }))
        return true;
    }
  return false;
}

SiteSet TailSlice::sitesOf(const Activation &activation) const {
  SiteSet sites;
  for (Place place = activation.first;
       place < activation.first + activation.graph->instructions.size(); ++place)
    if (lists(place) && region.at(place).ordinal != SiteGraph::none)
      sites.insert(region.at(place).ordinal);
  return sites;
}

std::map<std::string, SiteSet> TailSlice::functions() const {
  std::map<std::string, SiteSet> found;
  for (const Activation &activation : region.activations) {
    if (!activation.call || contains(*activation.call) || sitesOf(activation).empty())
      continue;
    for (const Activation *on = &activation; on->call; on = &region.activationOf(*on->call))
      found[on->graph->key] = sitesOf(*on);
  }
  return found;
}

} // namespace parloom
