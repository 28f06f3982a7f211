// `parloom ask`: the questions of the last build, and the answers in parloom.toml.
#pragma once

#include "feedback/formats/project_settings.h"
#include "feedback/project/workspace.h"

namespace parloom {

struct AskRequest {
  /// Each is ID=yes or ID=no.
  std::vector<std::string> answers;
  std::vector<std::string> withdrawn;
  bool listsAnswers = false;
  bool asJson = false;
};

/// Prompts only if nothing is requested and standard input is a terminal. Throws Error, and then
/// changes nothing, if an id is unknown.
void ask(const Workspace &workspace, const AskRequest &request);

} // namespace parloom
