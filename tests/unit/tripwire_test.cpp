#include "runtime/speculate/tripwire.h"

#include <gtest/gtest.h>

namespace parloom::speculate {
namespace {

TEST(Tripwire, TripsOnceWhenASteadyValueChanges) {
  int capacity = 100;
  Tripwire tripwire{};
  tripwire.watch(addressOf(&capacity) + 1, 10);
  tripwire.noteAccepted(20);
  EXPECT_FALSE(tripwire.look(30));
  capacity = 101;
  EXPECT_TRUE(tripwire.look(40));
  capacity = 102;
  EXPECT_FALSE(tripwire.look(50));
}

TEST(Tripwire, IgnoresAValueThatChangesUnderAcceptedRecords) {
  int index = 0;
  Tripwire tripwire{};
  tripwire.watch(addressOf(&index), 0);
  for (std::int64_t began = 10; began < 100; began += 10) {
    ++index;
    EXPECT_FALSE(tripwire.look(began + 5));
    tripwire.noteAccepted(began);
  }
}

TEST(Tripwire, SurvivesTheLossOfItsPage) {
  void *page = mmap(nullptr, pageSize, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  Tripwire tripwire{};
  tripwire.watch(addressOf(page), 0);
  tripwire.noteAccepted(10);
  ASSERT_EQ(mprotect(page, pageSize, PROT_NONE), 0);
  EXPECT_FALSE(tripwire.look(20));
  ASSERT_EQ(munmap(page, pageSize), 0);
  EXPECT_FALSE(tripwire.look(30));
}

} // namespace
} // namespace parloom::speculate
