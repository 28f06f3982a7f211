// libFuzzer's entry for the parser that $PARSER names. A parser may refuse its input, but only with
// the error that its callers expect. What it accepts and can write again must survive that.
#include "compiler-wrapper/command.h"
#include "compiler-wrapper/response_files.h"
#include "feedback/components/library.h"
#include "feedback/formats/fb_file.h"
#include "feedback/formats/files.h"
#include "feedback/formats/installation.h"
#include "feedback/formats/profile.h"
#include "feedback/formats/samples.h"
#include "feedback/formats/segments.h"
#include "feedback/formats/settings_text.h"

#include <cstdlib>
#include <fstream>

namespace fs = std::filesystem;
using namespace parloom;

namespace {

/// In the working folder.
fs::path fileWith(const std::string &text, const char *name) {
  std::ofstream(name, std::ios::binary) << text;
  return name;
}

void require(bool holds) {
  if (!holds)
    std::abort();
}

void command(const std::string &text) {
  const wrapper::Command parsed = wrapper::parseCommand(wrapper::splitResponseFile(text));
  require(parsed.goal == wrapper::Goal::NoCode || !parsed.outputs().empty());
}

void plan(const std::string &text) {
  const Plan read = readPlan(fileWith(text, "parloom.plan"));
  readFingerprints("parloom.plan");
  require(readPlan(fileWith(formatPlan(read), "again.plan")) == read);
}

void settings(const std::string &text) {
  for (const auto &[question, places] : parseSettings(text, "parloom.toml").answers)
    require(places.value.begin < places.value.end && places.value.end <= text.size());
}

void fbFile(const std::string &text) {
  const std::set<std::string> names = readFbFile(fileWith(text, "fb_file"));
  writeFbFile(names, "fb_file");
  require(readFbFile("fb_file") == names);
}

void times(const std::string &text) {
  fileWith(text, "1.times");
  require(readTimeProfile(".").seconds >= 0);
}

void samples(const std::string &text) {
  fileWith(text, "1.sample");
  for (const auto &[name, sample] : readSamples("."))
    for (const Sample::Edge &edge : sample.edges)
      require(edge.from < sample.nodes.size() && edge.to < sample.nodes.size());
}

void segments(const std::string &text) {
  fileWith(text, "1.run");
  readSegmentRun(".");
}

void constraint(const std::string &text) {
  const components::StrengthOrder order{{"a", {"b"}}, {"b", {}}, {"c", {}}, {"d", {"a", "c"}}};
  try {
    const components::Constraint read(text, order);
    require(read.implies(read, order));
  } catch (const components::MalformedConstraint &error) {
    throw FormatError(error.what());
  }
}

void manifest(const std::string &text) {
  static const components::Catalogue catalogue({installation::components()});
  fileWith(text, "component.toml");
  require(!catalogue.readComponent(".").prototype().empty());
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *bytes, std::size_t size) {
  static const auto parse = std::map<std::string, void (*)(const std::string &)>{
      {"command", command},   {"plan", plan},
      {"settings", settings}, {"fb_file", fbFile},
      {"times", times},       {"samples", samples},
      {"segments", segments}, {"constraint", constraint},
      {"manifest", manifest}}.at(std::getenv("PARSER"));
  try {
    parse({bytes, size});
    return 0;
  } catch (const FormatError &error) {
    require(*error.what() != '\0');
    return 0;
  }
}
