// The parloom command.
#include "feedback/flow/build_flow.h"
#include "feedback/questions/ask_command.h"
#include "feedback/report/explanation.h"
#include "feedback/report/lookup.h"
#include "feedback/report/table.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"
#include "feedback/system/signals.h"

#include <CLI/CLI.hpp>

#include <iostream>

using namespace parloom;

namespace {

constexpr int badUsage = 2;

void build(const Request &given, Timing timing, Extent extent) {
  const Workspace workspace{std::filesystem::current_path()};
  // A mistake in the settings is reported before anything is built.
  readProjectSettings(workspace.settings);
  const Request request = completeRequest(given, workspace.request);
  if (request != given)
    say("as before: " + commandLineOf(request));
  std::cout << formatTable(buildProject(workspace, request, timing, extent));
}

void showReport(bool asJson) {
  const Report report = readReport(findReportedWorkspace().report);
  std::cout << (asJson ? toJson(report) : formatTable(report));
}

void explainPlace(const std::string &text) {
  const SourceLine place = parsePlace(text);
  const Workspace workspace = findReportedWorkspace();
  const char *separator = "";
  for (const RegionReport &region : regionsAt(readReport(workspace.report), place, workspace.root))
    std::cout << std::exchange(separator, "\n") << explain(region, workspace.root);
}

int runCommand(int argc, char **argv) {
  CLI::App app("Makes a serial C or C++ program use all cores, with the same result.", "parloom");
  app.set_version_flag("--version", "parloom " PARLOOM_VERSION);
  app.require_subcommand(0, 1);

  Request request;
  bool untimed = false;
  bool full = false;
  CLI::App *building = app.add_subcommand("build", "Profile, plan, build and verify the program");
  building->add_option("--train", request.training, "A shell command that runs it; repeatable")
      ->type_name("CMD")
      ->allow_extra_args(false);
  building->add_option("--output", request.outputs, "Also compare this file; repeatable")
      ->type_name("FILE")
      ->allow_extra_args(false);
  building->add_option("--clean", request.clean, "A shell command to run before each build")
      ->type_name("CMD");
  building->add_flag("--no-timing", untimed, "Keep the regions that do not measure faster too");
  building->add_flag("--full", full, "Redo every step, not only those that are out of date");
  building->footer("The build command follows --, and runs with CC and CXX set to the wrappers:\n"
                   "  parloom build --train './app input' -- make -j4\n"
                   "Without one, the last build's arguments apply.");

  bool asJson = false;
  CLI::App *reporting = app.add_subcommand("report", "Show every hot region and its verdict");
  reporting->add_flag("--json", asJson, "Print all details as JSON");

  std::string place;
  CLI::App *explaining = app.add_subcommand("explain", "Show a region's parts and dependences");
  explaining->add_option("FILE:LINE", place, "A line of the region")->required();

  AskRequest asked;
  CLI::App *asking = app.add_subcommand("ask", "Answer what the analysis could not decide");
  asking->add_option("--answer", asked.answers, "Store this answer; repeatable")
      ->type_name("ID=yes|no")
      ->allow_extra_args(false);
  asking->add_option("--withdraw", asked.withdrawn, "Delete this answer; repeatable")
      ->type_name("ID")
      ->allow_extra_args(false);
  asking->add_flag("--answers", asked.listsAnswers, "List the stored answers, not the questions");
  asking->add_flag("--json", asked.asJson, "Print the list as JSON, and prompt for nothing");
  asking->footer("Answers go to parloom.toml, and the next `parloom build` applies them.");

  // The build command is split off first, so that none of its words is taken for a list or option.
  char **const end = argv + argc;
  char **const dashes = argc > 1 && argv[1] == building->get_name()
                            ? std::find(argv, end, std::string_view("--"))
                            : end;
  request.build.assign(dashes == end ? end : dashes + 1, end);
  try {
    app.parse(static_cast<int>(dashes - argv), argv);
  } catch (const CLI::ParseError &error) {
    if (app.exit(error) == 0)
      return 0;
    if (*building)
      std::cerr << building->get_footer() << "\n";
    return badUsage;
  }

  if (*building) {
    build(request, untimed ? Timing::KeepAllRegions : Timing::DropSlowRegions,
          full ? Extent::Everything : Extent::WhatChanged);
  } else if (*reporting) {
    showReport(asJson);
  } else if (*asking) {
    ask(findReportedWorkspace(), asked);
  } else if (*explaining) {
    explainPlace(place);
  } else {
    std::cerr << app.help();
    return badUsage;
  }
  if (!std::cout.flush())
    throw Error("cannot write to standard output");
  return 0;
}

} // namespace

int main(int argc, char **argv) {
  try {
    return runCommand(argc, argv);
  } catch (const Interrupted &interrupted) {
    say("interrupted");
    dieOf(interrupted.signal);
  } catch (const std::exception &error) {
    say(std::string("error: ") + error.what());
    return 1;
  }
}
