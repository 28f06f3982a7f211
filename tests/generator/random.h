#pragma once

#include <initializer_list>
#include <iterator>
#include <random>
#include <string>

namespace parloom::generator {

/// A seed gives the same choices everywhere, which the standard's distributions do not promise.
class Random {
public:
  explicit Random(unsigned seed) : engine(seed) {}

  unsigned below(std::size_t limit) { return engine() % limit; }
  unsigned between(unsigned low, unsigned high) { return low + below(high - low + 1); }
  bool percent(unsigned chance) { return below(100) < chance; }

  const auto &from(const auto &choices) { return std::data(choices)[below(std::size(choices))]; }
  std::string oneOf(std::initializer_list<const char *> choices) { return from(choices); }

private:
  std::mt19937 engine;
};

} // namespace parloom::generator
