#include "feedback/system/digest.h"

#include "feedback/formats/files.h"

#include <fmt/format.h>

#include <sys/stat.h>
#include <unistd.h>

namespace fs = std::filesystem;

namespace parloom {
namespace {

std::uint64_t contentsOf(const fs::path &file) {
  constexpr std::uintmax_t largestRead = 16 << 20;
  std::error_code missing;
  const bool isRead =
      fs::file_size(file, missing) <= largestRead && access(file.c_str(), R_OK) == 0;
  return isRead ? digestOfText(readFile(file)) : stampOf({file});
}

} // namespace

std::uint64_t digestOfText(std::string_view text) { return std::hash<std::string_view>()(text); }

std::uint64_t stampOf(const std::vector<fs::path> &files) {
  std::string text;
  for (const fs::path &file : files) {
    struct stat status{};
    stat(file.c_str(), &status);
    text += fmt::format("{} {} {} {}\n", file.string(), status.st_size, status.st_mtim.tv_sec,
                        status.st_mtim.tv_nsec);
  }
  return digestOfText(text);
}

std::uint64_t digestOf(const std::vector<fs::path> &files) {
  std::string text;
  for (const fs::path &file : files)
    text += fmt::format("{} {}\n", file.string(), contentsOf(file));
  return digestOfText(text);
}

std::int64_t changeTimeOf(const fs::path &file) {
  struct stat status{};
  stat(file.c_str(), &status);
  return status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec;
}

} // namespace parloom
