#include "compiler-wrapper/recording.h"

#include "feedback/formats/command_record.h"
#include "feedback/formats/layout.h"

namespace fs = std::filesystem;

namespace parloom::wrapper {
namespace {

/// One name for a file however it was reached. A symbolic link itself is not followed.
fs::path settle(const fs::path &file) {
  const fs::path absolute = fs::absolute(file);
  return fs::weakly_canonical(absolute.parent_path()) / absolute.filename();
}

/// Without standard input and output, and without devices such as /dev/null.
std::vector<fs::path> filesAmong(const std::vector<fs::path> &paths) {
  std::vector<fs::path> files;
  for (const fs::path &path : paths)
    if (path != "-" && !path.empty() && settle(path).parent_path() != "/dev" && !fs::is_other(path))
      files.push_back(settle(path));
  return files;
}

} // namespace

fs::path recordCommand(const Command &command, std::vector<std::string> arguments,
                       const Settings &settings) {
  const bool isParallel = settings.stage == Stage::Parallel && !settings.plan.empty();
  const CommandRecord record{
      .directory = fs::current_path(),
      .arguments = std::move(arguments),
      .sources = filesAmong(command.sources),
      .linked = command.links() ? filesAmong(command.linkedFiles()) : std::vector<fs::path>(),
      .outputs = filesAmong(command.outputs()),
      .links = command.links(),
      .serialOption = command.serialOption,
      .recipe = isParallel ? recipeOf(settings.plan) : 0,
      .startedAt = recordClock(),
  };
  if (record.outputs.empty())
    return {};
  writeCommandRecord(record, settings.state / layout::commands);
  if (!command.compilesCode || settings.stage == Stage::Plain)
    return {};
  fs::path unit = unitFolderOf(record, settings.state);
  fs::remove_all(unit);
  fs::create_directories(unit);
  return unit;
}

} // namespace parloom::wrapper
