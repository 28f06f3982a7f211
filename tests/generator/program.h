// A program in the making: fills the holes of snippets, and collects what they declare.
#pragma once

#include "tests/generator/random.h"
#include "tests/generator/snippet.h"

#include <string>
#include <vector>

namespace parloom::generator {

enum class Part : char { Head, Body, Tail };

/// Where a snippet goes.
struct Place {
  Part part = Part::Body;
  /// In a function of its own, from which the region's local variables are out of sight.
  bool inCallee = false;

  const char *value() const { return part == Part::Head ? "x" : "h"; }
};

class Program {
public:
  Program(Random &random, bool isCxx) : random(random), isCxx(isCxx) {}

  const Snippet &choose(std::span<const Snippet> snippets, Place place);
  /// Declares what the snippet needs, and returns its code.
  std::string add(const Snippet &snippet, Place place);
  /// Puts the code into a new function, and returns a statement that calls it.
  std::string outline(const std::string &code, Place place);
  std::string expression(Place place, int depth = 2);
  std::string source(const std::string &region, unsigned microsecondsPerTrip);

private:
  struct Variables {
    std::string declarations;
    std::string printing;
    std::vector<std::string> writable;
  };

  std::string declareScalar(const std::string &suffix, Place place);
  std::string declareArray(const std::string &suffix, const std::string &type,
                           const std::string &length, Place place);
  std::string fillFreshHoles(std::string text, Place place);
  std::string fillSharedHoles(std::string text, bool seesLocals);
  std::string integerType();

  Random &random;
  bool isCxx;
  unsigned names = 0;
  Variables globals{"u64 spare;\n", "", {"spare"}};
  Variables locals;
  std::vector<std::string> readable;
  std::string functions;
  std::string allocation;
  std::string setup;
};

} // namespace parloom::generator
