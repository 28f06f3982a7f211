#include "feedback/project/request.h"

#include "feedback/formats/stored.h"
#include "feedback/system/error.h"
#include "feedback/system/text.h"

namespace fs = std::filesystem;

namespace parloom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, build, training, outputs, clean, usesBear, database,
                                   backend)

namespace {

constexpr const char *example = "as in: parloom build --train './app input' -- make";

Request recall(const fs::path &file) {
  try {
    return readCbor<Request>(file);
  } catch (const FormatError &) {
    throw Error(file.string() + " is damaged; give all arguments again, " + example);
  }
}

} // namespace

Request completeRequest(Request given, const fs::path &file) {
  if (given.build.empty() && fs::exists(file)) {
    const Request last = recall(file);
    const auto fill = [&](auto Request::*part) {
      if ((given.*part).empty())
        given.*part = last.*part;
    };
    fill(&Request::build);
    fill(&Request::training);
    fill(&Request::outputs);
    fill(&Request::clean);
    fill(&Request::database);
    fill(&Request::backend);
    given.usesBear |= last.usesBear;
  }
  if (given.build.empty())
    throw Error(std::string("name the build command after --, ") + example);
  if (given.training.empty())
    throw Error(std::string("name a training command with --train, ") + example);
  for (const std::string &command : given.training)
    if (command.find_first_not_of(" \t\n") == std::string::npos)
      throw Error("a --train command is empty");
  return given;
}

void rememberRequest(const Request &request, const fs::path &file) {
  replaceFile(file, cborOf(request));
}

std::string commandLineOf(const Request &request) {
  std::vector<std::string> words{"parloom", "build"};
  for (const std::string &command : request.training)
    words.insert(words.end(), {"--train", command});
  for (const std::string &file : request.outputs)
    words.insert(words.end(), {"--output", file});
  if (!request.clean.empty())
    words.insert(words.end(), {"--clean", request.clean});
  if (request.isForMpi())
    words.insert(words.end(), {"--backend", request.backend});
  if (request.usesBear)
    words.emplace_back("--bear");
  if (!request.database.empty())
    words.insert(words.end(), {"--compile-commands", request.database});
  words.emplace_back("--");
  words.insert(words.end(), request.build.begin(), request.build.end());
  return shellWords(words);
}

} // namespace parloom
