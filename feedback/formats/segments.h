// A program as straight-line segments, for `parloom predict`: what the plugin says about them, and
// what runs at small sizes have counted and timed.
#pragma once

#include "feedback/formats/source_line.h"

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace parloom {

/// Names a counter, or a value that the program records. The same in both instrumented builds.
using SegmentId = std::uint32_t;

/// An integer in terms of the loops' counters and of values that the program records.
struct Formula {
  enum class Kind : std::uint8_t {
    Constant,
    /// `number` is its id.
    Value,
    /// The iteration, from 0, of the loop with the index `number`.
    Counter,
    Sum,
    Product,
    /// Of operands of `number` bits, without a sign.
    Quotient,
    /// The lowest `number` bits, without and with a sign.
    Unsigned,
    Signed,
    // For these, `number` is 1 if the operands have no sign.
    Minimum,
    Maximum,
    Less,
    Equal,
    Not
  };

  Kind kind = Kind::Constant;
  std::int64_t number = 0;
  std::vector<Formula> operands = {};
};

inline constexpr int noLoop = -1;

struct SegmentLoop {
  /// Its header counts the iterations.
  SegmentId header = 0;
  SegmentId entries = 0;
  int parent = noLoop;
  SourceLine place;
  /// Empty if its bounds are not known on entry.
  std::vector<Formula> trips;
  /// Under which it is entered.
  std::vector<Formula> conditions;
};

/// Accesses that move through memory together.
struct MemoryStream {
  enum class Pattern : std::uint8_t { Dense, Strided, Unknown };

  Pattern pattern = Pattern::Dense;
  /// In one iteration, in whole cache lines unless it is dense.
  double bytes = 0;
  /// The loops, from the innermost, that move it before one repeats it. Empty if none does.
  std::vector<int> sweep;
};

struct CodeSegment {
  SegmentId id = 0;
  /// The innermost around it.
  int loop = noLoop;
  unsigned instructions = 0;
  /// Those of the branches that lead to it which depend on no data.
  std::vector<Formula> conditions;
  /// Its line, and those of the calls into which that is inlined.
  std::vector<SourceLine> places;
  std::vector<std::string> callees;
  std::vector<MemoryStream> streams;
  /// If it fills or copies a varying number of bytes, their counter.
  SegmentId copiedBytes = 0;
};

struct FunctionSegments {
  std::string symbol;
  /// Each after the one around it.
  std::vector<SegmentLoop> loops;
  /// The first is its entry.
  std::vector<CodeSegment> segments;
};

void writeSegments(const std::vector<FunctionSegments> &functions,
                   const std::filesystem::path &folder);
std::vector<FunctionSegments> readSegments(const std::filesystem::path &folder);

/// Where the program was when the timer struck.
struct Stack {
  /// Whether it was in a library, below the first of `segments`.
  bool isInLibrary = false;
  /// Innermost first.
  std::vector<SegmentId> segments;

  auto operator<=>(const Stack &) const = default;
};

/// All processes of some runs of one command.
struct SegmentRun {
  double seconds = 0;
  double peakBytes = 0;
  std::map<SegmentId, double> counts;
  /// The least and the greatest.
  std::map<SegmentId, std::pair<std::int64_t, std::int64_t>> values;
  std::map<Stack, double> samples;
};

/// Throws FormatError.
SegmentRun readSegmentRun(const std::filesystem::path &folder);

/// The time that memory takes, when a loop sweeps over and over through so many bytes.
struct MemorySpeed {
  double bytes = 0;
  double denseSecondsPerByte = 0;
  double stridedSecondsPerByte = 0;
};

/// All that a prediction needs.
struct SmallRuns {
  static constexpr int version = 2;

  /// Of the program, the command and the size.
  std::uint64_t key = 0;
  std::vector<FunctionSegments> functions;
  /// Ascending and evenly spaced. The last is the size that was timed.
  std::vector<std::int64_t> sizes;
  std::vector<SegmentRun> counted;
  /// With the samples of several runs, and the time of the fastest one.
  SegmentRun timed;
  /// The same at the size with the index `earlierSize`.
  SegmentRun timedEarlier;
  std::size_t earlierSize = 0;
  /// By which part a typical run was slower than the fastest.
  double noise = 0;
  /// Outside the program's own code, as for starting it.
  double fixedSeconds = 0;
  std::vector<MemorySpeed> memory;
};

void writeSmallRuns(const SmallRuns &runs, const std::filesystem::path &file);
/// Nothing if it is missing, damaged or of another version.
std::optional<SmallRuns> readSmallRuns(const std::filesystem::path &file);

} // namespace parloom
