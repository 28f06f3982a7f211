#include "toolchain/analysis/loops/dependences.h"

#include "toolchain/analysis/loops/inventory.h"
#include "toolchain/analysis/loops/range_test.h"

using namespace llvm;

namespace parloom {
namespace {

using abi::Condition;
using abi::Term;

ProofCondition apart(const std::string &first, const std::string &second) {
  if (first == second)
    return {"the parts of " + first + " that it uses do not overlap",
            "are the parts of " + first + " that the loop reads and writes always apart?"};
  return {first + " and " + second + " do not overlap",
          "are " + first + " and " + second + " always apart in memory?"};
}

ProofCondition distinctElements(const std::string &array) {
  return {"no iteration uses an element of " + array + " that another writes",
          "does each iteration keep to its own elements of " + array + "?"};
}

class DependenceFinder : Inventory {
public:
  using Inventory::Inventory;

  void find() {
    for (const Item &write : items)
      if (write.writes && !write.isFixed && write.isBounded() &&
          !terms.uses(write.address, Term::Iteration) && !terms.uses(write.address, Term::Between))
        throw dependenceOf(write, readerOf(write));
    for (const Item &write : items)
      for (const Item &other : items)
        if (write.writes && (!other.writes || &write <= &other))
          testPair(write, other);
    if (question.callsSummarized)
      spareCallees();
    protectInspected();
  }

private:
  [[nodiscard]] bool isCheap(const Touch &touch) const {
    return touch.isBounded() && !terms.uses(touch.address, Term::Load);
  }

  bool areSeparate(const Touch &first, const Touch &second) {
    // The instruction of a whole scratch array stands for accesses of any type.
    const auto hasOneType = [&](const Touch &touch) {
      return touch.bytes != 0 || touch.instruction->getParent() == copy.guard;
    };
    return Separation::byObject(first, second) ||
           ((!isCheap(first) || !isCheap(second)) && hasOneType(first) && hasOneType(second) &&
            separation.byType(*first.instruction, *second.instruction));
  }

  void testPair(const Item &write, const Item &other) {
    if (&write == &other ? write.isFixed : areSeparate(write, other))
      return;
    if (!write.isBounded() || !other.isBounded())
      throw undecided(write, other);
    const Meeting meeting = testRanges(write, other, copy.loop(), copy.evolution());
    if (meeting == Meeting::Certainly)
      throw dependenceOf(write, other);
    if (meeting == Meeting::AskAtRunTime)
      tables.add({write.isFixed || other.isFixed ? Condition::Apart : Condition::Independent,
                  accessOf(write), accessOf(other)},
                 describe(write, other));
  }

  ProofCondition describe(const Touch &write, const Touch &other) {
    if (write.name() != other.name())
      return apart(write.name(), other.name());
    if (write.address == other.address) {
      if (const std::string step = describeStepCondition(write, copy.loop(), copy.evolution());
          !step.empty())
        return {step, "is " + step + "?"};
      for (const TermId part : terms.partsOf(write.address))
        if (builder.inspected.contains(part) && terms[part].kind == Term::Load &&
            !terms.uses(write.address, Term::Counter)) {
          const std::string index = inspectedBy(part).name();
          return {index + " has no repeats", "is " + index + " free of repeats?"};
        }
    }
    return distinctElements(write.name());
  }

  void spareCallees() {
    for (const Item &write : items)
      if (write.writes && (write.object() == nullptr || !isIdentifiedFunctionLocal(write.object())))
        tables.add({Condition::SparesCallees, accessOf(write), 0},
                   {write.name() + " is no global variable that its callees read", ""});
  }

  Touch inspectedBy(TermId load) {
    const Term term = terms[load];
    const auto known = builder.inspected.find(load);
    const bool isOwn = known != builder.inspected.end();
    Touch touch{isOwn ? known->second : copy.header->getTerminator(),
                isOwn ? known->second->getPointerOperand() : nullptr, false, term.left,
                terms.constant(term.right)};
    touch.bytes = term.right;
    return touch;
  }

  /// What the guard reads ahead of the loop must be what the loop will read.
  void protectInspected() {
    for (std::size_t i = 0; i < inspections.size(); ++i) {
      const Touch index = inspectedBy(inspections[i]);
      for (const Item &write : items)
        if (write.writes && !areSeparate(write, index))
          tables.add({Condition::Apart, accessOf(write), accessOf(index)},
                     apart(write.name(), index.name()));
    }
  }

  [[nodiscard]] const Touch &readerOf(const Touch &write) const {
    const auto reader = find_if(items, [&](const Touch &other) {
      return !other.writes && other.object() != nullptr && other.object() == write.object();
    });
    return reader != items.end() ? *reader : write;
  }

  [[nodiscard]] Unsafe dependenceOf(const Touch &write, const Touch &other) const {
    return question.wording.dependence(write.name(), *write.instruction, *other.instruction,
                                       other.writes);
  }

  [[nodiscard]] Unsafe undecided(const Touch &write, const Touch &other) const {
    const Touch &vague = write.isBounded() ? other : write;
    return {"undecided",
            write.name() + " is written at " + question.wording.lineOf(*write.instruction) +
                ", and nothing bounds what " + question.wording.lineOf(*vague.instruction) +
                " uses of " + vague.name(),
            (write.name() == other.name() ? distinctElements(write.name())
                                          : apart(write.name(), other.name()))
                .question};
  }
};

} // namespace

void findMemoryConditions(const MemoryQuestion &question, MemoryFindings &found) {
  DependenceFinder(question, found).find();
}

} // namespace parloom
