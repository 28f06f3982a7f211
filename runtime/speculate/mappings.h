// Reads the text of /proc/self/maps.
#pragma once

#include "runtime/speculate/storage.h"

#include <cstdlib>
#include <cstring>
#include <string_view>

namespace parloom::speculate {

struct Mapping {
  Span span;
  int protection;
  bool isShared;
  bool isKernels;
};

/// Each line starts "begin-end rwxs", and ends with a name.
template <typename Visit> void forEachMapping(const char *maps, Visit visit) {
  while (*maps) {
    const std::string_view line(maps, std::strchr(maps, '\n'));
    char *at = nullptr;
    Mapping mapping{};
    mapping.span.begin = std::strtoul(maps, &at, 16);
    mapping.span.end = std::strtoul(at + 1, &at, 16);
    mapping.protection = (at[1] == 'r' ? PROT_READ : 0) | (at[2] == 'w' ? PROT_WRITE : 0) |
                         (at[3] == 'x' ? PROT_EXEC : 0);
    mapping.isShared = at[4] == 's';
    mapping.isKernels =
        line.find('/') == std::string_view::npos && line.find("[v") != std::string_view::npos;
    visit(mapping);
    maps = line.end() + 1;
  }
}

} // namespace parloom::speculate
