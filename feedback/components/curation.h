// The commands of those who keep libraries. Each returns what to print, or throws Error and changes
// nothing. An empty `library` means the staging area; one that does not exist is made.
#pragma once

#include "feedback/components/browsing.h"

namespace parloom::components {

std::string defineTask(const Setting &setting, const std::filesystem::path &folder,
                       const std::filesystem::path &library);
/// A staged component is moved, and any other copied.
std::string addComponent(const Setting &setting, const std::filesystem::path &folder,
                         const std::filesystem::path &library);
std::string test(const Setting &setting, std::vector<std::string> names);
std::string listUnused(const Setting &setting);
std::string retire(const Setting &setting, const std::string &name);

} // namespace parloom::components
