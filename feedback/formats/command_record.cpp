#include "feedback/formats/command_record.h"

#include "feedback/formats/installation.h"
#include "feedback/formats/layout.h"
#include "feedback/formats/plan.h"
#include "feedback/formats/stored.h"

#include <algorithm>
#include <chrono>

namespace fs = std::filesystem;

namespace parloom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CommandRecord, directory, arguments, sources, linked, outputs,
                                   links, serialOption, recipe, startedAt)

std::int64_t recordClock() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

std::uint64_t recipeOf(const fs::path &plan) {
  return std::hash<std::string>()(formatPlan(readPlan(plan)) + installation::commands().string());
}

namespace {

/// A later command with the same outputs has the same file, and so replaces the record.
fs::path fileOfRecord(const CommandRecord &record, const fs::path &folder) {
  std::string identity;
  for (const auto &output : record.outputs)
    identity += output.string() + '\0';
  return folder / (std::to_string(std::hash<std::string>()(identity)) + ".cbor");
}

} // namespace

fs::path unitFolderOf(const CommandRecord &record, const fs::path &state) {
  return fileOfRecord(record, state / layout::units).replace_extension();
}

void writeCommandRecord(const CommandRecord &record, const fs::path &folder) {
  fs::create_directories(folder);
  replaceFile(fileOfRecord(record, folder), cborOf(record));
}

std::vector<CommandRecord> readCommandRecords(const fs::path &folder) {
  std::vector<CommandRecord> records;
  if (!fs::exists(folder))
    return records;
  for (const fs::path &file : fs::directory_iterator(folder)) {
    if (file.extension() != ".cbor")
      continue;
    try {
      records.push_back(nlohmann::json::from_cbor(readFile(file)));
    } catch (const nlohmann::json::exception &) {
      continue;
    }
  }
  std::ranges::sort(records, {}, &CommandRecord::outputs);
  return records;
}

} // namespace parloom
