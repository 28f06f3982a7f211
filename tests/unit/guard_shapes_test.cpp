#include "tests/unit/guard_loop.h"

#include <gtest/gtest.h>

namespace parloom {
namespace {

using abi::Condition;

constexpr std::int64_t a = 1 << 30;

struct GuardShapes : testing::Test, GuardLoop {};

TEST_F(GuardShapes, Elements) {
  EXPECT_TRUE(independent(100, at(a, t)));
  EXPECT_TRUE(independent(100, at(a, of(99) - t)));
  EXPECT_FALSE(independent(100, at(a, t), at(a, of(99) - t)));
  EXPECT_TRUE(independent(50, at(a, t), at(a, of(99) - t)));
  EXPECT_TRUE(independent(100, at(a, t), at(a, t)));
  EXPECT_FALSE(apart(100, at(a, t), at(a, t)));
  EXPECT_FALSE(independent(100, at(a, t), at(a + 799, t)));
  EXPECT_TRUE(apart(100, at(a, t), at(a + 800, t)));
}

TEST_F(GuardShapes, FewTrips) {
  EXPECT_FALSE(independent(2, at(a, t), at(a, t + 1)));
  EXPECT_TRUE(independent(2, at(a, t), at(a, t + 2)));
  EXPECT_TRUE(independent(1, at(a, 0)));
  EXPECT_FALSE(apart(1, at(a, t), at(a, 0)));
  EXPECT_TRUE(apart(0, at(a, 0), at(a, 0)));
}

TEST_F(GuardShapes, RowsNeedAStrideOfTheirWidth) {
  for (int stride = -6; stride <= 6; ++stride)
    for (int width = 0; width <= 6; ++width)
      EXPECT_EQ(independent(9, at(a, t * stride + from(0, width))), std::abs(stride) >= width)
          << stride << ' ' << width;
}

TEST_F(GuardShapes, InterleavedElements) {
  EXPECT_TRUE(apart(100, bytes(t * 24 + a, 8), bytes(from(0, 100) * 24 + a + 8, 16)));
  EXPECT_FALSE(independent(100, bytes(t * 24 + a, 8), bytes(from(0, 100) * 24 + a + 8, 17)));
  EXPECT_TRUE(apart(100, at(a, t * 2), at(a, t * 2 + 1)));
  EXPECT_FALSE(independent(100, at(a, t * 2), at(a, t * 2 + 2)));
}

TEST_F(GuardShapes, Tiles) {
  const auto tile = [&](int width) { return from(t * 64, apply(Term::Min, t * 64 + width, 100)); };
  EXPECT_TRUE(independent(2, at(a, tile(64))));
  EXPECT_FALSE(independent(2, at(a, tile(65))));
  EXPECT_TRUE(apart(2, at(a, tile(64)), at(a + 800, tile(64))));
  EXPECT_FALSE(apart(2, at(a, tile(64)), at(a + 792, tile(64))));
  EXPECT_TRUE(independent(2, at(a, from(0, 50) * 100 + tile(64))));
  EXPECT_FALSE(independent(2, at(a, from(0, 50) * 99 + tile(64))));
}

TEST_F(GuardShapes, Triangles) {
  for (const int n : {2, 3, 4, 1000}) {
    const auto lower = at(a, t * n + from(0, t + 1)), upper = at(a, t * n + from(t + 1, n));
    EXPECT_TRUE(independent(n, lower) && independent(n, upper) && apart(n, lower, upper)) << n;
    EXPECT_FALSE(apart(n, lower, at(a, t * n + from(t, n)))) << n;
    EXPECT_TRUE(apart(n, upper, at(a, from(0, 9) + n * n))) << n;
  }
}

TEST_F(GuardShapes, Factorizations) {
  for (const int n : {5, 1000})
    for (const int k : {0, 1, n - 3}) {
      const int trips = n - k - 1;
      const GuardFormula i = t + k + 1;
      const auto rows = at(a, i * n + from(k + 1, n)), columns = at(a, from(k, n) * n + i);
      EXPECT_TRUE(independent(trips, rows));
      EXPECT_TRUE(apart(trips, rows, at(a, from(k + 1, n) + k * n)));
      EXPECT_TRUE(apart(trips, rows, at(a, i * n + k)));
      EXPECT_FALSE(independent(trips, rows, at(a, from(k + 1, n) + (k + 1) * n)));
      EXPECT_TRUE(independent(trips, columns));
      EXPECT_TRUE(apart(trips, columns, at(a, from(0, n) * n + k)));
      EXPECT_FALSE(independent(trips, columns, at(a, from(0, n) * n + k + 1)));
    }
}

TEST_F(GuardShapes, InnerDimensions) {
  EXPECT_TRUE(independent(30, at(a, from(0, 20) * 30 + t)));
  EXPECT_FALSE(independent(31, at(a, from(0, 20) * 30 + t)));
  const auto middle = [&](int width) { return at(a, from(0, 5) * 70 + t * 10 + from(0, width)); };
  EXPECT_TRUE(independent(7, middle(10)));
  EXPECT_FALSE(independent(7, middle(11)));
  EXPECT_FALSE(independent(8, middle(10)));
  EXPECT_TRUE(independent(10, at(a, from(0, 5) * 70 + from(0, 7) * 10 + t)));
}

TEST_F(GuardShapes, SymmetricMatrices) {
  for (const int n : {2, 3, 4, 1000})
    for (const int offset : {0, 1}) {
      for (const GuardFormula j : {from(t + offset, n), from(0, t + 1 - offset)}) {
        const auto row = at(a, t * n + j), column = at(a, j * n + t);
        EXPECT_TRUE(independent(n, row) && independent(n, column)) << n << ' ' << offset;
        EXPECT_TRUE(independent(n, row, column)) << n << ' ' << offset;
      }
      EXPECT_FALSE(independent(n, at(a, t * n + from(0, n)), at(a, from(t, n) * n + t)));
    }
}

TEST_F(GuardShapes, SubscriptsThatMayWrap) {
  const auto narrow = [&](GuardFormula index) { return at(a, asSigned(index, 32)); };
  EXPECT_TRUE(independent(1 << 15, narrow(t * 65536 + from(0, 65536))));
  EXPECT_FALSE(independent((1 << 16) + 1, narrow(t * 65536 + from(0, 65536))));
  EXPECT_TRUE(independent(1000, at(a, asUnsigned(t - 5000, 32))));
  EXPECT_TRUE(independent(256, at(a, asUnsigned(t + 7, 8))));
  EXPECT_FALSE(independent(257, at(a, asUnsigned(t + 7, 8))));
  EXPECT_FALSE(apart(9, at(a, from(0, asUnsigned(t - 1, 64))), at(a, 1000)));
}

TEST_F(GuardShapes, AddressesThatWrapAroundMemory) {
  EXPECT_FALSE(independent(5, bytes(t * (std::int64_t{1} << 62) + a, 1)));
  EXPECT_FALSE(apart(2, bytes(INT64_MAX - 1, 8), bytes(INT64_MIN + 1, 1)));
  EXPECT_FALSE(independent(UINT64_MAX, at(a, t)));
  EXPECT_FALSE(apart(3, at(a, apply(Term::Min, t + INT64_MAX, 5)), at(a, 0)));
  EXPECT_FALSE(apart(3, at(a, from(0, t * (INT64_MIN + 9))), at(a, 0)));
}

TEST_F(GuardShapes, QuotientsAndRemainders) {
  EXPECT_TRUE(apart(100, at(a, t), at(a + 800, (t + 1) % 100)));
  EXPECT_TRUE(apart(100, at(a, t), at(a + 800, t / 4)));
  EXPECT_TRUE(independent(100, at(a, (t + 1) % 100)));
  EXPECT_FALSE(independent(101, at(a, (t + 1) % 100)));
  EXPECT_FALSE(independent(100, at(a, t / 2)));
  EXPECT_TRUE(independent(100, at(a, t * 101 + from(0, (of(99) - t) / 3 + 1) * 3)));
}

TEST_F(GuardShapes, PackedTriangles) {
  const GuardFormula row = t * (t + 1) / 2;
  EXPECT_TRUE(independent(1000, at(a, row + from(0, t + 1))));
  EXPECT_FALSE(independent(1000, at(a, row + from(0, t + 2))));
}

TEST_F(GuardShapes, AccessesThatNeverHappen) {
  EXPECT_TRUE(independent(9, at(a, from(5, 5))));
  EXPECT_TRUE(independent(9, bytes(a, 0)));
  EXPECT_FALSE(independent(9, at(a, apply(Term::Between, from(5, 5), 3))));
}

TEST_F(GuardShapes, VaryingSizes) {
  EXPECT_TRUE(independent(10, bytes(t * 10 + a, t + 1)));
  EXPECT_FALSE(independent(12, bytes(t * 10 + a, t + 1)));
}

TEST_F(GuardShapes, Inside) {
  EXPECT_TRUE(shows(10, Condition::Inside, at(a, from(t, 10)), bytes(a, 80)));
  EXPECT_FALSE(shows(10, Condition::Inside, at(a, from(t, 10)), bytes(a, 79)));
  EXPECT_FALSE(shows(10, Condition::Inside, at(a, from(t, 10)), bytes(a + 1, 80)));
}

TEST_F(GuardShapes, NamesTheFailedConditionOfEachEntry) {
  parameters = {1, 1};
  const auto access = at(a, t * make(Term::Parameter, 1) + from(0, 2) * 100);
  const std::vector<Condition> conditions{{Condition::Holds, 0, 0},
                                          {Condition::Independent, access, access}};
  threads::GuardMemory *memory = nullptr;
  const auto ask = [&](int trips, int flag, int stride) {
    parameters[0] = flag, parameters[1] = stride;
    return threads::findFailedCondition(tables(conditions), trips, parameters.data(), memory);
  };
  EXPECT_EQ(ask(100, 1, 1), threads::allConditionsHold);
  EXPECT_EQ(ask(100, 1, 1), threads::allConditionsHold);
  EXPECT_EQ(ask(101, 1, 1), 1);
  EXPECT_EQ(ask(100, 1, 1), threads::allConditionsHold);
  EXPECT_EQ(ask(100, 1, 0), 1);
  EXPECT_EQ(ask(100, 0, 1), 0);
}

} // namespace
} // namespace parloom
