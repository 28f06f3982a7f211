// An empty folder that lasts as long as one test.
#pragma once

#include "feedback/formats/files.h"

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

namespace parloom {

class ScratchFolder {
public:
  ScratchFolder() {
    std::string name = std::filesystem::temp_directory_path() / "parloom-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
      throw std::runtime_error("cannot make " + name);
    folder = std::filesystem::canonical(name);
  }
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  [[nodiscard]] const std::filesystem::path &path() const { return folder; }

  /// Returns the file's whole path.
  std::filesystem::path write(const std::filesystem::path &name, std::string_view contents) {
    std::filesystem::create_directories((folder / name).parent_path());
    replaceFile(folder / name, contents);
    return folder / name;
  }

private:
  std::filesystem::path folder;
};

} // namespace parloom
