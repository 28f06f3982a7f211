// Unmodified sorts, of which only some may be replaced.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

struct Record {
  int key, serial;
};

static long comparisons;

static int byKey(const void *left, const void *right) {
  // It overflows, and so is no order at all.
  return static_cast<int>(static_cast<unsigned>(static_cast<const Record *>(left)->key) -
                          static_cast<const Record *>(right)->key);
}

static int counting(const void *left, const void *right) {
  return ++comparisons, byKey(left, right);
}

template <typename T> static void show(const std::vector<T> &values) {
  unsigned long digest = 0;
  for (std::size_t at = 0; at < values.size() * sizeof(T); ++at)
    digest = digest * 131 + reinterpret_cast<const unsigned char *>(values.data())[at];
  std::printf("%lx\n", digest);
}

int main(int argc, char **argv) {
  const int count = std::atoi(argv[1]);
  std::vector<Record> records(count);
  std::vector<double> reals(count);
  std::vector<long> numbers(count);
  for (int at = 0; at < count; ++at) {
    records[at] = {static_cast<int>(std::rand() % 1000 * 4'294'000U), at};
    reals[at] = (std::rand() % 5 - 2) * (argc > 2 && at % 2 == 0 ? -1.0 : 1.0);
    reals[at] *= at % 50 == 7 && reals[at] != 0 ? INFINITY : 1;
    numbers[at] = std::rand() - 1000;
  }
  std::qsort(records.data(), count, sizeof(Record), byKey);
  show(records);
  std::qsort(records.data(), count / 10, sizeof(Record), counting);
  std::sort(reals.begin(), reals.end());
  std::stable_sort(numbers.data(), numbers.data() + count);
  show(numbers);
  std::sort(numbers.begin(), numbers.end(), std::greater<long>());
  show(reals);
  show(numbers);
  std::printf("%ld\n", comparisons);
}
