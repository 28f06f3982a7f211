#include "feedback/formats/unit_summary.h"

#include "feedback/formats/stored.h"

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
  addFile(folder, unitSummaryExtension, cborOf(unit));
}

UnitSummary readUnitSummary(const fs::path &file) { return readCbor<UnitSummary>(file); }

} // namespace parloom
