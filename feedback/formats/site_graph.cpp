#include "feedback/formats/site_graph.h"

#include "feedback/formats/files.h"
#include "feedback/formats/plan.h"
#include "runtime/profile/trace_abi.h"

#include <nlohmann/json.hpp>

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
  // Unlike JSON text, this takes names that are not UTF-8.
  std::string bytes;
  json::to_msgpack(value, bytes);
  const std::uint64_t id = std::hash<std::string>()(bytes) >> trace::graphShift;
  replaceFile(folder / (std::to_string(id) + extension), bytes);
  return id;
}

template <typename Value> Value load(const fs::path &file) {
  try {
    return json::from_msgpack(readFile(file)).get<Value>();
  } catch (const json::exception &error) {
    throw FormatError(file.string() + ": " + error.what());
  }
}

} // namespace

std::uint64_t writeSiteGraph(const SiteGraph &graph, const fs::path &folder) {
  return store(graph, folder, ".graph");
}

SiteGraph readSiteGraph(std::uint64_t id, const fs::path &folder) {
  return load<SiteGraph>(fileOfSiteGraph(id, folder));
}

void replaceSiteGraph(std::uint64_t id, const SiteGraph &graph, const fs::path &folder) {
  std::string bytes;
  json::to_msgpack(graph, bytes);
  replaceFile(fileOfSiteGraph(id, folder), bytes);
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
    refusals.insert(load<std::pair<std::string, std::string>>(file));
  return refusals;
}

} // namespace parloom
