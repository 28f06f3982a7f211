// Where the files of one project are.
#pragma once

#include "feedback/formats/layout.h"

#include <filesystem>

namespace parloom {

struct Workspace {
  /// The folder in which `parloom build` runs.
  std::filesystem::path root;

  std::filesystem::path plan = root / layout::plan;
  std::filesystem::path settings = root / layout::settings;
  std::filesystem::path state = root / layout::state;
  std::filesystem::path commands = state / layout::commands;
  std::filesystem::path request = state / "request.cbor";
  std::filesystem::path model = state / "compile_commands.json";
  std::filesystem::path report = state / "report.json";
  std::filesystem::path timeTree = state / "time_tree.json";
  std::filesystem::path predictions = state / "predictions";
  std::filesystem::path trials = state / "trials.cbor";
  std::filesystem::path archives = state / "archives.cbor";
  std::filesystem::path logs = state / "logs";

  // What the plugin reads and writes.
  std::filesystem::path fbFile = state / layout::fbFile;
  std::filesystem::path modules = state / layout::modules;
  std::filesystem::path graphs = state / layout::graphs;
  std::filesystem::path nests = state / "nests";
  std::filesystem::path segments = state / layout::segments;
  std::filesystem::path sites = state / "sites";
  std::filesystem::path candidates = state / "candidates.plan";
  /// The plan until it is verified.
  std::filesystem::path draft = state / "draft.plan";

  // What the program writes.
  std::filesystem::path times = state / "times";
  std::filesystem::path samples = state / "samples";
  std::filesystem::path statistics = state / "statistics";

  // What the next build starts from.
  std::filesystem::path baseline = state / "baseline";
  std::filesystem::path baselineFile = baseline / "baseline.cbor";
  std::filesystem::path baselinePlan = baseline / "verified.plan";
  std::filesystem::path baselineCandidates = baseline / "candidates.plan";
  /// The compilations' tables and summaries, each named after its contents.
  std::filesystem::path summaries = baseline / "summaries";
};

/// Makes the state folder, and keeps other builds out of it until this process ends.
void claim(const Workspace &workspace);

/// The nearest project, from the working folder upwards, that has a report. Throws Error for none.
Workspace findReportedWorkspace();

void makeEmptyFolder(const std::filesystem::path &folder);

} // namespace parloom
