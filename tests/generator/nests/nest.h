// Fills the holes of one shape.
#pragma once

#include "tests/generator/nests/shape.h"
#include "tests/generator/random.h"

#include <string>

namespace parloom::generator {

struct Nest {
  /// Of the function that holds the loops.
  std::string name;
  std::string globals;
  /// That function, and run_NAME, which draws its inputs, calls it and prints the results.
  std::string functions;
  /// These are empty if it calls nothing.
  std::string calleeName;
  std::string calleeSignature;
  std::string calleeBody;
  std::string calleeSideEffect;
};

Nest makeNest(const Shape &shape, unsigned number, Random &random);

} // namespace parloom::generator
