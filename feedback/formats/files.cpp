#include "feedback/formats/files.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

namespace fs = std::filesystem;

namespace parloom {

std::string readFile(const fs::path &file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream)
    throw FormatError(file.string() + ": cannot read: " + std::strerror(errno));
  std::ostringstream contents;
  contents << stream.rdbuf();
  return std::move(contents).str();
}

std::string readUsersFile(const fs::path &file) {
  constexpr std::uintmax_t largestSize = 16 << 20;
  if (fs::exists(file) && !fs::is_regular_file(file))
    throw FormatError(file.string() + ": cannot read: it is not a regular file");
  if (fs::exists(file) && fs::file_size(file) > largestSize)
    throw FormatError(file.string() + ": it is larger than the limit of 16 MB");
  return readFile(file);
}

void replaceFile(const fs::path &file, std::string_view contents) {
  if (fs::exists(file) && !fs::is_regular_file(file))
    throw FormatError(file.string() + ": cannot write: it is not a regular file");
  const fs::path draft = file.string() + "." + std::to_string(getpid()) + ".tmp";
  std::ofstream stream(draft, std::ios::binary);
  stream << contents;
  stream.close();
  if (!stream) {
    const std::string cause = std::strerror(errno);
    unlink(draft.c_str());
    throw FormatError(file.string() + ": cannot write: " + cause);
  }
  fs::rename(draft, file);
}

void writeDocument(const fs::path &file, const std::string &text) {
  constexpr std::size_t sameStart = 12;
  if (is_regular_file(file) && file_size(file) != 0 &&
      readFile(file).compare(0, sameStart, text, 0, sameStart) != 0)
    throw FormatError(file.string() +
                      " exists, and is no earlier report of this kind; name another file");
  if (!is_other(file))
    replaceFile(weakly_canonical(absolute(file)), text);
  else if (!(std::ofstream(file) << text << std::flush))
    throw FormatError(file.string() + ": cannot write: " + std::strerror(errno));
}

void addFile(const fs::path &folder, std::string_view extension, std::string_view contents) {
  fs::create_directories(folder);
  replaceFile(folder / std::to_string(std::hash<std::string_view>()(contents)).append(extension),
              contents);
}

std::vector<fs::path> filesIn(const fs::path &folder, std::string_view extension) {
  std::vector<fs::path> files;
  if (fs::exists(folder))
    for (const fs::directory_entry &entry : fs::directory_iterator(folder))
      if (entry.path().extension() == extension)
        files.push_back(entry.path());
  std::ranges::sort(files);
  return files;
}

} // namespace parloom
