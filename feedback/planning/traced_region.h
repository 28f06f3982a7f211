// One region as its tracers saw it: a tree of calls, the cost of each instruction in them, and the
// dependences through memory between those instructions.
#pragma once

#include "feedback/formats/samples.h"
#include "feedback/formats/site_graph.h"
#include "feedback/planning/verdict.h"

#include <algorithm>
#include <optional>

namespace parloom {

/// An instruction as reached through one path of calls. The step's own are numbered first.
using Place = unsigned;

/// One function as reached through one path of calls.
struct Activation {
  const SiteGraph *graph = nullptr;
  std::uint64_t graphId = 0;
  /// The place of its first instruction.
  Place first = 0;
  /// None for the step.
  std::optional<Place> call;
  /// By block.
  std::vector<double> runs;
};

struct PlaceFacts {
  unsigned activation = 0;
  /// In machine instructions, over all sampled iterations: its own, and with all that it calls.
  double cost = 0;
  double totalCost = 0;
  /// A call whose inside is not known instruction by instruction.
  bool isOpaque = false;
  std::vector<unsigned> callees;
  /// Indices of edges.
  std::vector<unsigned> incoming;
  std::vector<unsigned> outgoing;
};

struct TracedEdge {
  Place from = 0;
  Place to = 0;
  const Sample::Edge *seen = nullptr;
  /// Both ends only add to an integer.
  bool isCounter = false;
  /// The part of the iterations from which it will carry a new value, once the region is warm.
  double changeRate = 0;

  [[nodiscard]] bool is(trace::EdgeKind kind) const { return seen->kind == kind; }
};

class TracedRegion {
public:
  /// The sample has at least one node.
  TracedRegion(const Sample &sample, bool isLoop, const std::filesystem::path &graphFolder);

  [[nodiscard]] const Activation &activationOf(Place place) const {
    return activations[places[place].activation];
  }
  [[nodiscard]] const SiteGraph::Instruction &at(Place place) const {
    return activationOf(place).graph->instructions[place - activationOf(place).first];
  }
  [[nodiscard]] double runsOf(Place place) const {
    return activationOf(place).runs[at(place).block];
  }
  /// The whole ones in the sample, or else 1.
  [[nodiscard]] double iterations() const {
    return std::max(static_cast<double>(sample.iterations()), 1.0);
  }
  /// The way of a two-way branch that never took the other.
  [[nodiscard]] std::optional<unsigned> onlyWayOf(Place branch) const;

  [[nodiscard]] SourceLine lineOf(Place place) const;
  /// The innermost line of the user's own on a sample node's path.
  [[nodiscard]] SourceLine lineOfNode(unsigned node) const;
  [[nodiscard]] std::string variableOf(const Sample::Edge &edge) const;

  const Sample &sample;
  std::vector<Activation> activations;
  std::vector<PlaceFacts> places;
  std::vector<TracedEdge> edges;
  /// Of all sampled iterations.
  double cost = 0;

private:
  [[nodiscard]] const SiteGraph &graphOf(std::uint64_t site) const;
  [[nodiscard]] const SiteGraph::Instruction &siteOf(unsigned node) const;
  unsigned addActivation(std::uint64_t site, std::optional<Place> call);
  std::vector<Place> placeNodes();
  void addUpCosts();
  [[nodiscard]] double changeRateOf(const Sample::Edge &edge) const;

  std::map<std::uint64_t, SiteGraph> graphs;
};

} // namespace parloom
