// A program is put together from snippets of source text with holes in them.
//
// An iteration's number is `i`. Its head computes `x`, its body computes `h` from that, and its
// tail consumes both. All three are unsigned and 64 bits wide. No snippet may have undefined
// behaviour, whatever its scalars and arrays hold.
//
// Holes that are filled the same way throughout a snippet:
//   @   a suffix that makes its names unique
//   $S  a scalar, of any width and storage
//   $A  an array of $N elements of type $T, of any storage
//   $B  the bit of a trigger
// Holes that are filled anew each time:
//   $e  an expression over the values at hand
//   $k  a small odd number
//   $o  an operator
//   $L  a condition that holds now and then, but never in training
//   $W  any integer variable or element of the whole program
//   $R  the same, or anything else that some snippet offers for reading
#pragma once

#include <span>

namespace parloom::generator {

struct Snippet {
  const char *code = "";
  const char *globals = "";
  /// Runs before the region.
  const char *setup = "";
  /// An integer expression over `globals`. It is printed at exit, and may fill a $R.
  const char *offers = "";
  bool needsCxx = false;
  /// It jumps, or names a local variable, so it cannot move into a function.
  bool staysInLoop = false;
};

extern const std::span<const Snippet> heads;
extern const std::span<const Snippet> bodies;
extern const std::span<const Snippet> tails;
/// Dependences that training never sees. $V is the value that the enclosing part computes.
extern const std::span<const Snippet> hazards;
/// $I is the iteration. Each form counts `i` from 0 to at most `trips`.
extern const std::span<const Snippet> loops;

} // namespace parloom::generator
