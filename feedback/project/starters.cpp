#include "feedback/project/starters.h"

#include "feedback/formats/installation.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"

namespace fs = std::filesystem;

namespace parloom {
namespace {

bool isTaken(const fs::path &file) { return fs::exists(fs::symlink_status(file)); }

bool copyUnlessTaken(const fs::path &from, const fs::path &folder, const fs::path &name) {
  if (isTaken(folder / name)) {
    say("kept " + name.string() + "; take what it needs from " + (from / name).string());
    return false;
  }
  fs::create_directories((folder / name).parent_path());
  fs::copy_file(from / name, folder / name);
  say("wrote " + name.string());
  return true;
}

} // namespace

void writeStarter(const std::string &kind, const fs::path &folder) {
  const fs::path templates = installation::templates();
  const fs::path starter = templates / kind;
  bool wrote = false;
  for (const fs::directory_entry &entry : fs::recursive_directory_iterator(starter))
    if (entry.is_regular_file())
      wrote |= copyUnlessTaken(starter, folder, entry.path().lexically_relative(starter));
  if (!wrote)
    throw Error("nothing was written, since `parloom init` never replaces a file");
  if (kind == "cmake" || kind == "make")
    copyUnlessTaken(templates, folder, "main.c");
}

} // namespace parloom
