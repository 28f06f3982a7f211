#include "feedback/project/workspace.h"

#include "feedback/formats/files.h"
#include "feedback/system/error.h"

#include <fcntl.h>
#include <sys/file.h>

#include <thread>

namespace fs = std::filesystem;

namespace parloom {

void claim(const Workspace &workspace) {
  std::error_code failure;
  fs::create_directories(workspace.logs, failure);
  if (failure)
    throw Error("cannot make " + workspace.state.string() + ": " + failure.message());
  const int folder = open(workspace.state.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  // A run that was killed keeps the lock while its commands are being stopped.
  for (int tenths = 0; flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; ++tenths) {
    if (tenths == 30)
      throw Error("another `parloom build` is running in " + workspace.root.string());
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  replaceFile(workspace.state / ".gitignore", "*\n");

  // In a copy of a project, the records name the original's files.
  const fs::path owner = workspace.state / "root";
  if (fs::exists(owner) && readFile(owner) != workspace.root.string())
    fs::remove_all(workspace.commands);
  replaceFile(owner, workspace.root.string());
}

Workspace findReportedWorkspace() {
  for (fs::path folder = fs::current_path();; folder = folder.parent_path()) {
    std::error_code unreadable;
    if (Workspace workspace{folder}; fs::exists(workspace.report, unreadable))
      return workspace;
    if (folder == folder.root_path())
      throw Error("there is no report in this folder or above it; run `parloom build` first");
  }
}

void makeEmptyFolder(const fs::path &folder) {
  fs::remove_all(folder);
  fs::create_directories(folder);
}

} // namespace parloom
