// Outputs are compared line by line, and an unstable line word by word. Where the serial runs do
// not even agree on the number of pieces, only their common beginning and end are compared.
#include "feedback/training/comparison.h"

#include "feedback/system/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace parloom {
namespace {

using Pieces = std::vector<std::string_view>;

Pieces wordsOf(std::string_view line) {
  constexpr std::string_view blanks = " \t";
  Pieces words;
  for (std::size_t end = 0, begin = 0;
       (begin = line.find_first_not_of(blanks, end)) != std::string_view::npos;) {
    end = line.find_first_of(blanks, begin);
    words.push_back(line.substr(begin, end - begin));
  }
  return words;
}

template <typename Texts> std::vector<Pieces> splitAll(const Texts &texts, auto split) {
  std::vector<Pieces> all;
  all.reserve(texts.size());
  for (const auto &text : texts)
    all.push_back(split(text));
  return all;
}

bool allEqual(const Pieces &pieces) {
  return std::ranges::adjacent_find(pieces, std::not_equal_to()) == pieces.end();
}

/// One piece of each run, counted from the beginning or from the end.
Pieces column(const std::vector<Pieces> &runs, std::size_t at, bool fromEnd = false) {
  Pieces pieces;
  pieces.reserve(runs.size());
  for (const Pieces &run : runs)
    pieces.push_back(run[fromEnd ? run.size() - 1 - at : at]);
  return pieces;
}

std::size_t shortest(const std::vector<Pieces> &runs) {
  return std::ranges::min_element(runs, {}, &Pieces::size)->size();
}

std::size_t commonLength(const std::vector<Pieces> &runs, std::size_t limit, bool fromEnd) {
  std::size_t length = 0;
  while (length < limit && allEqual(column(runs, length, fromEnd)))
    ++length;
  return length;
}

struct Mismatch {
  /// In the actual pieces.
  std::size_t at;
  /// Nothing where they should have ended.
  std::optional<std::string_view> expected;
};

std::optional<Mismatch> compareEnds(const std::vector<Pieces> &runs, const Pieces &actual) {
  const Pieces &first = runs.front();
  const std::size_t head = commonLength(runs, shortest(runs), false);
  const std::size_t tail = commonLength(runs, shortest(runs) - head, true);
  for (std::size_t at = 0; at < head; ++at)
    if (at == actual.size() || actual[at] != first[at])
      return Mismatch{at, first[at]};
  if (actual.size() < head + tail)
    return Mismatch{actual.size(), first[first.size() - tail]};
  for (std::size_t back = tail; back > 0; --back)
    if (actual[actual.size() - back] != first[first.size() - back])
      return Mismatch{actual.size() - back, first[first.size() - back]};
  return std::nullopt;
}

std::optional<Mismatch> compare(const std::vector<Pieces> &runs, const Pieces &actual,
                                auto fitsUnstable) {
  const std::size_t count = runs.front().size();
  if (std::ranges::any_of(runs, [&](const Pieces &run) { return run.size() != count; }))
    return compareEnds(runs, actual);
  for (std::size_t at = 0; at < count; ++at) {
    const Pieces serial = column(runs, at);
    if (at == actual.size() ||
        !(allEqual(serial) ? actual[at] == serial.front() : fitsUnstable(serial, actual[at])))
      return Mismatch{at, serial.front()};
  }
  if (actual.size() > count)
    return Mismatch{count, std::nullopt};
  return std::nullopt;
}

bool fitsUnstableLine(const Pieces &serial, std::string_view line) {
  return !compare(splitAll(serial, wordsOf), wordsOf(line),
                  [](const Pieces &, std::string_view) { return true; });
}

std::string shown(std::optional<std::string_view> line) {
  return line ? "\"" + printable(*line) + "\"" : "the end";
}

} // namespace

std::optional<std::string> findDifference(const Variants &serial, const std::string &actual) {
  if (serial.contains(actual))
    return std::nullopt;
  const Pieces lines = linesOf(actual);
  const auto mismatch = compare(splitAll(serial, linesOf), lines, fitsUnstableLine);
  if (!mismatch)
    return std::nullopt;
  return fmt::format("line {} is {} instead of {}", mismatch->at + 1,
                     mismatch->at < lines.size() ? shown(lines[mismatch->at]) : shown({}),
                     shown(mismatch->expected));
}

std::size_t firstUnstableLine(const Variants &serial) {
  const std::vector<Pieces> runs = splitAll(serial, linesOf);
  return commonLength(runs, shortest(runs), false) + 1;
}

} // namespace parloom
