#include "feedback/check/junit.h"

#include <fmt/format.h>

#include <algorithm>

namespace parloom {
namespace {

using enum Finding::State;

/// A message may quote any bytes of a program's output. XML can hold few control characters, and
/// only valid UTF-8.
std::string escaped(const std::string &text) {
  std::string safe;
  for (const unsigned char byte : text) {
    if (byte == '\n' ||
        std::string_view("<>&\"").find(static_cast<char>(byte)) != std::string_view::npos)
      safe += fmt::format("&#{};", unsigned{byte});
    else if (byte < ' ' || byte > '~')
      safe += fmt::format("\\x{:02x}", unsigned{byte});
    else
      safe += static_cast<char>(byte);
  }
  return safe;
}

} // namespace

std::string formatFindings(const std::vector<Finding> &findings) {
  std::string text;
  for (const auto &[check, state, message] : findings)
    text += fmt::format("{:<8}{}: {}\n",
                        state == Passed   ? "ok"
                        : state == Failed ? "FAILED"
                                          : "skipped",
                        nameOf(check), message);
  return text;
}

std::string toJunit(const std::vector<Finding> &findings) {
  std::string text =
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<testsuite name=\"parloom\" tests=\"{}\" failures=\"{}\" skipped=\"{}\">\n",
                  findings.size(), std::ranges::count(findings, Failed, &Finding::state),
                  std::ranges::count(findings, Skipped, &Finding::state));
  for (const auto &[check, state, message] : findings)
    text += fmt::format(
        "  <testcase classname=\"parloom\" name=\"{}\">{}</testcase>\n", nameOf(check),
        state == Passed ? fmt::format("<system-out>{}</system-out>", escaped(message))
                        : fmt::format("<{} message=\"{}\"/>",
                                      state == Failed ? "failure" : "skipped", escaped(message)));
  return text + "</testsuite>\n";
}

} // namespace parloom
