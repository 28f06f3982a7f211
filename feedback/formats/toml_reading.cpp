#include "feedback/formats/toml_reading.h"

#include <algorithm>
#include <sstream>

namespace parloom {

toml::table parseToml(const std::string &text, const std::filesystem::path &file,
                      const char *kind) {
  // The library limits the nesting of values, but recurses over any number of dotted keys.
  constexpr long mostDots = 1000;
  std::istringstream lines(text);
  unsigned number = 1;
  for (std::string line; std::getline(lines, line); ++number)
    if (std::ranges::count(line, '.') > mostDots)
      throw FormatError(file.string() + ":" + std::to_string(number) +
                        ": a line may have 1,000 dots at most");
  try {
    return toml::parse(text, file.string());
  } catch (const toml::parse_error &error) {
    refuse(error.source(), "not " + std::string(kind) + ": " + std::string(error.description()));
  }
}

} // namespace parloom
