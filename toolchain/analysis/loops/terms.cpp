#include "toolchain/analysis/loops/terms.h"

#include <llvm/IR/Argument.h>
#include <llvm/IR/Constants.h>

using namespace llvm;

namespace parloom {
namespace {

using abi::Term;

struct Shape {
  StringLiteral word;
  /// How many of `left` and `right` are terms.
  unsigned operands;
  bool hasWidth = false;
  /// Two of these are different values, however alike they look.
  bool isVariable = false;
};

/// In the order of Term::Kind.
constexpr std::array<Shape, Term::Load + 1> shapes{{{"", 0},
                                                    {"", 0},
                                                    {"", 0},
                                                    {"upto", 1, false, true},
                                                    {"+", 2},
                                                    {"*", 2},
                                                    {"signed", 1, true},
                                                    {"unsigned", 1, true},
                                                    {"min", 2},
                                                    {"max", 2},
                                                    {"/", 2},
                                                    {"%", 2},
                                                    {"between", 2, false, true},
                                                    {"load", 1, true}}};

/// Shared terms are printed each time, so text could grow exponentially.
constexpr std::size_t longestText = 400;

} // namespace

TermId Terms::make(Term::Kind kind, std::int64_t left, std::int64_t right) {
  const Shape &shape = shapes[kind];
  if ((shape.operands > 0 && left == unbounded) || (shape.operands > 1 && right == unbounded))
    return unbounded;
  const auto next = static_cast<TermId>(table.size());
  if (!shape.isVariable)
    if (const auto [same, isNew] = known.try_emplace({kind, left, right}, next); !isNew)
      return same->second;
  table.push_back({kind, left, right});
  return next;
}

TermId Terms::parameter(Value *value) {
  if (const auto *number = dyn_cast<ConstantInt>(value))
    return constant(number->getSExtValue());
  const std::int64_t index = find(parameters, value) - parameters.begin();
  if (index == std::ssize(parameters))
    parameters.push_back(value);
  return make(Term::Parameter, index);
}

SetVector<TermId> Terms::partsOf(TermId term) const {
  SetVector<TermId> parts;
  if (term != unbounded)
    parts.insert(term);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Term &part = table[parts[i]];
    if (shapes[part.kind].operands > 0)
      parts.insert(part.left);
    if (shapes[part.kind].operands > 1)
      parts.insert(part.right);
  }
  return parts;
}

bool Terms::uses(TermId term, Term::Kind kind) const {
  return any_of(partsOf(term), [&](TermId part) { return table[part].kind == kind; });
}

TermId Terms::import(const Terms &from, TermId term, std::map<TermId, TermId> &copies) {
  if (term == iteration)
    return iteration;
  if (const auto copy = copies.find(term); copy != copies.end())
    return copy->second;
  auto [kind, left, right] = from[term];
  if (kind == Term::Parameter)
    return parameter(from.parameters[left]);
  if (shapes[kind].operands > 0)
    left = import(from, left, copies);
  if (shapes[kind].operands > 1)
    right = import(from, right, copies);
  return copies[term] = make(static_cast<Term::Kind>(kind), left, right);
}

std::string Terms::print(TermId term, SetVector<TermId> &variables) const {
  if (term == unbounded)
    return "?";
  const auto &[kind, left, right] = table[term];
  if (kind == Term::Constant)
    return std::to_string(left);
  if (kind == Term::Parameter)
    return "a" + std::to_string(cast<Argument>(parameters[left])->getArgNo());
  const Shape &shape = shapes[kind];
  std::string text = shape.word.str();
  if (shape.isVariable) {
    variables.insert(term);
    text += "." + std::to_string(find(variables, term) - variables.begin());
  }
  if (shape.hasWidth)
    text += "." + std::to_string(right);
  for (const TermId operand : ArrayRef({left, right}).take_front(shape.operands).vec()) {
    const std::string own = print(operand, variables);
    if (own == "?" || text.size() + own.size() > longestText)
      return "?";
    text += " " + own;
  }
  return text;
}

TermId Terms::parse(StringRef &text, function_ref<TermId(unsigned)> argument,
                    std::map<std::string, TermId> &variables) {
  StringRef token;
  std::tie(token, text) = text.split(' ');
  std::int64_t number = 0;
  if (!token.getAsInteger(10, number))
    return constant(number);
  if (unsigned index = 0; token.starts_with("a") && !token.drop_front().getAsInteger(10, index))
    return argument(index);
  const auto [word, suffix] = token.split('.');
  const auto *shape = find_if(shapes, [&](const Shape &each) { return each.word == word; });
  if (word.empty() || shape == shapes.end() || text.size() > 2 * longestText ||
      (shape->hasWidth && (suffix.getAsInteger(10, number) || number < 1 || number > 64)))
    return unbounded;
  const auto kind = static_cast<Term::Kind>(shape - shapes.begin());
  if (kind == Term::Load && !is_contained({1, 2, 4, 8}, number))
    return unbounded;
  const TermId left = parse(text, argument, variables);
  const TermId made =
      make(kind, left, shape->operands > 1 ? parse(text, argument, variables) : number);
  return shape->isVariable ? variables.try_emplace(token.str(), made).first->second : made;
}

} // namespace parloom
