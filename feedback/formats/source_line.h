#pragma once

#include <string>

namespace parloom {

struct SourceLine {
  std::string file;
  unsigned line = 0;

  auto operator<=>(const SourceLine &) const = default;
};

} // namespace parloom
