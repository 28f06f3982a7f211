// What a proved loop's generated code and the runtime agree on. runtime/abi.h has the ground rules.
//
//   way = loop.skips > 0 ? (--loop.skips, Unwatched) : __parloom_loop_begin(&loop)
//   if (way == Threads && __parloom_loop_run(&loop, trips, parameters, inputs, result))
//     use the result
//   else if (way == Polly) ... else if (way == ParallelPolly) ... else the original loop
//   if (way != Unwatched) __parloom_loop_end(&loop)
#pragma once

#include "runtime/abi.h"

namespace parloom::abi {

/// How one entry of a loop runs.
enum class Way : std::uint8_t { Unwatched, Plain, Threads, Polly, ParallelPolly };

template <typename Element> struct List {
  const Element *first;
  std::uint64_t count;

  [[nodiscard]] const Element *begin() const { return first; }
  [[nodiscard]] const Element *end() const { return first + count; }
  const Element &operator[](std::uint64_t index) const { return first[index]; }
};

/// A step in the formula of an address, over the integers: nothing wraps, except where a term says
/// so. `left` and `right` are the numbers of earlier terms unless stated. Within one access, a term
/// has one value wherever it is used.
struct Term {
  enum Kind : std::uint8_t {
    /// The loop's iteration, from 0 to trips - 1. This is term 0, and no other.
    Iteration,
    /// The number `left` itself.
    Constant,
    /// parameters[left].
    Parameter,
    /// An inner loop's iteration, from 0 to `left`. Where that is negative the inner loop does not
    /// run, and neither does an access that uses this term other than through Between.
    Counter,
    Add,
    Multiply,
    /// `left`, wrapped into an integer of `right` (1 to 64) bits.
    Signed,
    Unsigned,
    Min,
    Max,
    /// As in C. The access does not happen where `right` is 0.
    Divide,
    Remainder,
    /// Anything from the least value that either term can ever take to the greatest.
    Between,
    /// The signed integer of `right` (1, 2, 4 or 8) bytes at address `left`, as it is on entry.
    /// The loop may skip the load, so the address may be unreadable.
    Load,
  };

  std::int64_t kind;
  std::int64_t left;
  std::int64_t right;
};

/// Bytes that an iteration may touch. Both are numbers of terms. A size under 1 touches nothing.
struct LoopAccess {
  std::uint64_t address;
  std::uint64_t size;
};

/// `first` and `second` are numbers of accesses unless stated.
struct Condition {
  enum Kind : std::uint8_t {
    /// No byte is touched by `first` in one iteration and by `second` in another. They may be the
    /// same access.
    Independent,
    /// Nor in the same iteration.
    Apart,
    /// `first` stays within `second`, whose address and size are the same in every iteration.
    Inside,
    /// parameters[first] is not 0.
    Holds,
    /// Every entry of Loop::callees is what it is taken for.
    CalleesMatch,
    /// `first` misses the Summary::reads of all that Loop::callees reach. Follows CalleesMatch.
    SparesCallees,
  };

  std::uint64_t kind;
  std::uint64_t first;
  std::uint64_t second;
};

/// A function as the linker resolved it, and what the analysis took it for.
struct Callee {
  enum Kind : std::uint8_t {
    /// The system's own, in libm or libc.
    Library,
    /// A body whose Summary has this fingerprint.
    SameBody,
    /// A body whose Summary has no line of effects beyond these, and whose callees match too.
    Summarized,
  };

  std::uint64_t kind;
  const void *address;
  std::uint64_t fingerprint;
  const char *effects;
};

struct Extent {
  const void *begin;
  std::uint64_t size;
};

/// What the compiler found in one function body.
struct Summary {
  std::uint64_t fingerprint;
  /// Lines, each ended by '\n': what it does through its arguments. Null if that is not known.
  const char *effects;
  /// The global variables that it reads. It writes none.
  List<Extent> reads;
  List<Callee> callees;
};

/// Lies just before the first instruction of a summarized body, so it goes wherever that goes.
struct SummaryMark {
  static constexpr std::uint64_t expected = 0x316d'6f6f'6c72'61f0;

  std::uint64_t magic;
  /// From the first instruction to the Summary.
  std::int32_t distance;
  std::int32_t padding;
};

/// Consecutive iterations that one thread runs. It is never empty.
struct Piece {
  std::uint64_t begin;
  std::uint64_t end;
  /// For each of Loop::privates, the distance to this thread's copy, a multiple of 64. The piece
  /// with the last iteration gets zeros, and so leaves the last values in place.
  const std::int64_t *shifts;
  /// Shared by all pieces: Loop::logBytes for each of the loop's iterations, aligned to 16.
  void *log;
  /// This piece's own Loop::resultBytes, aligned to 16.
  void *result;
};

struct Loop {
  /// Generated code runs this many entries without calling the runtime. Accessed atomically.
  std::int64_t skips;
  const char *name;
  /// 1 << Way, for each way that was compiled. Without Threads, the fields from `kernel` are zero.
  std::uint64_t ways;
  /// Means in training.
  std::int64_t entryNs;
  std::int64_t trips;
  void *runtimeState;

  /// May set errno and floating-point flags, but reads neither. Never throws.
  void (*kernel)(const void *inputs, const Piece *piece);
  /// Folds the result of a piece into that of all iterations before it. Null without a result.
  void (*merge)(void *earlier, const void *later);
  /// Runs last, and adds up the log in order into the merged result. Null without a log.
  void (*replay)(const void *inputs, const void *log, std::uint64_t trips, void *result);
  std::uint64_t resultBytes;
  std::uint64_t logBytes;
  std::uint64_t parameterCount;
  List<Term> terms;
  List<LoopAccess> accesses;
  /// The iterations are independent if all of these hold.
  List<Condition> conditions;
  /// Scratch arrays, as accesses whose address and size are Constant or Parameter terms.
  List<std::uint64_t> privates;
  List<Callee> callees;
};

} // namespace parloom::abi

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
/// Returns an abi::Way.
PARLOOM_ENTRY std::int32_t __parloom_loop_begin(parloom::abi::Loop *loop);
/// Returns 1 once all iterations have run and `result` is filled in, or 0 if none has run.
PARLOOM_ENTRY std::int32_t __parloom_loop_run(parloom::abi::Loop *loop, std::uint64_t trips,
                                              const std::int64_t *parameters, const void *inputs,
                                              void *result);
PARLOOM_ENTRY void __parloom_loop_end(parloom::abi::Loop *loop);
/// Returns 1 if the bytes can be loaded without a fault. Any address may be asked about.
PARLOOM_ENTRY std::int32_t __parloom_is_readable(const void *address, std::uint64_t size);
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
