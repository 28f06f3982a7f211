#include "feedback/system/progress.h"

#include <iostream>

namespace parloom {

void say(const std::string &message) { std::cerr << "parloom: " + message + "\n"; }

std::string counted(std::size_t count, const std::string &noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

} // namespace parloom
