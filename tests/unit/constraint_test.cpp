#include "feedback/components/constraint.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <functional>

namespace parloom::components {
namespace {

constexpr int atomCount = 5;

std::string atom(int number) { return "a" + std::to_string(number); }

/// With its truth for each set of atoms, as bits.
struct Expression {
  std::string text;
  std::function<bool(unsigned)> holds;
};

Expression anyExpression(int depth) {
  if (depth == 0 || *rc::gen::inRange(0, 4) == 3) {
    const int number = *rc::gen::resize(100, rc::gen::inRange(0, atomCount));
    return {atom(number), [=](unsigned atoms) { return (atoms >> number & 1) != 0; }};
  }
  const Expression left = anyExpression(depth - 1);
  const Expression right = anyExpression(depth - 1);
  const bool isAnd = *rc::gen::arbitrary<bool>();
  return {"(" + left.text + (isAnd ? " and " : " or ") + right.text + ")", [=](unsigned atoms) {
            return isAnd ? left.holds(atoms) && right.holds(atoms)
                         : left.holds(atoms) || right.holds(atoms);
          }};
}

TEST(Constraint, ImpliesAsTheTruthTableSays) {
  EXPECT_TRUE(rc::check([] {
    StrengthOrder order;
    std::vector<std::pair<int, int>> edges;
    for (int stronger = 0; stronger < atomCount; ++stronger) {
      order[atom(stronger)];
      for (int weaker = 0; weaker < stronger; ++weaker)
        if (*rc::gen::element(false, false, true)) {
          order[atom(stronger)].push_back(atom(weaker));
          edges.emplace_back(stronger, weaker);
        }
    }
    const Expression known = anyExpression(3);
    const Expression wanted = anyExpression(3);
    bool expected = true;
    for (unsigned atoms = 0; atoms < 1U << atomCount; ++atoms) {
      const bool isPossible = std::ranges::all_of(edges, [&](const auto &edge) {
        return (atoms >> edge.first & 1) <= (atoms >> edge.second & 1);
      });
      expected &= !isPossible || !known.holds(atoms) || wanted.holds(atoms);
    }
    RC_ASSERT(Constraint(known.text, order).implies(Constraint(wanted.text, order), order) ==
              expected);
  }));
}

TEST(Constraint, BindsAndMoreTightly) {
  const StrengthOrder order{{"a", {}}, {"b", {}}, {"c", {}}};
  EXPECT_TRUE(Constraint("a or b and c", order).holdsFor({"a"}));
  EXPECT_FALSE(Constraint("(a or b) and c", order).holdsFor({"a"}));
  EXPECT_FALSE(Constraint().implies(Constraint("a", order), order));
}

TEST(Constraint, RefusesWhatIsMalformed) {
  const StrengthOrder order{{"a", {}}};
  for (const std::string &text : {std::string("a and"), std::string("a a"), std::string("(a"),
                                  std::string("b"), std::string(500, '(')})
    EXPECT_THROW(Constraint(text, order), MalformedConstraint) << text;
}

TEST(Constraint, FindsACycle) {
  EXPECT_THAT(findCycle({{"a", {"b"}}, {"b", {"c"}}, {"c", {"b"}}}),
              testing::ElementsAre("b", "c", "b"));
  EXPECT_TRUE(findCycle({{"a", {"b", "c"}}, {"b", {"c"}}, {"c", {}}}).empty());
}

} // namespace
} // namespace parloom::components
