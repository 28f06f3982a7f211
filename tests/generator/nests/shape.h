// A loop program is a list of nests. Each is a function made from a shape: source text with holes.
//
// A shape sees these variables, which support/inputs.h draws from the program's argument. They
// arrive as arguments, as fields of a struct, or as globals.
//   a, b, c   pointers to $T, with `reach` elements on either side. They may overlap.
//   n, m      the outer and the inner trip count, of type $I
//   s, d      a stride and an offset, of either sign. Usually s keeps rows apart, and d is 0.
//   ix        n + 4 small indices, usually without repeats
// No shape may have undefined behaviour, whatever they are and whatever the arrays hold.
//
// Holes that are filled the same way throughout a shape:
//   @       a suffix that makes its names unique
//   $T, $I  the type of elements, and int or long
//   $U      an unsigned type
//   $S      a local or global scalar of type $T, which is printed afterwards
//   $A      an array of 64 $T, of any storage, which is printed afterwards
//   $P      the function that prints a $T
// Holes that are filled anew each time:
//   $i, $j  the head of a loop with a signed counter: i below n, or j below m, in any direction
//   $x, $y  any subscript over i, or over i and j. Iterations may share it.
//   $e, $f  a value that reads b, over i, or over i and j
//   $c      a condition over i
//   $k      a small positive number
//   $o      an operator
#pragma once

#include <span>

namespace parloom::generator {

enum class Elements : char { Any, Integers, Reals };
enum class Needs : char { Nothing, Cxx, WrappingIntegers, LooseAliasing };

/// A function that a shape calls, in the same file or in another. It has a parameter `k`.
struct Callee {
  const char *signature = "";
  const char *body = "";
  /// A later edit puts this, or a write to a global, before the body.
  const char *sideEffect = "";
};

struct Shape {
  const char *name = "";
  const char *code = "";
  const char *globals = "";
  /// These run in the caller, which may change the variables first.
  const char *before = "";
  const char *after = "";
  Callee callee{};
  Elements elements = Elements::Any;
  Needs needs = Needs::Nothing;
  /// Whether n and m are at most 40, and s the distance between rows. Otherwise n is at most 600,
  /// m at most 8, and s at most 4.
  bool isGrid = false;
  unsigned reach = 8192;
  /// The number of the loop whose iterations are independent on input 0, or 0 if none is sure to
  /// be.
  unsigned independentLoop = 1;
};

extern const std::span<const Shape> affineShapes;
extern const std::span<const Shape> boundShapes;
extern const std::span<const Shape> indirectShapes;
extern const std::span<const Shape> privateShapes;
extern const std::span<const Shape> reductionShapes;
extern const std::span<const Shape> libraryShapes;
extern const std::span<const Shape> calleeShapes;
extern const std::span<const Shape> stepShapes;

} // namespace parloom::generator
