#include "feedback/incremental/baseline.h"

#include "feedback/formats/plan.h"
#include "feedback/formats/stored.h"
#include "feedback/system/digest.h"

#include <fmt/format.h>

namespace fs = std::filesystem;

namespace parloom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Conditions, root, installation, cores, training, trainingInputs,
                                   named)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuiltCommand, outputs, startedAt, outputStamp, unitStamp,
                                   missingInputs, linking)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuiltUnit, files, options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuiltTree, commands, units, opaqueSources, invocation, makefiles,
                                   describedAt)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AllowedBackends, speculation, forLoops)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Heat, ran, heavy)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RegionTime, entries, iterations, seconds, secondsByParent)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimeProfile, seconds, probeSeconds, regions, executed,
                                   hasOtherThreads)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Baseline, conditions, tree, heat, profile, isExact, backends,
                                   timed, settings, fullSeconds, resultsDigest, profilesStamp)

namespace {

constexpr std::size_t checksumSize = 16;

std::string checksumOf(std::string_view bytes) {
  return fmt::format("{:0{}x}", digestOfText(bytes), checksumSize);
}

std::uint64_t digestOfResults(const Workspace &workspace) {
  return digestOf({workspace.report, workspace.baselinePlan, workspace.baselineCandidates});
}

std::uint64_t stampOfProfiles(const Workspace &workspace) {
  std::set<fs::path> files;
  std::error_code missing;
  for (const fs::path &folder : {workspace.modules, workspace.graphs, workspace.samples})
    files.insert(fs::directory_iterator(folder, missing), {});
  return stampOf({files.begin(), files.end()});
}

} // namespace

std::optional<Baseline> readBaseline(const Workspace &workspace) {
  try {
    const std::string contents = readFile(workspace.baselineFile);
    const std::string bytes = contents.substr(std::min(checksumSize, contents.size()));
    if (!contents.starts_with(checksumOf(bytes)))
      return std::nullopt;
    return nlohmann::json::from_cbor(bytes).get<Baseline>();
  } catch (const FormatError &) {
    return std::nullopt;
  } catch (const nlohmann::json::exception &) {
    return std::nullopt;
  }
}

bool isIntact(const Baseline &baseline, const Workspace &workspace) {
  return baseline.resultsDigest == digestOfResults(workspace) &&
         baseline.profilesStamp == stampOfProfiles(workspace);
}

void saveBaseline(Baseline baseline, const Workspace &workspace) {
  baseline.resultsDigest = digestOfResults(workspace);
  baseline.profilesStamp = stampOfProfiles(workspace);
  const std::string bytes = cborOf(baseline);
  replaceFile(workspace.baselineFile, checksumOf(bytes) + bytes);

  std::set<fs::path> unused(fs::directory_iterator(workspace.summaries), {});
  for (const auto &[output, unit] : baseline.tree.units)
    for (const std::string &name : unit.files)
      unused.erase(workspace.summaries / name);
  for (const fs::path &file : unused)
    fs::remove(file);
}

} // namespace parloom
