#include "tests/unit/guard_loop.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <numeric>
#include <random>
#include <sys/mman.h>

namespace parloom {
namespace {

/// The guard never reads the arrays that the loop works on, so their addresses are made up.
constexpr std::int64_t a = 1 << 30;

struct GuardInspection : testing::Test, GuardLoop {
  template <typename Element> std::vector<Element> shuffled(int count, std::int64_t step = 1) {
    std::vector<Element> values(count);
    for (int index = 0; index < count; ++index)
      values[index] = index * step;
    std::ranges::shuffle(values, std::mt19937());
    return values;
  }

  /// Rows of `n` doubles, taken in no order from every third place of one heap.
  std::vector<std::int64_t> matrix(int n, int which) {
    auto rows = shuffled<std::int64_t>(n, 3 * n * 8);
    for (std::int64_t &row : rows)
      row += a + which * n * 8;
    return rows;
  }
  std::uint64_t cell(const std::vector<std::int64_t> &rows, auto row, auto column) {
    return at(load<std::int64_t>(rows.data(), row), column);
  }
};

TEST_F(GuardInspection, SparseProduct) {
  std::vector<int> starts{0, 2, 2, 5}, columns{0, 2, 0, 1, 2, 99};
  const GuardFormula k = from(load<int>(starts.data(), t), load<int>(starts.data(), t + 1));
  const auto y = at(a + 24, t), x = at(a, load<int>(columns.data(), k));
  EXPECT_TRUE(independent(3, y, x));
  EXPECT_TRUE(apart(3, y, at(a - 16, k)));
  columns[4] = 3;
  EXPECT_FALSE(independent(3, y, x));
}

TEST_F(GuardInspection, ScansOnlyTheFieldThatIsLoaded) {
  const std::vector<int> pairs{0, 1000, 2, 1000, 1, 1000};
  EXPECT_TRUE(apart(3, at(a, load<int>(pairs.data(), t * 2)), at(a, t + 3)));
  EXPECT_FALSE(apart(3, at(a, load<int>(pairs.data(), t * 2)), at(a, t + 2)));
}

TEST_F(GuardInspection, IndexWithoutRepeats) {
  std::vector<int> rising(1000);
  std::iota(rising.begin(), rising.end(), -5);
  const std::vector<int> falling(rising.rbegin(), rising.rend());
  for (auto index : {rising, falling, shuffled<int>(1000), shuffled<int>(1000, 100000)}) {
    const GuardFormula entry = load<int>(index.data(), t);
    EXPECT_TRUE(independent(1000, at(a, entry), at(a, entry)));
    EXPECT_TRUE(independent(1000, at(a, entry * 7 + from(0, 7))));
    EXPECT_TRUE(independent(1000, at(a, from(0, 7) * 100000000 + entry)));
    EXPECT_FALSE(independent(999, at(a, entry), at(a, load<int>(index.data(), t + 1))));
    index[999] = index[3];
    EXPECT_FALSE(independent(1000, at(a, entry)));
    EXPECT_TRUE(independent(999, at(a, entry)));
  }
}

TEST_F(GuardInspection, UnsignedIndex) {
  const auto index = shuffled<std::uint8_t>(256);
  const auto access = at(a, asUnsigned(load<char>(index.data(), t), 8));
  EXPECT_TRUE(independent(256, access));
  EXPECT_TRUE(apart(256, access, at(a, -1)));
  EXPECT_FALSE(apart(256, access, at(a, 255)));
}

TEST_F(GuardInspection, Segments) {
  std::vector<int> starts{0, 2, 2, 5, 9};
  const auto segment = at(a, from(load<int>(starts.data(), t), load<int>(starts.data(), t + 1)));
  EXPECT_TRUE(independent(4, segment));
  starts[2] = 1;
  EXPECT_FALSE(independent(4, segment));
}

TEST_F(GuardInspection, InterleavedRows) {
  constexpr int n = 300;
  auto x = matrix(n, 0), y = matrix(n, 1), z = matrix(n, 2);
  const auto written = cell(z, t, from(0, n));
  EXPECT_TRUE(independent(n, written));
  EXPECT_FALSE(independent(n, written, cell(z, t, from(0, 3 * n + 1))));
  EXPECT_TRUE(apart(n, written, cell(x, t, from(0, n))));
  EXPECT_TRUE(apart(n - 1, written, cell(x, t + 1, from(0, n))));
  EXPECT_FALSE(independent(n - 1, written, cell(z, t + 1, from(0, n))));
  EXPECT_TRUE(apart(n, written, cell(y, from(0, n), from(0, n))));
  EXPECT_TRUE(apart(n, written, cell(y, from(t + 1, n), from(t, n))));
  y[200] = z[7];
  EXPECT_FALSE(independent(n, written, cell(y, from(0, n), from(0, n))));
  EXPECT_FALSE(independent(n, written, cell(y, from(t + 1, n), from(t, n))));
}

TEST_F(GuardInspection, ColumnsThroughRowPointers) {
  constexpr int n = 50;
  auto d = matrix(n, 0);
  const GuardFormula j = from(t + 1, n);
  EXPECT_TRUE(independent(n, cell(d, from(0, n), t)));
  EXPECT_TRUE(independent(n, cell(d, t, j), cell(d, j, t)));
  EXPECT_TRUE(independent(n - 1, cell(d, from(0, n), t + 1), cell(d, from(0, n), 0)));
  d[9] = d[30] + 8;
  EXPECT_FALSE(independent(n, cell(d, from(0, n), t)));
}

TEST_F(GuardInspection, VectorsOfVectors) {
  std::vector<std::vector<int>> lists{{0, 1}, {}, {2, 0, 1}};
  const GuardFormula begin = load<int *>(lists.data(), t * 3);
  const GuardFormula j = from(0, (load<int *>(lists.data(), t * 3 + 1) - begin) / 4);
  EXPECT_TRUE(independent(3, bytes(begin + j * 4, 4)));
  EXPECT_TRUE(apart(3, at(a + 24, t), at(a, load<int>(begin, j))));
  lists[2][2] = 3;
  EXPECT_FALSE(apart(3, at(a + 24, t), at(a, load<int>(begin, j))));
}

TEST_F(GuardInspection, ThreeLevelsOfPointers) {
  std::vector planes{matrix(9, 0), matrix(9, 1), matrix(9, 2)};
  const GuardFormula plane = load<void *>(planes.data(), t * 3);
  const auto written = at(load<void *>(plane, from(0, 9)), from(0, 9));
  EXPECT_TRUE(independent(3, written));
  planes[2][8] = planes[0][4];
  EXPECT_FALSE(independent(3, written));
}

TEST_F(GuardInspection, LooksAgainInEachEntry) {
  std::vector<int> index{2, 0, 1};
  const auto access = at(a, load<int>(index.data(), t));
  const std::vector<abi::Condition> conditions{{abi::Condition::Independent, access, access}};
  threads::GuardMemory *memory = nullptr;
  for (const int last : {1, 2, 1}) {
    index[2] = last;
    EXPECT_EQ(threads::findFailedCondition(tables(conditions), 3, parameters.data(), memory),
              last == 1 ? threads::allConditionsHold : 0);
  }
}

TEST_F(GuardInspection, UnreadableMemory) {
  auto *page = static_cast<int *>(
      mmap(nullptr, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  ASSERT_EQ(mprotect(page + 1024, 4096, PROT_NONE), 0);
  std::iota(page, page + 1024, 0);
  EXPECT_TRUE(independent(1024, at(a, load<int>(page, t))));
  EXPECT_FALSE(independent(1025, at(a, load<int>(page, t))));
  EXPECT_FALSE(independent(9, at(a, t * load<int>(0, 0))));

  errno = EDOM;
  EXPECT_EQ(__parloom_is_readable(page + 1023, 4), 1);
  EXPECT_EQ(__parloom_is_readable(page + 1023, 5), 0);
  EXPECT_EQ(__parloom_is_readable(page, UINT64_MAX), 0);
  EXPECT_EQ(__parloom_is_readable(nullptr, 1), 0);
  EXPECT_EQ(__parloom_is_readable(nullptr, 0), 1);
  EXPECT_EQ(errno, EDOM);
  munmap(page, 8192);
}

} // namespace
} // namespace parloom
