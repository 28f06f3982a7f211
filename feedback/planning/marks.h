// A growing set of places, with its cost, to which additions can be tried and taken back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace parloom {

class Marks {
public:
  explicit Marks(std::size_t places) : flags(places) {}

  [[nodiscard]] bool has(unsigned place, std::uint8_t flag) const {
    return (flags[place] & flag) != 0;
  }
  [[nodiscard]] double cost() const { return total; }

  void add(unsigned place, std::uint8_t flag) {
    if (!has(place, flag)) {
      flags[place] |= flag;
      trail.emplace_back(place, flag);
    }
  }

  /// Calls `follow(place, flag)` for each mark made since the last call, and for those that it
  /// makes. It returns the mark's cost. If they cost more than `allowed`, all are taken back.
  template <typename Follow> bool settle(double allowed, Follow follow) {
    double added = 0;
    for (std::size_t next = 0; next < trail.size() && added <= allowed; ++next)
      added += follow(trail[next].first, trail[next].second);
    const bool fits = added <= allowed;
    if (fits)
      total += added;
    else
      for (const auto &[place, flag] : trail)
        flags[place] &= ~flag;
    trail.clear();
    return fits;
  }

private:
  std::vector<std::uint8_t> flags;
  std::vector<std::pair<unsigned, std::uint8_t>> trail;
  double total = 0;
};

} // namespace parloom
