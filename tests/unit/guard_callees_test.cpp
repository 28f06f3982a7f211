#include "tests/unit/guard_loop.h"

#include <dlfcn.h>
#include <gtest/gtest.h>

namespace parloom {
namespace {

using abi::Callee;
using abi::Condition;

/// Laid out like a summarized function.
struct Body {
  abi::SummaryMark mark{abi::SummaryMark::expected, sizeof code, 0};
  char code[8] = {};
  abi::Summary summary{7, "reads 0\nwrites 1\n", {}, {}};

  [[nodiscard]] Callee assumed(const char *effects = "reads 0\nwrites 1\n") const {
    return {Callee::Summarized, code, 0, effects};
  }
};

struct GuardCallees : testing::Test, GuardLoop {
  bool matches(Callee callee) {
    callees = {callee};
    return shows(2, Condition::CalleesMatch);
  }

  Body outer, inner;
};

TEST_F(GuardCallees, Library) {
  EXPECT_TRUE(matches({Callee::Library, dlsym(RTLD_DEFAULT, "sin"), 0, nullptr}));
  EXPECT_TRUE(matches({Callee::Library, dlsym(RTLD_DEFAULT, "labs"), 0, nullptr}));
  EXPECT_FALSE(matches({Callee::Library, dlsym(RTLD_DEFAULT, "sqlite3_open"), 0, nullptr}));
  EXPECT_FALSE(
      matches({Callee::Library, reinterpret_cast<void *>(__parloom_is_readable), 0, nullptr}));
  EXPECT_FALSE(matches({Callee::Library, nullptr, 0, nullptr}));
}

TEST_F(GuardCallees, SameBody) {
  EXPECT_TRUE(matches({Callee::SameBody, outer.code, 7, nullptr}));
  EXPECT_FALSE(matches({Callee::SameBody, outer.code, 8, nullptr}));
  EXPECT_FALSE(matches({Callee::SameBody, nullptr, 7, nullptr}));
  outer.mark.magic = 0;
  EXPECT_FALSE(matches({Callee::SameBody, outer.code, 7, nullptr}));
}

TEST_F(GuardCallees, EffectsMayShrinkButNotGrow) {
  EXPECT_TRUE(matches(outer.assumed("writes 1\nreads 2\nreads 0\n")));
  EXPECT_FALSE(matches(outer.assumed("reads 0\nwrites 12\n")));
  EXPECT_FALSE(matches(outer.assumed("reads 0\noverwrites 1\n")));
  outer.summary.effects = "";
  EXPECT_TRUE(matches(outer.assumed("")));
  outer.summary.effects = nullptr;
  EXPECT_FALSE(matches(outer.assumed()));
}

TEST_F(GuardCallees, FollowsCallsThroughCycles) {
  const double table[4] = {};
  const abi::Extent read{table + 2, 8};
  const Callee down = inner.assumed(), up = outer.assumed();
  outer.summary.callees = {&down, 1};
  inner.summary.callees = {&up, 1};
  inner.summary.reads = {&read, 1};
  EXPECT_TRUE(matches(up));
  EXPECT_TRUE(shows(2, Condition::SparesCallees, at(table, t)));
  EXPECT_TRUE(shows(2, Condition::SparesCallees, at(table, t + 3)));
  EXPECT_FALSE(shows(3, Condition::SparesCallees, at(table, t)));
  const abi::Extent wrapping{reinterpret_cast<void *>(INT64_MAX), 9};
  inner.summary.reads = {&wrapping, 1};
  EXPECT_FALSE(shows(1, Condition::SparesCallees, bytes(INT64_MIN + 2, 4)));
  inner.summary.effects = "writes 0\n";
  EXPECT_FALSE(matches(up));
}

} // namespace
} // namespace parloom
