// The commands of those who use components. Each returns what to print, or throws Error.
#pragma once

#include "feedback/components/platform.h"

namespace parloom::components {

/// The libraries and the platform of one project.
struct Setting {
  explicit Setting(const std::filesystem::path &root)
      : root(root), catalogue(librariesFor(root)), platform(platformFor(root)) {}

  std::filesystem::path root;
  Catalogue catalogue;
  Platform platform;
};

std::string search(const Setting &setting, const std::vector<std::string> &words);
std::string show(const Setting &setting, const std::string &name);
std::string listCompatible(const Setting &setting, const std::string &name);
std::string showPlatform(const Setting &setting);
/// Never replaces a file.
std::string use(const Setting &setting, const std::string &name);

} // namespace parloom::components
