#include "feedback/incremental/kept_samples.h"

#include "feedback/formats/files.h"
#include "feedback/formats/layout.h"
#include "feedback/formats/samples.h"
#include "feedback/formats/site_graph.h"

namespace fs = std::filesystem;

namespace parloom {
namespace {

std::set<std::uint64_t> sampledGraphs(const Workspace &workspace) {
  std::set<std::uint64_t> ids;
  for (const auto &[region, sample] : readSamples(workspace.samples))
    for (std::size_t node = 1; node < sample.nodes.size(); ++node)
      ids.insert(sample.nodes[node].site >> trace::graphShift);
  return ids;
}

void keepOnly(const std::set<fs::path> &kept, const fs::path &folder) {
  fs::create_directories(folder);
  for (const fs::path &file : std::set<fs::path>(fs::directory_iterator(folder), {}))
    if (!kept.contains(file))
      fs::remove_all(file);
}

} // namespace

void keepSamplesOf(Plan &plan, const Workspace &workspace) {
  // They may be damaged then.
  if (plan.regions.empty())
    return makeEmptyFolder(workspace.samples);
  std::set<std::string> sampled;
  std::set<fs::path> kept;
  for (const fs::path &file : filesIn(workspace.samples, layout::sampleExtension)) {
    if (const std::string region = regionOfSample(file); plan.regions.contains(region)) {
      sampled.insert(region);
      kept.insert(file);
    }
  }
  keepOnly(kept, workspace.samples);
  std::erase_if(plan.regions, [&](const auto &region) { return !sampled.contains(region.first); });
}

void removeUnsampledGraphs(const Workspace &workspace) {
  std::set<fs::path> kept;
  for (const std::uint64_t id : sampledGraphs(workspace))
    kept.insert(fileOfSiteGraph(id, workspace.graphs));
  keepOnly(kept, workspace.graphs);
}

void followLinesInGraphs(const LineMoves &moves, const Workspace &workspace) {
  if (moves.empty())
    return;
  for (const std::uint64_t id : sampledGraphs(workspace)) {
    SiteGraph graph = readSiteGraph(id, workspace.graphs);
    for (SiteGraph::Instruction &instruction : graph.instructions)
      if (instruction.line != 0)
        instruction.line = moves.follow(graph.files.at(instruction.file), instruction.line);
    replaceSiteGraph(id, graph, workspace.graphs);
  }
}

} // namespace parloom
