// The parloom command.
#include "feedback/check/junit.h"
#include "feedback/components/commands.h"
#include "feedback/emit/mpi_source.h"
#include "feedback/emit/openmp_patch.h"
#include "feedback/flow/build_flow.h"
#include "feedback/formats/files.h"
#include "feedback/prediction/small_runs.h"
#include "feedback/project/starters.h"
#include "feedback/questions/ask_command.h"
#include "feedback/questions/web.h"
#include "feedback/report/explanation.h"
#include "feedback/report/lookup.h"
#include "feedback/report/page/page.h"
#include "feedback/report/remarks.h"
#include "feedback/report/table.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"
#include "feedback/system/signals.h"
#include "feedback/tuning/tuner.h"

#include <CLI/CLI.hpp>

#include <iostream>

using namespace parloom;

namespace {

constexpr int badUsage = 2;

/// An empty name would pass for none.
CLI::Validator named() {
  return {[](const std::string &name) { return name.empty() ? "the name is empty" : ""; }, ""};
}

/// CLI11's own prints the largest double in full.
CLI::Validator positive() {
  return {[](const std::string &text) {
            return std::atof(text.c_str()) > 0 ? "" : "not a positive number: " + text;
          },
          ""};
}

void build(const Request &given, Timing timing, Extent extent) {
  const Workspace workspace{std::filesystem::current_path()};
  // A mistake in the settings is reported before anything is built.
  readProjectSettings(workspace.settings);
  const Request request = completeRequest(given, workspace.request);
  if (request != given)
    say("as before: " + commandLineOf(request));
  std::cout << formatTable(buildProject(workspace, request, timing, extent));
}

struct ReportRequest {
  bool asJson = false;
  bool asRemarks = false;
  std::string page;
  std::string sarif;
};

void showReport(const ReportRequest &request) {
  const Workspace workspace = findReportedWorkspace();
  const Report report = readReport(workspace.report);
  if (!request.page.empty())
    writeDocument(request.page, formatPage(workspace));
  if (!request.sarif.empty())
    writeDocument(request.sarif, formatSarif(report, workspace.root));
  if (request.asJson || request.asRemarks)
    std::cout << (request.asJson ? toJson(report) : formatRemarks(report, workspace.root));
  else if (request.page.empty() && request.sarif.empty())
    std::cout << formatTable(report);
}

void explainPlace(const std::string &text) {
  const SourceLine place = parsePlace(text);
  const Workspace workspace = findReportedWorkspace();
  const char *separator = "";
  for (const RegionReport &region : regionsAt(readReport(workspace.report), place, workspace.root))
    std::cout << std::exchange(separator, "\n") << explain(region, workspace.root);
}

int check(const Request &given, std::optional<double> floor, const std::string &junit) {
  const Workspace workspace{std::filesystem::current_path()};
  const std::vector<Finding> findings =
      checkProject(workspace, completeRequest(given, workspace.request), floor);
  std::cout << formatFindings(findings);
  if (!junit.empty())
    writeDocument(junit, toJunit(findings));
  const auto failed = std::ranges::find(findings, Finding::State::Failed, &Finding::state);
  return failed == findings.end() ? 0 : static_cast<int>(failed->check);
}

void addRequestOptions(CLI::App &command, Request &request) {
  command.add_option("--train", request.training, "A shell command that runs it; repeatable")
      ->type_name("CMD")
      ->allow_extra_args(false);
  command.add_option("--output", request.outputs, "Also compare this file; repeatable")
      ->type_name("FILE")
      ->allow_extra_args(false);
  command.add_option("--clean", request.clean, "A shell command to run before each build")
      ->type_name("CMD");
  command.add_flag("--bear", request.usesBear,
                   "Capture a build that ignores CC and CXX, with Bear");
  command
      .add_option("--compile-commands", request.database,
                  "The same, with this database in place of Bear's")
      ->type_name("FILE");
  command.footer("The build command follows --, and runs with CC and CXX set to the wrappers:\n"
                 "  parloom " +
                 command.get_name() +
                 " --train './app input' -- make -j4\n"
                 "Without one, the last build's arguments apply.");
}

int runCommand(int argc, char **argv) {
  CLI::App app("Makes a serial C or C++ program use all cores, with the same result.", "parloom");
  app.set_version_flag("--version", "parloom " PARLOOM_VERSION);
  app.require_subcommand(0, 1);

  Request request;
  bool untimed = false;
  bool full = false;
  CLI::App *building = app.add_subcommand("build", "Profile, plan, build and verify the program");
  addRequestOptions(*building, request);
  building->add_option("--backend", request.backend, "auto for this machine's cores, or mpi")
      ->type_name("NAME")
      ->check(CLI::IsMember({"auto", "mpi"}));
  building->add_flag("--no-timing", untimed, "Keep the regions that do not measure faster too");
  building->add_flag("--full", full, "Redo every step, not only those that are out of date");

  double floor = 1;
  std::string junit;
  CLI::App *checking = app.add_subcommand(
      "check", "For CI: the plan is current, the result the same, the program faster");
  addRequestOptions(*checking, request);
  checking->add_option("--min-speedup", floor, "Fail under this speed-up (default: 1)")
      ->type_name("X")
      ->check(positive());
  checking->add_flag("--no-timing", untimed, "Do not check the speed")->excludes("--min-speedup");
  checking->add_option("--junit", junit, "Also write the findings as JUnit XML")
      ->type_name("FILE")
      ->check(named());

  TuneRequest wishes;
  CLI::App *tuning = app.add_subcommand("tune", "Search components and compiler options together");
  addRequestOptions(*tuning, request);
  tuning
      ->add_option("--budget", wishes.budgetSeconds,
                   "Try no new candidate after this (default: 120)")
      ->type_name("SECONDS")
      ->check(CLI::Range(0, 1000000));
  tuning->add_option("--seed", wishes.seed, "For the order of the search (default: 1)")
      ->type_name("N");
  tuning
      ->add_option("--quality", wishes.quality,
                   "A shell command that checks the output and prints its worth")
      ->type_name("CMD");
  tuning->add_option("--pick", wishes.pick, "Choose this place on the Pareto front")
      ->type_name("N")
      ->needs("--quality");
  tuning->add_flag("--native", wishes.mayTieToProcessor,
                   "Also try code that runs only on this processor");
  tuning->add_option("--only", wishes.only, "Search only options, or only components")
      ->type_name("WHAT")
      ->check(CLI::IsMember({"options", "components"}));
  const CLI::App *browsing = components::addCommands(app);

  std::string kind = "cmake";
  CLI::App *starting = app.add_subcommand("init", "Write a starter; no file is ever replaced");
  starting->add_option("KIND", kind, "What to start (default: cmake)")
      ->check(CLI::IsMember(starterKinds));

  ReportRequest reported;
  CLI::App *reporting = app.add_subcommand("report", "Show every hot region and its verdict");
  reporting->add_flag("--json", reported.asJson, "Print all details as JSON");
  reporting->add_flag("--remarks", reported.asRemarks, "Print the verdicts as a compiler would")
      ->excludes("--json");
  reporting->add_option("--html", reported.page, "Write an interactive page")
      ->type_name("FILE")
      ->check(named());
  reporting->add_option("--sarif", reported.sarif, "Write the verdicts as SARIF")
      ->type_name("FILE")
      ->check(named());

  PredictRequest predicted;
  bool asJson = false;
  CLI::App *predicting =
      app.add_subcommand("predict", "Predict the time at a large size from small runs");
  predicting->add_option("--run", predicted.command, "A shell command with {n} for the size")
      ->type_name("CMD")
      ->required();
  predicting->add_option("--from", predicted.from, "The largest size to run")
      ->type_name("N")
      ->required();
  predicting->add_option("--to", predicted.to, "The size to predict")
      ->type_name("N")
      ->check(positive())
      ->required();
  predicting->add_option("--clean", request.clean, "A shell command to run before each build")
      ->type_name("CMD");
  predicting->add_flag("--full", predicted.measuresAgain, "Do not use the stored timings");
  predicting->add_flag("--json", asJson, "Print the prediction as JSON");
  predicting->footer("It uses the last build's command, unless another follows --.");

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
  bool onWeb = false;
  asking->add_flag("--web", onWeb, "Serve the report's page on loopback, and take answers there")
      ->excludes("--answer", "--withdraw", "--answers", "--json");
  asking->footer("Answers go to parloom.toml, and the next `parloom build` applies them.");

  bool asMpi = false;
  bool wantsFlags = false;
  std::string folder;
  CLI::App *emitting = app.add_subcommand("emit", "Write the parallel program as source");
  CLI::Option_group *form = emitting->add_option_group("Form");
  CLI::Option *mpi =
      form->add_flag("--mpi", asMpi, "Print the C with MPI calls that the plan compiles");
  form->add_flag("--openmp")
      ->description("Print a patch that gives the proved loops OpenMP directives");
  form->require_option(1);
  emitting->add_option("--output-dir", folder, "Write the files into this folder instead")
      ->type_name("DIR")
      ->needs(mpi);
  emitting->add_flag("--flags", wantsFlags, "Print the options that mpicc needs for them")
      ->needs(mpi)
      ->excludes("--output-dir");

  // The build command is split off first, so that none of its words is taken for a list or option.
  char **const end = argv + argc;
  char **const dashes =
      argc > 1 && (argv[1] == building->get_name() || argv[1] == checking->get_name() ||
                   argv[1] == predicting->get_name() || argv[1] == tuning->get_name())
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

  int status = 0;
  if (*building) {
    build(request, untimed ? Timing::KeepAllRegions : Timing::DropSlowRegions,
          full ? Extent::Everything : Extent::WhatChanged);
  } else if (*checking) {
    status = check(request, untimed ? std::nullopt : std::optional(floor), junit);
  } else if (*tuning) {
    const Workspace workspace{std::filesystem::current_path()};
    std::cout << tuneProject(workspace, completeRequest(request, workspace.request), wishes);
  } else if (*starting) {
    writeStarter(kind, std::filesystem::current_path());
  } else if (*reporting) {
    showReport(reported);
  } else if (*predicting) {
    const Prediction prediction =
        predictProject({std::filesystem::current_path()}, request, predicted);
    std::cout << (asJson ? toJson(prediction) : formatPrediction(prediction));
  } else if (*asking && onWeb) {
    serveQuestions(findReportedWorkspace());
  } else if (*asking) {
    ask(findReportedWorkspace(), asked);
  } else if (*emitting && !asMpi) {
    std::cout << emitOpenMp(findReportedWorkspace());
  } else if (*emitting) {
    std::cout << (wantsFlags ? mpiBuildOptions() : emitMpi(findReportedWorkspace(), folder));
  } else if (*explaining) {
    explainPlace(place);
  } else if (!*browsing) {
    std::cerr << app.help();
    return badUsage;
  }
  if (!std::cout.flush())
    throw Error("cannot write to standard output");
  return status;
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
