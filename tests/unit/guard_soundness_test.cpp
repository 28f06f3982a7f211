#include "tests/unit/guard_enumeration.h"

#include <array>
#include <gtest/gtest.h>
#include <random>
#include <rapidcheck.h>

namespace parloom {
namespace {

using abi::Condition;

/// Random subscripts, small enough that accesses often just meet or just miss.
class RandomLoop : public GuardLoop {
public:
  explicit RandomLoop(std::uint64_t seed) : random(seed) {
    hasExtremes = between(0, 4) == 0;
    hasLoads = between(0, 1) == 0;
    trips = hasExtremes && between(0, 5) == 0 ? extreme() : between(0, 7);
    stride = between(2, 9);
    fill(memory.indices, between(1, 3));
    fill(memory.bytes, between(1, 9));
    fill(memory.rows, between(1, 12) * 8);
    for (std::int64_t &plane : memory.planes)
      plane = reinterpret_cast<std::int64_t>(memory.rows + between(4, 24));
    atoms = {t, t};
    for (int count = between(0, 5); count > 0; --count)
      atoms.push_back(atom());
    const std::int64_t width = std::int64_t{1} << between(0, 3);
    for (int count = 0; count < 2; ++count) {
      GuardFormula address =
          (between(0, 1) ? subscript() * stride + subscript() : subscript()) * width;
      if (hasLoads && between(0, 2) == 0)
        address = address + row();
      bytes(address + (between(0, 2) ? 0 : number()), between(0, 7) ? of(width) : subscript());
    }
  }

  std::int64_t between(std::int64_t low, std::int64_t high) {
    return std::uniform_int_distribution(low, high)(random);
  }
  std::int64_t number() { return hasExtremes && between(0, 5) == 0 ? extreme() : between(-3, 8); }

  struct {
    std::int32_t indices[32];
    std::int8_t bytes[32];
    std::int64_t rows[32];
    std::int64_t planes[32];
  } memory;
  std::uint64_t trips;

private:
  std::int64_t extreme() {
    const std::uint64_t power = std::uint64_t{1}
                                << std::array{31, 32, 61, 62, 63, 63}[between(0, 5)];
    return (between(0, 1) ? power : -power) + between(-3, 3);
  }

  template <typename Element> void fill(Element (&table)[32], std::int64_t step) {
    for (int index = 0; index < 32; ++index)
      table[index] = (index - 8) * step;
    if (between(0, 1))
      std::ranges::shuffle(table, random);
    for (int changes = between(-2, 2); changes > 0; --changes)
      table[between(8, 15)] = between(0, 1) ? table[between(8, 15)] + between(-1, 1) : number();
  }

  GuardFormula pick() { return atoms[between(0, std::ssize(atoms) - 1)]; }
  GuardFormula subscript() {
    GuardFormula total = between(0, 1) ? of(0) : make(Term::Constant, number());
    for (int count = between(0, 3) ? 1 : between(0, 3); count > 0; --count)
      total = total + (between(0, 2) ? pick() : pick() * number());
    return total;
  }
  GuardFormula row() {
    if (between(0, 3) == 0)
      return load<void *>(load<void *>(memory.planes + 8, subscript()), subscript());
    return load<void *>(memory.rows + 8, subscript());
  }

  GuardFormula atom() {
    const int bits = std::array{1, 2, 3, 8, 32, 63, 64}[between(0, 6)];
    switch (between(0, hasLoads ? 12 : 8)) {
    case 0:
      return from(0, stride);
    case 1:
      return from(subscript(), stride);
    case 2:
    case 3:
      return from(subscript(), subscript());
    case 4:
      return between(0, 1) ? asSigned(subscript(), bits) : asUnsigned(subscript(), bits);
    case 5:
      return subscript() / number();
    case 6:
      return apply(between(0, 1) ? Term::Min : Term::Max, subscript(), subscript());
    case 7:
    case 8:
      return apply(
          std::array{Term::Multiply, Term::Divide, Term::Remainder, Term::Between}[between(0, 3)],
          subscript(), subscript());
    case 9:
      return asUnsigned(load<char>(memory.bytes + 8, subscript()), 8);
    case 10:
      return from(load<int>(memory.indices + 8, t), load<int>(memory.indices + 9, t));
    default:
      return load<int>(memory.indices + 8, subscript());
    }
  }

  std::mt19937_64 random;
  bool hasExtremes, hasLoads;
  std::int64_t stride;
  std::vector<GuardFormula> atoms;
};

/// Counts, for each kind, the conditions that were shown although their access happens.
void checkOneLoop(std::uint64_t seed, std::span<int> shown) {
  RandomLoop loop(seed);
  const auto room = loop.bytes(loop.number() * std::uint64_t{8}, loop.between(0, 400));
  const abi::Extent read{reinterpret_cast<void *>(loop.number()), 9};
  const struct {
    abi::SummaryMark mark;
    abi::Summary summary;
  } body{{abi::SummaryMark::expected, 0, 0}, {0, "", {&read, 1}, {}}};
  loop.callees = {{abi::Callee::Summarized, &body.summary, 0, ""}};

  Enumeration all(loop, loop.trips, {reinterpret_cast<char *>(&loop.memory), sizeof loop.memory});
  using Touch = Enumeration::Touch;
  const std::vector touches{all.touchesOf(0), all.touchesOf(1), all.touchesOf(room)};
  const auto check = [&](Condition::Kind kind, std::uint64_t second, auto allows) {
    if (!loop.shows(loop.trips, kind, 0, second))
      return;
    shown[kind] += loop.trips > 1 && !touches[0].empty();
    RC_ASSERT(std::ranges::all_of(touches[0], allows));
  };
  for (const std::uint64_t second : {0, 1})
    for (const auto kind : {Condition::Independent, Condition::Apart})
      check(kind, second, [&](const Touch &x) {
        return std::ranges::none_of(touches[second], [&](const Touch &y) {
          return x.meets(y) && (kind == Condition::Apart || x.iteration != y.iteration);
        });
      });
  check(Condition::Inside, room, [&](const Touch &x) {
    return !touches[room].empty() &&
           x.address - touches[room][0].address + x.size <= touches[room][0].size;
  });
  check(Condition::SparesCallees, 0, [&](const Touch &x) {
    return !x.meets({0, reinterpret_cast<std::uint64_t>(read.begin), read.size});
  });
}

TEST(GuardSoundness, WhatIsShownAgreesWithEnumeration) {
  std::array<int, Condition::SparesCallees + 1> shown{};
  EXPECT_TRUE(rc::check([&] {
    const auto seed = *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()));
    for (int variant = 0; variant < 20; ++variant)
      checkOneLoop(seed + variant, shown);
  }));
  for (const auto kind :
       {Condition::Independent, Condition::Apart, Condition::Inside, Condition::SparesCallees})
    EXPECT_GT(shown[kind], 20) << kind;
}

} // namespace
} // namespace parloom
