// Follows lines of code that an edit has shifted.
#pragma once

#include "feedback/incremental/program.h"
#include "feedback/planning/verdict.h"

namespace parloom {

class LineMoves {
public:
  LineMoves() = default;
  LineMoves(const Program &before, const Program &after);

  [[nodiscard]] bool empty() const { return moves.empty(); }

  /// A line of changed code moves with the nearest unchanged one above it.
  [[nodiscard]] unsigned follow(const std::string &file, unsigned line) const;
  /// Each "FILE:LINE" in a sentence.
  [[nodiscard]] std::string followIn(std::string sentence) const;
  /// Each place and each sentence of a JSON report.
  [[nodiscard]] std::string followInReport(const std::string &report) const;

private:
  void pair(const CodeSummary &before, const CodeSummary &after);

  std::map<std::string, std::map<unsigned, unsigned>> moves;
};

/// The places that a JSON report has as objects.
std::set<SourceLine> placesIn(const std::string &report);

} // namespace parloom
