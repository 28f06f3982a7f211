// Reads a line of the profiles that the runtime writes.
#pragma once

#include "feedback/formats/files.h"

#include <array>
#include <sstream>

namespace parloom {

/// One line: a kind, numbers and a name, with tabs between them.
class Line {
public:
  explicit Line(const std::string &text) : fields(text) { std::getline(fields, kindField, '\t'); }

  [[nodiscard]] const std::string &kind() const { return kindField; }

  template <std::size_t Count> std::array<std::uint64_t, Count> numbers() {
    std::array<std::uint64_t, Count> values{};
    for (std::uint64_t &value : values)
      if (!(fields >> value) || fields.get() != '\t')
        throw FormatError("a number is missing");
    return values;
  }

  std::string name() {
    std::string rest;
    std::getline(fields, rest);
    return rest;
  }

private:
  std::istringstream fields;
  std::string kindField;
};

} // namespace parloom
