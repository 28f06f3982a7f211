#include "feedback/formats/nest_survey.h"

#include "feedback/formats/stored.h"

namespace fs = std::filesystem;

namespace parloom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NestVerdict, name, file, line, lastLine, reasonId, reason, gains,
                                   hasInnerLoops, phases, threadLoops, externals, digest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CalleeVerdict, name, impurity, externals)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NestSurvey, unit, nests, callees, translation)

void writeNestSurvey(const NestSurvey &survey, const fs::path &folder) {
  addFile(folder, ".survey", cborOf(survey));
}

std::vector<NestSurvey> readNestSurveys(const fs::path &folder) {
  std::vector<NestSurvey> surveys;
  std::ranges::transform(filesIn(folder, ".survey"), std::back_inserter(surveys),
                         readCbor<NestSurvey>);
  std::ranges::sort(surveys, {}, &NestSurvey::unit);
  return surveys;
}

} // namespace parloom
