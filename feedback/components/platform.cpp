#include "feedback/components/platform.h"

#include "feedback/formats/environment.h"
#include "feedback/formats/layout.h"
#include "feedback/system/cores.h"

#include <fmt/format.h>

#include <sstream>

namespace fs = std::filesystem;

namespace parloom::components {
namespace {

bool hasHeader(const std::string &header) {
  std::istringstream folders("/usr/include:/usr/include/x86_64-linux-gnu:/usr/local/include:" +
                             environment::setting("CPATH"));
  for (std::string folder; std::getline(folders, folder, ':');)
    if (std::error_code unreadable; fs::exists(fs::path(folder) / header, unreadable))
      return true;
  return false;
}

} // namespace

std::optional<std::string> Platform::lacks(const Component &component) const {
  for (const std::string &need : component.needs)
    if (!features.contains(need))
      return fmt::format("it needs {}, which the platform lacks", need);
  if (!component.header.empty() && !hasHeader(component.header))
    return fmt::format("it needs the package {}, for <{}>", component.package, component.header);
  return std::nullopt;
}

Platform platformFor(const fs::path &root) {
  const ProjectSettings settings = readProjectSettings(root / layout::settings);
  Platform platform{settings.cores != 0 ? settings.cores : allowedCores(), {}};
  std::map<std::string, bool> found{
      {"multicore", platform.cores > 1},
      {"pthreads", hasHeader("pthread.h")},
      {"tbb", hasHeader("oneapi/tbb.h")},
      {"openmp", fs::exists("/usr/lib/x86_64-linux-gnu/libomp.so.5")},
      {"accelerator", fs::exists("/dev/nvidiactl") || fs::exists("/dev/kfd")},
      {"sse4_2", __builtin_cpu_supports("sse4.2")},
      {"avx2", __builtin_cpu_supports("avx2")},
      {"avx512", __builtin_cpu_supports("avx512f")}};
  for (const auto &[feature, isThere] : found)
    if (settings.platform.contains(feature) ? settings.platform.at(feature) : isThere)
      platform.features.insert(feature);
  return platform;
}

} // namespace parloom::components
