#include "feedback/planning/partition.h"

#include "feedback/planning/tail_slice.h"

#include <algorithm>
#include <cmath>

namespace parloom {
namespace {

using trace::EdgeKind;

/// Parts of the region's time.
constexpr double trivialHead = 0.005;
constexpr double trivialTail = 0.02;
constexpr double cheapTail = 0.1;
constexpr double largestHead = 0.45;
constexpr double largestTail = 0.5;
/// Below this, a dependence counts as blocking rather than rare.
constexpr double leastAcceptance = 0.5;

bool needsTreatment(const TracedEdge &edge) {
  return edge.is(EdgeKind::Flow) && edge.seen->changes != 0 && !edge.isCounter;
}

/// Such as a table that the first iteration fills. It spoils one record at most.
bool isSetUp(const TracedEdge &edge) { return edge.seen->onlyAtStart && edge.changeRate == 0; }

class Partitioner {
public:
  Partitioner(const TracedRegion &region, double skipped)
      : region(region), skipped(skipped), head(region), tail(region) {}

  Partition run() {
    for (const TracedEdge &edge : region.edges)
      if (needsTreatment(edge))
        open.push_back(&edge);
    // Each round takes what it can. An index comes first, so that helpers know where the loop ends.
    // Otherwise a tail is safer than a head, since it holds on paths that the sample lacks.
    treat([this](const TracedEdge &edge) {
      return isInRegister(edge) && !edge.seen->isUnpredictable &&
             head.tryAddWithoutAllocating(edge.from, trivialHead);
    });
    treat([this](const TracedEdge &edge) { return replay(edge, trivialTail); });
    treat([this](const TracedEdge &edge) { return !isSetUp(edge) && predict(edge, trivialHead); });
    treat([this](const TracedEdge &edge) { return !isSetUp(edge) && replay(edge, cheapTail); });
    std::erase_if(open, [](const TracedEdge *edge) { return edge->changeRate == 0; });
    treat([this](const TracedEdge &edge) { return predict(edge, largestHead - head.share()); });
    treat([this](const TracedEdge &edge) { return replay(edge, largestTail - tail.share()); });
    head.harden();

    Partition result;
    result.head = head.stepSites();
    result.tail = tail.stepSites();
    result.functions = head.functions();
    result.calleeTails = tail.functions();
    result.headShare = head.share();
    result.tailShare = tail.share();
    result.dependences = dependences();
    for (const TracedEdge *edge : open)
      result.acceptance = std::min(result.acceptance, acceptanceOf(*edge));
    result.headLines = linesOf([this](Place place) {
      return region.places[place].activation == 0 && head.contains(place);
    });
    result.tailLines = linesOf([this](Place place) { return tail.lists(place); });
    return result;
  }

private:
  template <typename Treatment> void treat(Treatment treatment) {
    std::erase_if(open, [&](const TracedEdge *edge) { return treatment(*edge); });
  }

  bool predict(const TracedEdge &edge, double allowedShare) {
    return !edge.seen->isUnpredictable && head.tryAdd(edge.from, allowedShare);
  }

  /// A step stores what its loop keeps in registers just before it returns.
  [[nodiscard]] bool isInRegister(const TracedEdge &edge) const {
    Place last = edge.from;
    while (region.places[last].activation == 0 && region.at(last).kind != SiteGraph::Kind::Return &&
           last + 1 < region.places.size() && region.at(last + 1).block == region.at(last).block)
      ++last;
    return region.places[last].activation == 0 && region.at(last).kind == SiteGraph::Kind::Return;
  }

  /// A tail helps only if it takes every reader of the new value.
  bool replay(const TracedEdge &edge, double allowedShare) {
    std::vector<Place> readers;
    for (const unsigned index : region.places[edge.from].outgoing)
      if (needsTreatment(region.edges[index]))
        readers.push_back(region.edges[index].to);
    return tail.tryAdd(readers, allowedShare);
  }

  [[nodiscard]] double acceptanceOf(const TracedEdge &edge) const {
    return std::pow(1 - edge.changeRate, skipped);
  }

  [[nodiscard]] const char *treatmentOf(const TracedEdge &edge) const {
    if (!edge.is(EdgeKind::Flow) || edge.seen->changes == 0)
      return "harmless";
    if (tail.contains(edge.to))
      return "tail";
    if (head.contains(edge.from) && !edge.seen->isUnpredictable)
      return "head";
    if (edge.isCounter)
      return "counter";
    return acceptanceOf(edge) >= leastAcceptance ? "rare" : "blocks";
  }

  /// One for each variable, kind and treatment, with the ends that were seen most.
  [[nodiscard]] std::vector<Dependence> dependences() const {
    std::map<std::array<std::string, 3>, Dependence> found;
    for (const TracedEdge &edge : region.edges) {
      if (edge.is(EdgeKind::Feeds) || edge.is(EdgeKind::Overwritten))
        continue;
      const char *kind = edge.is(EdgeKind::Flow)   ? "flow"
                         : edge.is(EdgeKind::Anti) ? "anti"
                                                   : "output";
      const Dependence dependence{kind,
                                  region.variableOf(*edge.seen),
                                  region.lineOfNode(edge.seen->from),
                                  region.lineOfNode(edge.seen->to),
                                  edge.seen->count,
                                  treatmentOf(edge)};
      Dependence &kept = found[{dependence.variable, kind, dependence.treatment}];
      if (dependence.count > kept.count)
        kept = dependence;
    }
    std::vector<Dependence> all;
    all.reserve(found.size());
    for (const auto &[key, dependence] : found)
      all.push_back(dependence);
    std::ranges::sort(all, std::greater(), [](const Dependence &each) {
      return std::tuple(each.treatment == "blocks", !each.variable.starts_with("an unnamed"),
                        each.count);
    });
    return all;
  }

  /// The lines of a part's stores, calls and branches.
  template <typename IsInPart> [[nodiscard]] std::vector<SourceLine> linesOf(IsInPart isIn) const {
    std::set<SourceLine> lines;
    for (Place place = 0; place < region.places.size(); ++place) {
      const SiteGraph::Instruction &instruction = region.at(place);
      if (isIn(place) && instruction.line != 0 && instruction.kind != SiteGraph::Kind::Load &&
          region.runsOf(place) > 0)
        lines.insert(region.lineOf(place));
    }
    return {lines.begin(), lines.end()};
  }

  const TracedRegion &region;
  double skipped;
  HeadSlice head;
  TailSlice tail;
  /// Carried flow dependences that have no treatment yet.
  std::vector<const TracedEdge *> open;
};

} // namespace

Partition partitionRegion(const TracedRegion &region, double skipped) {
  return Partitioner(region, skipped).run();
}

} // namespace parloom
