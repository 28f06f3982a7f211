// The user's build knows best what an edit needs, but not all of it. It may lack the headers or a
// library among its dependences, and it takes any newer object for current, whatever compiler, plan
// or stage made it. So each product is judged here too, and hidden from the build if it is stale.
// Where the build itself is no longer the same, only compiling everything shows what belongs to it.
#include "feedback/incremental/refresh.h"

#include "feedback/formats/files.h"
#include "feedback/project/model.h"
#include "feedback/project/products.h"
#include "feedback/system/digest.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"
#include "feedback/system/text.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <functional>
#include <unordered_map>

namespace fs = std::filesystem;

namespace parloom {
namespace {

CommandRecord onlyOutputsOf(const BuiltCommand &built) {
  CommandRecord record;
  record.outputs = built.outputs;
  return record;
}

/// Clang creates an object before the plugin runs, and finishes it afterwards. One that another
/// compiler has made since was created later.
bool wasWrittenAround(const fs::path &object, const fs::path &summary) {
  const auto timeOf = [](const statx_timestamp &time) {
    return time.tv_sec * 1'000'000'000 + time.tv_nsec;
  };
  struct statx status{};
  statx(AT_FDCWD, object.c_str(), 0, STATX_BTIME | STATX_MTIME, &status);
  const std::int64_t summarized = changeTimeOf(summary);
  return (status.stx_mask & STATX_BTIME) != 0 && timeOf(status.stx_btime) <= summarized &&
         summarized <= timeOf(status.stx_mtime);
}

class Refresher {
public:
  Refresher(const BuiltTree &earlier, const Workspace &workspace, const Request &request,
            Builder &builder)
      : earlier(earlier), workspace(workspace), request(request), builder(builder),
        recipe(recipeOf(workspace.baselinePlan)) {}

  BuiltTree refresh() {
    if (const char *obstacle = buildAsNeeded()) {
      say(std::string("compiling everything with the plan, since ") + obstacle);
      builder.buildAfresh(workspace.baselinePlan);
      commands = builder.latestCommands();
    } else if (std::ranges::any_of(commands, std::bind_front(&Refresher::isRenewed, this))) {
      writeProjectModel(commands, workspace.model);
    }
    return describeTree(commands, workspace, request);
  }

private:
  /// Returns why that does not suffice, or null.
  const char *buildAsNeeded() {
    // A header that is generated may make an object stale, and that object a program.
    constexpr unsigned mostPasses = 3;
    if (!readCommands())
      return "its commands are no longer the same";
    if (digestOfInvocation(commands, workspace, request) != earlier.invocation)
      return "the build command has changed";
    std::set<fs::path> stale = findStale();
    for (unsigned pass = 0; digestOfMakefiles(commands, workspace) == earlier.makefiles; ++pass) {
      if (pass > 0 && stale.empty())
        return nullptr;
      if (pass == mostPasses)
        return "the build leaves files out of date";
      try {
        builder.buildAsNeeded(workspace.baselinePlan, stale);
      } catch (const Error &) {
        if (request.clean.empty())
          throw;
        return "the build fails without --clean";
      }
      if (!readCommands())
        return "its commands are no longer the same";
      stale = findStale();
    }
    return "a makefile has changed";
  }

  /// Returns whether they still make the same files from the same parts.
  bool readCommands() {
    commands = readCommandRecords(workspace.commands);
    bool hasOthers = false;
    std::erase_if(commands, [&](const CommandRecord &command) {
      const bool isOther = !earlier.commands.contains(command.outputs.front());
      hasOthers |= isOther && command.startedAt > earlier.describedAt;
      return isOther;
    });
    return commands.size() == earlier.commands.size() &&
           std::ranges::none_of(commands, [&](const CommandRecord &command) {
             return isRenewed(command) &&
                    (hasOthers || digestOfLink(command) != builtBy(command).linking);
           });
  }

  [[nodiscard]] const BuiltCommand &builtBy(const CommandRecord &command) const {
    return earlier.commands.at(command.outputs.front());
  }

  [[nodiscard]] bool isRenewed(const CommandRecord &command) const {
    return command.startedAt != builtBy(command).startedAt;
  }

  std::set<fs::path> findStale() {
    changeTimes.clear();
    std::vector<CommandRecord> stale;
    for (const CommandRecord &command : commands)
      if (command.recipe != recipe || !madeItsOutputs(command) || hasNewerInput(command))
        stale.push_back(command);
    return productsOf(stale);
  }

  [[nodiscard]] bool madeItsOutputs(const CommandRecord &command) const {
    if (command.startedAt >= began)
      return true;
    if (!isRenewed(command))
      return stampOf(command.outputs) == builtBy(command).outputStamp &&
             stampOfUnit(command, workspace) == builtBy(command).unitStamp;
    // The user has run the build in between.
    const std::vector<fs::path> summaries =
        filesIn(unitFolderOf(command, workspace.state), unitSummaryExtension);
    return !command.links && command.outputs.size() == 1 && summaries.size() == 1 &&
           wasWrittenAround(command.outputs.front(), summaries.front());
  }

  bool hasNewerInput(const CommandRecord &command) {
    unsigned missing = 0;
    for (const std::string &input : inputsOf(command, workspace)) {
      const auto [entry, isNew] = changeTimes.try_emplace(input);
      if (isNew)
        entry->second = changeTimeOf(input);
      if (entry->second > command.startedAt)
        return true;
      missing += entry->second == 0 ? 1 : 0;
    }
    return missing > builtBy(command).missingInputs;
  }

  const BuiltTree &earlier;
  const Workspace &workspace;
  const Request &request;
  Builder &builder;
  const std::uint64_t recipe;
  const std::int64_t began = recordClock();
  /// The present records of the earlier tree's commands.
  std::vector<CommandRecord> commands;
  std::unordered_map<std::string, std::int64_t> changeTimes;
};

} // namespace

BuiltTree refreshTree(const BuiltTree &earlier, const Workspace &workspace, const Request &request,
                      Builder &builder) {
  return Refresher(earlier, workspace, request, builder).refresh();
}

void removeUnrecorded(const BuiltTree &earlier, const Workspace &workspace) {
  auto lost = earlier.commands;
  for (const CommandRecord &command : readCommandRecords(workspace.commands))
    lost.erase(command.outputs.front());
  for (const auto &[output, built] : lost)
    removeProducts(productsOf({onlyOutputsOf(built)}));
}

} // namespace parloom
