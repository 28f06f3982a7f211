#include "feedback/planning/traced_region.h"

#include <algorithm>
#include <cmath>

namespace parloom {
namespace {

/// A bulk copy moves about this many bytes in the time of one instruction.
constexpr double bytesPerInstruction = 8;

std::uint64_t graphIdOf(std::uint64_t site) { return site >> trace::graphShift; }
unsigned indexOf(std::uint64_t site) { return site & trace::siteIndexMask; }

} // namespace

TracedRegion::TracedRegion(const Sample &sample, bool isLoop,
                           const std::filesystem::path &graphFolder)
    : sample(sample) {
  for (std::size_t node = 1; node < sample.nodes.size(); ++node)
    if (const std::uint64_t id = graphIdOf(sample.nodes[node].site); !graphs.contains(id))
      graphs[id] = readSiteGraph(id, graphFolder);
  const std::vector<Place> placeOf = placeNodes();
  addUpCosts();

  const auto adds = [this](unsigned node) { return siteOf(node).kind == SiteGraph::Kind::Counter; };
  // A sum that its own iteration goes on to read is no mere counter.
  std::set<unsigned> readSums;
  for (const Sample::Edge &seen : sample.edges)
    if (seen.kind == trace::EdgeKind::Feeds && adds(seen.from) && !adds(seen.to))
      readSums.insert(seen.from);
  for (const Sample::Edge &seen : sample.edges) {
    const bool isCounter = adds(seen.from) && adds(seen.to) && !readSums.contains(seen.from);
    // Among siblings nothing is rare: each runs once.
    const double changeRate = isLoop ? changeRateOf(seen) : static_cast<double>(seen.changes != 0);
    const TracedEdge edge{placeOf[seen.from], placeOf[seen.to], &seen, isCounter, changeRate};
    places[edge.from].outgoing.push_back(edges.size());
    places[edge.to].incoming.push_back(edges.size());
    edges.push_back(edge);
  }
  for (Place place = 0; place < places.size(); ++place) {
    PlaceFacts &facts = places[place];
    // Only a library function touches memory in its caller's name.
    facts.isOpaque |= at(place).kind == SiteGraph::Kind::Call &&
                      (facts.callees.empty() || !facts.incoming.empty() || !facts.outgoing.empty());
  }
}

const SiteGraph &TracedRegion::graphOf(std::uint64_t site) const {
  return graphs.at(graphIdOf(site));
}

const SiteGraph::Instruction &TracedRegion::siteOf(unsigned node) const {
  const std::uint64_t site = sample.nodes[node].site;
  return graphOf(site).instructions.at(indexOf(site));
}

unsigned TracedRegion::addActivation(std::uint64_t site, std::optional<Place> call) {
  const SiteGraph &graph = graphOf(site);
  const auto index = static_cast<unsigned>(activations.size());
  activations.push_back({&graph, graphIdOf(site), static_cast<Place>(places.size()), call,
                         std::vector<double>(graph.blocks.size())});
  PlaceFacts blank;
  blank.activation = index;
  places.resize(places.size() + graph.instructions.size(), blank);
  if (call)
    places[*call].callees.push_back(index);
  return index;
}

std::vector<Place> TracedRegion::placeNodes() {
  std::vector<Place> placeOf(sample.nodes.size());
  std::map<std::pair<unsigned, std::uint64_t>, unsigned> known;
  for (std::size_t node = 1; node < sample.nodes.size(); ++node) {
    const auto [parent, site, work] = sample.nodes[node];
    const bool isBlock = (site & trace::siteIsBlock) != 0;
    const auto amount = static_cast<double>(work);
    if ((site & trace::siteIsDeep) != 0) {
      PlaceFacts &call = places[placeOf[node] = placeOf[parent]];
      call.isOpaque = true;
      call.cost += isBlock ? amount * graphOf(site).blocks.at(indexOf(site)).size
                           : amount / bytesPerInstruction;
      continue;
    }
    const auto [entry, isNew] = known.try_emplace({parent, graphIdOf(site)});
    if (isNew)
      entry->second =
          addActivation(site, parent == 0 ? std::nullopt : std::optional(placeOf[parent]));
    Activation &activation = activations[entry->second];
    if (isBlock)
      activation.runs.at(indexOf(site)) += amount;
    else
      places.at(placeOf[node] = activation.first + indexOf(site)).cost +=
          amount / bytesPerInstruction;
  }
  return placeOf;
}

void TracedRegion::addUpCosts() {
  // Callees come after their callers.
  for (auto activation = activations.rbegin(); activation != activations.rend(); ++activation) {
    const SiteGraph &graph = *activation->graph;
    std::vector<unsigned> lengths(graph.blocks.size());
    for (const SiteGraph::Instruction &instruction : graph.instructions)
      ++lengths[instruction.block];
    double sum = 0;
    for (std::size_t index = 0; index < graph.instructions.size(); ++index) {
      const unsigned block = graph.instructions[index].block;
      PlaceFacts &facts = places[activation->first + index];
      facts.cost += activation->runs[block] * graph.blocks[block].size / lengths[block];
      facts.totalCost += facts.cost;
      sum += facts.totalCost;
    }
    (activation->call ? places[*activation->call].totalCost : cost) += sum;
  }
}

double TracedRegion::changeRateOf(const Sample::Edge &edge) const {
  // A window's first iteration has no earlier one to depend on.
  double chances = 0;
  for (const Sample::Window &window : sample.windows)
    chances += std::max(static_cast<double>(window.iterations) - 1, 0.0);
  if (edge.changes == 0 || (edge.onlyAtStart && chances >= 2))
    return 0;
  // A running maximum, such as the size of a scratch buffer, changes about ln n times in n.
  constexpr double fewestForGrowth = 12;
  const double growth = chances >= fewestForGrowth ? 2 + std::log(chances) : 0;
  return std::clamp((static_cast<double>(edge.changes) - growth) / std::max(chances, 1.0), 0.0,
                    1.0);
}

std::optional<unsigned> TracedRegion::onlyWayOf(Place branch) const {
  const auto took = sample.ways.find(activationOf(branch).graphId << trace::graphShift |
                                     trace::siteIsBlock | at(branch).block);
  if (took == sample.ways.end() || took->second[0] == took->second[1])
    return std::nullopt;
  return took->second[0] ? 0 : 1;
}

SourceLine TracedRegion::lineOf(Place place) const {
  const SiteGraph::Instruction &instruction = at(place);
  if (instruction.line == 0)
    return {};
  return {activationOf(place).graph->files.at(instruction.file), instruction.line};
}

SourceLine TracedRegion::lineOfNode(unsigned node) const {
  for (; node != 0; node = sample.nodes[node].parent) {
    const SiteGraph::Instruction &site = siteOf(node);
    const std::vector<std::string> &files = graphOf(sample.nodes[node].site).files;
    if (site.line != 0 && !files.at(site.file).starts_with('/'))
      return {files.at(site.file), site.line};
  }
  return {};
}

std::string TracedRegion::variableOf(const Sample::Edge &edge) const {
  if (!edge.hiddenName.empty())
    return edge.hiddenName;
  for (const unsigned node : {edge.from, edge.to})
    if (siteOf(node).kind != SiteGraph::Kind::Call && !siteOf(node).name.empty())
      return siteOf(node).name;
  for (const unsigned node : {edge.from, edge.to})
    if (!siteOf(node).name.empty())
      return "memory passed to " + siteOf(node).name;
  return "an unnamed value";
}

} // namespace parloom
