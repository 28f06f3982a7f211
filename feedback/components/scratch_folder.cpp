#include "feedback/components/scratch_folder.h"

#include "feedback/formats/environment.h"
#include "feedback/formats/files.h"
#include "feedback/system/error.h"
#include "feedback/system/process.h"
#include "feedback/system/signals.h"
#include "feedback/system/text.h"

#include <fmt/format.h>

#include <unistd.h>

namespace fs = std::filesystem;

namespace parloom::components {

ScratchFolder::ScratchFolder() : path(userFolder() / "compiled" / fmt::format("{}.tmp", getpid())) {
  fs::create_directories(path);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

void ScratchFolder::run(const std::vector<std::string> &words, const std::string &failure) const {
  constexpr double limitSeconds = 120;
  holdSignals();
  const fs::path log = path / "log";
  // This may run within a build that turns compilers into the wrappers.
  const Ending ending =
      parloom::run({words,
                    {{environment::compilers, std::nullopt}, {environment::workers, "3"}},
                    log,
                    log,
                    limitSeconds});
  if (!ending.succeeded())
    throw Error(fmt::format("{}: it {}{}", failure, ending.describe(), endOfLog(log)));
}

std::string ScratchFolder::output() const { return readFile(path / "log"); }

} // namespace parloom::components
