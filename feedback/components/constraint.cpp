// There is no negation, so making more atoms true never makes a constraint false. A constraint
// therefore implies another exactly if that holds in the least case of each of its alternatives.
#include "feedback/components/constraint.h"

#include "feedback/formats/spelling.h"

#include <algorithm>
#include <sstream>

namespace parloom::components {
namespace {

using Alternatives = Constraint::Alternatives;

constexpr std::size_t longestText = 2000;
constexpr std::size_t mostAlternatives = 1024;
constexpr unsigned deepestNesting = 32;

class Parser {
public:
  Parser(const std::string &text, const StrengthOrder &order) : order(order) {
    if (text.size() > longestText)
      throw MalformedConstraint("a constraint may have " + std::to_string(longestText) +
                                " characters at most");
    std::string spaced;
    for (const char letter : text)
      spaced +=
          letter == '(' || letter == ')' ? std::string{' ', letter, ' '} : std::string{letter};
    words.str(spaced);
    advance();
  }

  Alternatives parse() {
    if (word.empty())
      return {{}};
    Alternatives all = either(0);
    if (!word.empty())
      throw MalformedConstraint("expected 'and' or 'or' before '" + word + "'");
    return all;
  }

private:
  void advance() {
    word.clear();
    words >> word;
  }

  bool take(const char *expected) {
    if (word != expected)
      return false;
    advance();
    return true;
  }

  static void add(Alternatives &all, std::set<std::string> alternative) {
    all.insert(std::move(alternative));
    if (all.size() > mostAlternatives)
      throw MalformedConstraint("a constraint may have " + std::to_string(mostAlternatives) +
                                " alternatives at most, once it is multiplied out");
  }

  Alternatives either(unsigned depth) {
    Alternatives all;
    do
      for (const auto &alternative : both(depth))
        add(all, alternative);
    while (take("or"));
    return all;
  }

  Alternatives both(unsigned depth) {
    Alternatives all = operand(depth);
    while (take("and")) {
      Alternatives product;
      for (const auto &right : operand(depth))
        for (auto left : all) {
          left.insert(right.begin(), right.end());
          add(product, std::move(left));
        }
      all = std::move(product);
    }
    return all;
  }

  Alternatives operand(unsigned depth) {
    if (depth == deepestNesting)
      throw MalformedConstraint("a constraint may nest " + std::to_string(deepestNesting) +
                                " deep at most");
    if (take("(")) {
      Alternatives inner = either(depth + 1);
      if (!take(")"))
        throw MalformedConstraint("a ')' is missing");
      return inner;
    }
    if (word.empty() || word == ")" || word == "and" || word == "or")
      throw MalformedConstraint("an atom is missing " +
                                (word.empty() ? "at the end" : "before '" + word + "'"));
    if (!order.contains(word)) {
      std::vector<std::string_view> known;
      known.reserve(order.size());
      for (const auto &[atom, weaker] : order)
        known.emplace_back(atom);
      throw MalformedConstraint(describeUnknown("atom", word, known));
    }
    const std::set<std::string> atom{word};
    advance();
    return {atom};
  }

  const StrengthOrder &order;
  std::istringstream words;
  std::string word;
};

void addWithWeaker(const std::string &atom, const StrengthOrder &order,
                   std::set<std::string> &atoms) {
  if (atoms.insert(atom).second)
    for (const std::string &weaker : order.at(atom))
      addWithWeaker(weaker, order, atoms);
}

} // namespace

std::vector<std::string> findCycle(const StrengthOrder &order) {
  std::set<std::string> seen;
  std::vector<std::string> path;
  const auto search = [&](const auto &self, const std::string &atom) -> bool {
    const bool isOpen = std::ranges::count(path, atom) != 0;
    path.push_back(atom);
    if (isOpen || (seen.insert(atom).second &&
                   std::ranges::any_of(order.at(atom), [&](const std::string &weaker) {
                     return self(self, weaker);
                   })))
      return true;
    path.pop_back();
    return false;
  };
  for (const auto &[atom, weaker] : order)
    if (search(search, atom))
      return {std::ranges::find(path, path.back()), path.end()};
  return {};
}

Constraint::Constraint(const std::string &text, const StrengthOrder &order)
    : written(text), alternatives(Parser(text, order).parse()) {}

bool Constraint::holdsFor(const std::set<std::string> &trueAtoms) const {
  return std::ranges::any_of(
      alternatives, [&](const auto &atoms) { return std::ranges::includes(trueAtoms, atoms); });
}

bool Constraint::implies(const Constraint &other, const StrengthOrder &order) const {
  return std::ranges::all_of(alternatives, [&](const auto &atoms) {
    std::set<std::string> least;
    for (const std::string &atom : atoms)
      addWithWeaker(atom, order, least);
    return other.holdsFor(least);
  });
}

} // namespace parloom::components
