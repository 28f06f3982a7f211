#include "feedback/formats/nest_survey.h"

#include "feedback/formats/files.h"
#include "feedback/formats/plan.h"

#include <nlohmann/json.hpp>

namespace fs = std::filesystem;

namespace parloom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NestVerdict, name, file, line, lastLine, reasonId, reason, gains,
                                   hasInnerLoops, phases, threadLoops, externals, digest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CalleeVerdict, name, impurity, externals)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NestSurvey, unit, nests, callees, translation)

// CBOR keeps a source byte for byte, where JSON would demand UTF-8.
void writeNestSurvey(const NestSurvey &survey, const fs::path &folder) {
  std::string bytes;
  nlohmann::json::to_cbor(survey, bytes);
  addFile(folder, ".survey", bytes);
}

std::vector<NestSurvey> readNestSurveys(const fs::path &folder) {
  std::vector<NestSurvey> surveys;
  for (const fs::path &file : filesIn(folder, ".survey")) {
    try {
      surveys.push_back(nlohmann::json::from_cbor(readFile(file)));
    } catch (const nlohmann::json::exception &error) {
      throw FormatError(file.string() + ": " + error.what());
    }
  }
  std::ranges::sort(surveys, {}, &NestSurvey::unit);
  return surveys;
}

} // namespace parloom
