#include "runtime/common/workers.h"

#include "feedback/formats/environment.h"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sched.h>

// The MPI runtime sets this where several ranks may run on the same cores.
extern "C" {
unsigned __parloom_processes_on_these_cores = 1;
}

namespace parloom {
namespace {

/// Reads up to two numbers from a file, and leaves the rest as they are.
void readNumbers(const char *folder, const char *name, long &first, long &second) {
  static char path[PATH_MAX];
  std::snprintf(path, sizeof path, "%s/%s", folder, name);
  if (FILE *file = std::fopen(path, "re")) {
    char text[64] = {};
    std::fgets(text, sizeof text, file);
    std::fclose(file);
    char *rest = text;
    for (long *number : {&first, &second})
      if (const long value = std::strtol(rest, &rest, 10); value != 0)
        *number = value;
  }
}

/// The tightest quota of a cgroup and its ancestors, in cores, for either version of cgroups.
long quotaUnder(const char *mount, const char *group) {
  static char folder[PATH_MAX];
  std::snprintf(folder, sizeof folder, "%s%s", mount, group);
  long cores = LONG_MAX;
  while (std::strlen(folder) >= std::strlen(mount)) {
    long quota = 0;
    long period = 0;
    long unused = 0;
    readNumbers(folder, "cpu.max", quota, period);
    readNumbers(folder, "cpu.cfs_quota_us", quota, unused);
    readNumbers(folder, "cpu.cfs_period_us", period, unused);
    if (quota > 0 && period > 0)
      cores = std::min(cores, (quota + period / 2) / period);
    *std::strrchr(folder, '/') = '\0';
  }
  return cores;
}

long cgroupQuota() {
  long cores = LONG_MAX;
  FILE *file = std::fopen("/proc/self/cgroup", "re");
  if (!file)
    return cores;
  // Each line is "id:controllers:/path". Version 2 lists no controllers.
  static char line[PATH_MAX];
  while (std::fgets(line, sizeof line, file)) {
    line[std::strcspn(line, "\n")] = '\0';
    const char *group = std::strstr(line, ":/");
    if (group && std::strncmp(line, "0::", 3) == 0)
      cores = std::min(cores, quotaUnder("/sys/fs/cgroup", group + 1));
    else if (group && (std::strstr(line, ":cpu,") || std::strstr(line, ":cpu:")))
      cores = std::min(cores, quotaUnder("/sys/fs/cgroup/cpu", group + 1));
  }
  std::fclose(file);
  return cores;
}

} // namespace

unsigned workerCount() {
  long count = 1;
  if (const char *setting = std::getenv(environment::workers); setting && *setting) {
    // The program's output is not ours to complain in, so a bad setting means serial.
    char *rest = nullptr;
    count = std::strtol(setting, &rest, 10);
    count = *rest == '\0' ? count : 1;
  } else if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    count = std::min<long>(CPU_COUNT(&allowed), cgroupQuota()) / __parloom_processes_on_these_cores;
  }
  return std::clamp<long>(count, 1, maxWorkers);
}

} // namespace parloom
