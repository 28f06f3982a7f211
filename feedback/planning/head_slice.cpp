#include "feedback/planning/head_slice.h"

#include <algorithm>
#include <limits>

namespace parloom {
namespace {

using Kind = SiteGraph::Kind;
using trace::EdgeKind;

/// What `harden` may add for one branch, for one exit or call, and in all.
constexpr double branchShare = 0.002;
constexpr double callShare = 0.02;
constexpr double hardeningShare = 0.05;

} // namespace

HeadSlice::HeadSlice(const TracedRegion &region) : region(region), marks(region.places.size()) {
  // Among siblings, this keeps the choice of the next.
  for (Place place = 0; place < region.activations[0].graph->instructions.size(); ++place)
    if (region.at(place).kind == Kind::Return)
      tryAdd(place, callShare);
}

bool HeadSlice::tryAdd(Place place, double allowedShare) {
  return tryNeed(place, Runs, allowedShare);
}

bool HeadSlice::tryAddWithoutAllocating(Place place, double allowedShare) {
  barred = {"alloc", "operator new"};
  const bool isAdded = tryAdd(place, allowedShare);
  barred.clear();
  return isAdded;
}

bool HeadSlice::tryNeed(Place place, Need need, double allowedShare) {
  marks.add(place, need);
  return marks.settle(allowedShare * region.cost,
                      [this](Place next, std::uint8_t why) { return follow(next, why); });
}

void HeadSlice::needOperand(Place user, int operand) {
  if (operand == SiteGraph::none)
    return;
  const Place source = region.activationOf(user).first + operand;
  if (region.at(source).kind == Kind::Branch)
    needBranch(source);
  else
    marks.add(source, Yields);
}

void HeadSlice::needBranch(Place branch) {
  marks.add(branch, region.onlyWayOf(branch) ? Fixed : Runs);
}

void HeadSlice::needWayTo(Place place) {
  const Activation &activation = region.activationOf(place);
  if (activation.call)
    marks.add(*activation.call, Runs);
  for (const auto &[branch, way] : activation.graph->blocks[region.at(place).block].controls)
    needBranch(activation.first + branch);
}

void HeadSlice::needMemoryOf(Place place) {
  for (const unsigned index : region.places[place].incoming)
    if (const TracedEdge &edge = region.edges[index];
        edge.is(EdgeKind::Feeds) || (edge.is(EdgeKind::Flow) && edge.changeRate > 0))
      marks.add(edge.from, Runs);
  // A value that the iteration goes on to replace must not reach the next. And in hot code the
  // sample knows only a byte's first writer, so a reader may have got the later value.
  const bool isHot = region.runsOf(place) > trace::fullyTracedRuns * region.iterations();
  const auto carries = [this](unsigned index) { return region.edges[index].is(EdgeKind::Flow); };
  for (const unsigned index : region.places[place].outgoing)
    if (const TracedEdge &edge = region.edges[index];
        edge.is(EdgeKind::Overwritten) &&
        (isHot || std::ranges::any_of(region.places[edge.to].outgoing, carries)))
      marks.add(edge.to, Runs);
}

double HeadSlice::follow(Place place, std::uint8_t need) {
  const SiteGraph::Instruction &instruction = region.at(place);
  const PlaceFacts &facts = region.places[place];
  if (need == Fixed) {
    needWayTo(place);
    return 0;
  }
  if (need != Runs) {
    marks.add(place, Runs);
    for (const unsigned callee : facts.callees) {
      const Activation &inside = region.activations[callee];
      for (Place own = inside.first; own < inside.first + inside.graph->instructions.size(); ++own)
        if (need == Whole ? region.runsOf(own) > 0 : region.at(own).kind == Kind::Return)
          marks.add(own, need == Whole ? Whole : Runs);
    }
    if (need == Whole)
      for (const int operand : instruction.operands)
        needOperand(place, operand);
    return 0;
  }

  if (facts.isOpaque && std::ranges::any_of(barred, [&](const std::string &part) {
        return instruction.name.find(part) != std::string::npos;
      }))
    return std::numeric_limits<double>::infinity();
  needWayTo(place);
  needMemoryOf(place);
  const Activation &activation = region.activationOf(place);
  if (instruction.kind == Kind::Argument && activation.call) {
    const std::vector<int> &passed = region.at(*activation.call).operands;
    if (place - activation.first < passed.size())
      needOperand(*activation.call, passed[place - activation.first]);
  } else if (facts.isOpaque) {
    marks.add(place, Whole);
  } else if (instruction.kind == Kind::Call) {
    needOperand(place, instruction.operands.back());
  } else {
    for (const int operand : instruction.operands)
      needOperand(place, operand);
  }
  return facts.cost;
}

/// Such as the refill of a generator's table, which a short sample may never have met.
void HeadSlice::addUnsampledSide(Place branch) {
  const Activation &activation = region.activationOf(branch);
  std::set<Place> deciding{branch};
  for (Place place = activation.first;
       place < activation.first + activation.graph->instructions.size(); ++place) {
    const auto decides = [&](const std::pair<unsigned, unsigned> &control) {
      return deciding.contains(activation.first + control.first);
    };
    if (region.runsOf(place) == 0 && region.at(place).ordinal != SiteGraph::none &&
        std::ranges::any_of(activation.graph->blocks[region.at(place).block].controls, decides) &&
        tryAdd(place, branchShare))
      deciding.insert(place);
  }
}

void HeadSlice::harden() {
  // A head that opens a file or throws would have to close or catch as well.
  barred = {"open", "fstream", "__cxa_"};
  const double ceiling = share() + hardeningShare;
  const auto upTo = [&](double wanted) { return std::min(wanted, ceiling - share()); };
  // Callers come before their callees.
  for (Place place = 0; place < region.places.size(); ++place) {
    const SiteGraph::Instruction &instruction = region.at(place);
    // A helper that knows where the loop ends lets the runtime balance its last iterations.
    if (instruction.mayLeave && region.places[place].activation == 0 && region.runsOf(place) > 0)
      tryAdd(place, upTo(callShare));
  }
  for (Place place = 0; place < region.places.size(); ++place) {
    if (marks.has(place, Fixed) && !marks.has(place, Whole) && tryAdd(place, upTo(branchShare)))
      addUnsampledSide(place);
    if (contains(place) && region.at(place).kind == Kind::Call)
      tryNeed(place, Whole, upTo(callShare));
  }
}

SiteSet HeadSlice::sitesOf(const Activation &activation) const {
  SiteSet sites;
  for (Place place = activation.first;
       place < activation.first + activation.graph->instructions.size(); ++place) {
    const SiteGraph::Instruction &instruction = region.at(place);
    if (instruction.ordinal == SiteGraph::none)
      continue;
    if (contains(place))
      for (unsigned way = 0; way < std::max(instruction.ways, 1U); ++way)
        sites.insert(instruction.ordinal + way);
    else if (marks.has(place, Fixed))
      sites.insert(instruction.ordinal + region.onlyWayOf(place).value_or(0));
  }
  return sites;
}

std::map<std::string, FunctionSlice> HeadSlice::functions() const {
  std::map<std::string, FunctionSlice> slices;
  for (const Activation &activation : region.activations)
    if (activation.call && contains(*activation.call)) {
      FunctionSlice &slice = slices[activation.graph->key];
      slice.sites.merge(sitesOf(activation));
      slice.isPartial |= !marks.has(*activation.call, Whole);
    }
  return slices;
}

} // namespace parloom
