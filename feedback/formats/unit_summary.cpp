#include "feedback/formats/unit_summary.h"

#include "feedback/formats/files.h"
#include "feedback/formats/plan.h"

#include <nlohmann/json.hpp>

namespace fs = std::filesystem;

namespace parloom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CodeSummary, fingerprint, lines, globals)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ArgumentSummary, value, pointsTo)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CallSummary, region, arguments, mayWrite, mayRead)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProcedureSummary, code, parameters, mod, use, calls, loopBounds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RegionSummary, code, approach)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnitSummary, sources, procedures, regions, initializers, numbers)

std::string extendLocation(const std::string &location, const std::string &path) {
  constexpr unsigned mostSteps = 3;
  const std::string whole = location + path;
  std::size_t end = 0;
  for (unsigned step = 0; step <= mostSteps && end != std::string::npos; ++step)
    end = whole.find_first_of("+*", end + 1);
  return location == "?" ? location : whole.substr(0, end);
}

void writeUnitSummary(const UnitSummary &unit, const fs::path &folder) {
  std::string bytes;
  nlohmann::json::to_cbor(unit, bytes);
  addFile(folder, unitSummaryExtension, bytes);
}

UnitSummary readUnitSummary(const fs::path &file) {
  try {
    return nlohmann::json::from_cbor(readFile(file));
  } catch (const nlohmann::json::exception &error) {
    throw FormatError(file.string() + ": " + error.what());
  }
}

} // namespace parloom
