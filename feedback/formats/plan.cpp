// The format is described in docs/formats.md. The smallest useful plan:
//
//   version = 1
//   [regions.'NAME']
//   head = '0-3 7'
//   [end]
#include "feedback/formats/plan.h"

#include "feedback/formats/files.h"
#include "feedback/formats/site_set.h"
#include "feedback/formats/toml_reading.h"

#include <algorithm>
#include <functional>
#include <sstream>

namespace fs = std::filesystem;

namespace parloom {
namespace {

std::uint64_t readCount(const toml::node &node, std::string_view key) {
  const std::int64_t count = expect<std::int64_t>(node, key, "a whole number").get();
  if (count < 0)
    refuse(node.source(), "'" + std::string(key) + "' must not be negative");
  return static_cast<std::uint64_t>(count);
}

/// `room` is for the whole plan, since a short range can stand for many sites.
SiteSet readSites(const toml::node &node, std::string_view key, std::size_t &room) {
  auto sites = parseSites(expect<std::string>(node, key, "a string, such as '0-3 7'").get());
  if (!sites)
    refuse(node.source(), "'" + std::string(key) + "' must hold ascending numbers up to " +
                              std::to_string(largestSite) + " and ranges, such as '0-3 7'");
  if (sites->size() > room)
    refuse(node.source(), "a plan may list " + std::to_string(largestSite + 1) + " sites in all");
  room -= sites->size();
  return std::move(*sites);
}

PlannedRegion readRegion(const toml::node &table, std::string_view name, std::size_t &room) {
  PlannedRegion region;
  for (const auto &[key, node] : expect<toml::table>(table, name, "a table")) {
    if (key == "siblings")
      region.siblings = readNames(node, key);
    else if (key == "iteration_ns")
      region.iterationNs = readCount(node, key);
    else if (key == "trips")
      region.trips = readCount(node, key);
    else if (key == "head")
      region.head = readSites(node, key, room);
    else if (key == "tail")
      region.tail = readSites(node, key, room);
    else
      refuseKey(key, {"siblings", "iteration_ns", "trips", "head", "tail"});
  }
  return region;
}

PlannedLoop readLoop(const toml::node &table, std::string_view name) {
  PlannedLoop loop;
  for (const auto &[key, node] : expect<toml::table>(table, name, "a table")) {
    if (key == "backends") {
      for (const std::string &backend : readNames(node, key)) {
        const auto *known = std::ranges::find(backendNames, backend);
        if (known == backendNames.end())
          refuse(node.source(),
                 describeUnknown("back end", backend, {backendNames.begin(), backendNames.end()}));
        loop.backends.insert(static_cast<Backend>(known - backendNames.begin()));
      }
    } else if (key == "entry_ns") {
      loop.entryNs = readCount(node, key);
    } else if (key == "trips") {
      loop.trips = readCount(node, key);
    } else {
      refuseKey(key, {"backends", "entry_ns", "trips"});
    }
  }
  return loop;
}

MpiPlan readMpi(const toml::node &table) {
  MpiPlan mpi;
  for (const auto &[key, node] : expect<toml::table>(table, mpiName, "a table")) {
    if (key == "nests" || key == "callees")
      for (const std::string &name : readNames(node, key))
        (key == "nests" ? mpi.nests : mpi.callees).insert(name);
    else if (key == "forced")
      mpi.forced = expect<bool>(node, key, "true or false").get();
    else
      refuseKey(key, {"nests", "callees", "forced"});
  }
  return mpi;
}

ComponentChoice readChoice(const toml::node &table, std::string_view site) {
  ComponentChoice choice;
  for (const auto &[key, node] : expect<toml::table>(table, site, "a table")) {
    if (key == "component")
      choice.component = expect<std::string>(node, key, "a string").get();
    else if (key == "at_least")
      choice.atLeast = static_cast<std::int64_t>(readCount(node, key));
    else if (key == "tunables")
      for (const auto &[name, value] : expect<toml::table>(node, key, "a table"))
        choice.tunables.emplace(name.str(),
                                expect<std::int64_t>(value, name, "a whole number").get());
    else
      refuseKey(key, {"component", "tunables", "at_least"});
  }
  return choice;
}

std::set<std::string> readOptions(const toml::node &node) {
  std::vector<std::string_view> known(layoutOptions.begin(), layoutOptions.end());
  known.insert(known.end(), optimizerOptions.begin(), optimizerOptions.end());
  const std::vector<std::string> options = readNames(node, "options");
  for (const std::string &option : options)
    if (std::ranges::count(known, option) == 0)
      refuse(node.source(), describeUnknown("option", option, known));
  return {options.begin(), options.end()};
}

void checkFrame(const toml::table &document, const fs::path &file) {
  const toml::node *version = document.get("version");
  if (version == nullptr)
    throw FormatError(file.string() + ": not a plan: it has no 'version'");
  checkVersion(*version, Plan::version, "the plan has");
  // TOML that is cut off between two lines is still valid.
  if (!document.contains("end"))
    throw FormatError(file.string() + ": the plan is truncated: its last line must be [end]");
}

toml::table parse(const fs::path &file) {
  return parseToml(readUsersFile(file), file, "a valid plan");
}

template <typename Names> void putNames(toml::table &table, const char *key, const Names &names) {
  if (names.empty())
    return;
  toml::array array;
  array.insert(array.end(), names.begin(), names.end());
  table.insert(key, std::move(array));
}

toml::table toTable(const PlannedRegion &region) {
  toml::table table{{"iteration_ns", static_cast<std::int64_t>(region.iterationNs)},
                    {"trips", static_cast<std::int64_t>(region.trips)}};
  putNames(table, "siblings", region.siblings);
  if (!region.head.empty())
    table.insert("head", formatSites(region.head));
  if (!region.tail.empty())
    table.insert("tail", formatSites(region.tail));
  return table;
}

toml::table toTable(const PlannedLoop &loop) {
  toml::table table{{"entry_ns", static_cast<std::int64_t>(loop.entryNs)},
                    {"trips", static_cast<std::int64_t>(loop.trips)}};
  toml::array backends;
  for (const Backend backend : loop.backends)
    backends.push_back(nameOf(backend));
  table.insert("backends", std::move(backends));
  return table;
}

toml::table toTable(const ComponentChoice &choice) {
  toml::table table{{"component", choice.component}, {"at_least", choice.atLeast}};
  toml::table tunables;
  tunables.insert(choice.tunables.begin(), choice.tunables.end());
  tunables.is_inline(true);
  if (!tunables.empty())
    table.insert("tunables", std::move(tunables));
  return table;
}

template <typename Entries, typename Convert>
void putTable(toml::table &document, const char *key, const Entries &entries, Convert convert) {
  toml::table table;
  for (const auto &[name, entry] : entries)
    table.insert(name, convert(entry));
  if (!table.empty())
    document.insert(key, std::move(table));
}

std::string textOf(const Plan &plan, const Fingerprints &fingerprints) {
  const auto asTable = [](const auto &entry) { return toTable(entry); };
  toml::table document;
  putNames(document, "clones", plan.clones);
  putTable(document, "regions", plan.regions, asTable);
  putTable(document, "predictors", plan.predictors, formatSites);
  putTable(document, "tails", plan.tails, formatSites);
  putTable(document, "loops", plan.loops, asTable);
  putTable(document, "summaries", plan.summaries, std::identity());
  putNames(document, "options", plan.tuning.options);
  putTable(document, "components", plan.tuning.components, asTable);
  if (plan.mpi) {
    toml::table mpi{{"forced", plan.mpi->forced}};
    putNames(mpi, "nests", plan.mpi->nests);
    putNames(mpi, "callees", plan.mpi->callees);
    document.insert(mpiName, std::move(mpi));
  }
  putTable(document, "fingerprints", fingerprints, std::identity());

  constexpr auto style =
      toml::format_flags::allow_literal_strings | toml::format_flags::allow_multi_line_strings |
      toml::format_flags::allow_unicode_strings | toml::format_flags::indent_array_elements;
  std::ostringstream text;
  text << "# Written by `parloom build`. A stale plan can cost speed, never correctness.\n"
       << "version = " << Plan::version << "\n\n";
  if (!document.empty())
    text << toml::toml_formatter(document, style) << "\n\n";
  text << "[end]\n";
  return text.str();
}

} // namespace

Plan readPlan(const fs::path &file) {
  const toml::table document = parse(file);
  checkFrame(document, file);
  Plan plan;
  std::size_t siteRoom = largestSite + 1;
  for (const auto &[key, node] : document) {
    if (key == "regions") {
      for (const auto &[name, table] : expect<toml::table>(node, key, "a table"))
        plan.regions.emplace(name.str(), readRegion(table, name, siteRoom));
    } else if (key == "predictors" || key == "tails") {
      auto &functions = key == "tails" ? plan.tails : plan.predictors;
      for (const auto &[name, sites] : expect<toml::table>(node, key, "a table"))
        functions.emplace(name.str(), readSites(sites, name, siteRoom));
    } else if (key == "loops") {
      for (const auto &[name, table] : expect<toml::table>(node, key, "a table"))
        plan.loops.emplace(name.str(), readLoop(table, name));
    } else if (key == "summaries") {
      for (const auto &[name, effects] : expect<toml::table>(node, key, "a table"))
        plan.summaries.emplace(name.str(), expect<std::string>(effects, name, "a string").get());
    } else if (key == "clones") {
      const auto names = readNames(node, key);
      plan.clones.insert(names.begin(), names.end());
    } else if (key == "components") {
      for (const auto &[site, table] : expect<toml::table>(node, key, "a table"))
        plan.tuning.components.emplace(site.str(), readChoice(table, site));
    } else if (key == "options") {
      plan.tuning.options = readOptions(node);
    } else if (key == mpiName) {
      plan.mpi = readMpi(node);
    } else if (key == "end") {
      if (!expect<toml::table>(node, key, "a table").empty())
        refuse(node.source(), "no key may follow [end]");
    } else if (key != "version" && key != "fingerprints") {
      refuseKey(key, {"version", "clones", "regions", "predictors", "tails", "loops", "summaries",
                      "mpi", "components", "options", "fingerprints", "end"});
    }
  }
  return plan;
}

std::string formatPlan(const Plan &plan) { return textOf(plan, {}); }

Fingerprints readFingerprints(const fs::path &file) {
  const toml::table document = parse(file);
  Fingerprints fingerprints;
  if (const toml::node *table = document.get("fingerprints"))
    for (const auto &[name, digest] : expect<toml::table>(*table, "fingerprints", "a table"))
      fingerprints.emplace(name.str(), expect<std::string>(digest, name, "a string").get());
  return fingerprints;
}

void writePlan(const Plan &plan, const fs::path &file, const Fingerprints &fingerprints) {
  replaceFile(file, textOf(plan, fingerprints));
}

} // namespace parloom
