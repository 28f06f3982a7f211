#include "feedback/formats/fb_file.h"

#include "feedback/formats/files.h"

#include <sstream>

namespace parloom {

std::set<std::string> readFbFile(const std::filesystem::path &file) {
  std::set<std::string> names;
  std::istringstream lines(std::filesystem::exists(file) ? readFile(file) : "");
  for (std::string name; std::getline(lines, name);)
    if (!name.empty())
      names.insert(name);
  return names;
}

void writeFbFile(const std::set<std::string> &names, const std::filesystem::path &file) {
  std::string text;
  for (const std::string &name : names)
    text += name + '\n';
  replaceFile(file, text);
}

} // namespace parloom
