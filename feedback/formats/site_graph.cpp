#include "feedback/formats/site_graph.h"

#include "feedback/formats/stored.h"
#include "feedback/formats/trace.h"

namespace fs = std::filesystem;
using nlohmann::json;

namespace parloom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SiteGraph::Instruction, kind, ordinal, ways, mayLeave, block,
                                   operands, file, line, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SiteGraph::Block, size, controls)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SiteGraph, key, files, instructions, blocks)

namespace {

/// Returns the number in the file's name.
std::uint64_t store(const json &value, const fs::path &folder, const char *extension) {
  const std::string bytes = cborOf(value);
  const std::uint64_t id = std::hash<std::string>()(bytes) >> trace::graphShift;
  replaceFile(folder / (std::to_string(id) + extension), bytes);
  return id;
}

} // namespace

std::uint64_t writeSiteGraph(const SiteGraph &graph, const fs::path &folder) {
  return store(graph, folder, ".graph");
}

SiteGraph readSiteGraph(std::uint64_t id, const fs::path &folder) {
  return readCbor<SiteGraph>(fileOfSiteGraph(id, folder));
}

void replaceSiteGraph(std::uint64_t id, const SiteGraph &graph, const fs::path &folder) {
  replaceFile(fileOfSiteGraph(id, folder), cborOf(graph));
}

fs::path fileOfSiteGraph(std::uint64_t id, const fs::path &folder) {
  return folder / (std::to_string(id) + ".graph");
}

void writeRefusal(const std::string &region, const std::string &reason, const fs::path &folder) {
  store(std::pair(region, reason), folder, ".refusal");
}

std::map<std::string, std::string> readRefusals(const fs::path &folder) {
  std::map<std::string, std::string> refusals;
  for (const fs::path &file : filesIn(folder, ".refusal"))
    refusals.insert(readCbor<std::pair<std::string, std::string>>(file));
  return refusals;
}

} // namespace parloom
