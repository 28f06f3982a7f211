#pragma once

#include "feedback/components/library.h"

namespace parloom::components {

/// For compiling and testing one component.
class ScratchFolder {
public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;
  ~ScratchFolder();

  /// Throws an Error that begins with `failure`.
  void run(const std::vector<std::string> &words, const std::string &failure) const;
  /// What the last command printed.
  [[nodiscard]] std::string output() const;

  const std::filesystem::path path;
};

} // namespace parloom::components
