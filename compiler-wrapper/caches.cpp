#include "compiler-wrapper/caches.h"

#include "feedback/formats/files.h"

#include <unistd.h>

#include <algorithm>

namespace fs = std::filesystem;

namespace parloom::wrapper {

std::string cacheKeyOption(const Settings &settings, const fs::path &plugin) {
  std::error_code clangReportsIt;
  const std::string unseen =
      (settings.plan.empty() ? "" : readFile(settings.plan)) + settings.root.string() +
      settings.generated.string() + std::to_string(static_cast<int>(settings.stage)) +
      std::to_string(fs::last_write_time(plugin, clangReportsIt).time_since_epoch().count());
  return "-frandom-seed=" + std::to_string(std::hash<std::string>()(unseen));
}

bool isCacheLookup(const std::vector<std::string> &arguments) {
  if (std::ranges::count(arguments, "-E") == 0)
    return false;
  std::error_code unreadable;
  return fs::read_symlink("/proc/" + std::to_string(getppid()) + "/exe", unreadable).filename() ==
         "ccache";
}

} // namespace parloom::wrapper
