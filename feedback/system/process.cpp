#include "feedback/system/process.h"

#include "feedback/system/error.h"
#include "feedback/system/process_group.h"
#include "feedback/system/progress.h"
#include "feedback/system/signals.h"

#include <fmt/format.h>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstring>

namespace parloom {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double secondsBetweenNotices = 30;

std::vector<std::string> environmentWith(const Variables &changes) {
  std::vector<std::string> entries;
  for (char **entry = environ; *entry != nullptr; ++entry)
    if (!changes.contains(std::string(*entry, std::strcspn(*entry, "="))))
      entries.emplace_back(*entry);
  for (const auto &[name, value] : changes)
    if (value)
      entries.push_back(name + "=" + *value);
  return entries;
}

std::vector<char *> pointersTo(std::vector<std::string> &strings) {
  std::vector<char *> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string &text : strings)
    pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

pid_t start(Process process) {
  constexpr int afresh = O_WRONLY | O_CREAT | O_TRUNC;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, process.output.c_str(), afresh, 0666);
  if (process.errors == process.output)
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  else
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, process.errors.c_str(), afresh, 0666);

  // A session of its own can be stopped as a whole, and has no terminal to wait for unseen.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  posix_spawnattr_setsigmask(&attributes, &originalSignalMask());

  std::vector<std::string> variables = environmentWith(process.variables);
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, process.arguments.front().c_str(), &files, &attributes,
                   pointersTo(process.arguments).data(), pointersTo(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0)
    throw Error(
        fmt::format("cannot run '{}': {}", process.arguments.front(), std::strerror(failure)));
  return child;
}

Ending await(pid_t child, Clock::time_point started, std::optional<double> limit) {
  Ending ending;
  for (double notice = secondsBetweenNotices;;) {
    const bool ended = waitpid(child, &ending.status, WNOHANG) == child;
    ending.seconds = std::chrono::duration<double>(Clock::now() - started).count();
    ending.timedOut = !ended && limit && ending.seconds >= *limit;
    if (ended || ending.timedOut)
      return ending;
    if (ending.seconds >= notice) {
      say(fmt::format("  still running after {:.0f} s", ending.seconds));
      notice = 2 * ending.seconds;
    }
    waitForSignal(std::min(notice, limit.value_or(notice)) - ending.seconds);
  }
}

} // namespace

std::string Ending::describe() const {
  if (timedOut)
    return fmt::format("was stopped after {:.0f} s", seconds);
  if (WIFSIGNALED(status))
    return fmt::format("died of signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
  return fmt::format("exited with status {}", WEXITSTATUS(status));
}

Ending run(const Process &process) {
  stopIfInterrupted();
  const auto started = Clock::now();
  const pid_t child = start(process);
  const GuardedGroup guarded(child);
  try {
    const Ending ending = await(child, started, process.limitSeconds);
    if (ending.timedOut)
      stopGroup(child);
    return ending;
  } catch (const Interrupted &) {
    stopGroup(child);
    throw;
  }
}

std::vector<std::string> inShell(const std::string &command) { return {"/bin/sh", "-c", command}; }

} // namespace parloom
