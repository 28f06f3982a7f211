#include "toolchain/analysis/loops/wording.h"

#include "toolchain/analysis/variable_names.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>

using namespace llvm;

namespace parloom {
namespace {

std::string joined(const SCEVNAryExpr &parts, StringRef separator, std::uint64_t unit) {
  std::string text;
  // Constants come first in a SCEV, and last in a sum as people write it.
  const bool isSum = isa<SCEVAddExpr>(parts);
  for (const SCEV *part :
       isSum ? to_vector(reverse(parts.operands())) : to_vector(parts.operands())) {
    std::string own = formulaOf(part, unit);
    if (own.empty())
      return "";
    if (!isSum) {
      unit = 1;
      if (own == "1")
        continue;
      if (isa<SCEVAddExpr>(part) || (isa<SCEVCastExpr>(part) && StringRef(own).contains(' ')))
        own = ("(" + Twine(own) + ")").str();
    }
    if (text.empty())
      text = own;
    else if (text == "-1" && !isSum)
      text = "-" + own;
    else if (isSum && own.starts_with('-'))
      text += " - " + own.substr(1);
    else
      text += separator.str() + own;
  }
  return text;
}

} // namespace

std::string Wording::lineOf(const Instruction &instruction) const {
  const DILocation *location = instruction.getDebugLoc();
  if (location == nullptr || location->getLine() == 0) {
    // A phi, or code that the optimizer merged, takes the line of what follows.
    const Instruction *next = instruction.getNextNode();
    return next != nullptr ? lineOf(*next) : "an unknown line";
  }
  location = &names.usersPlaceOf(*location);
  return names.fileOf(*location) + ":" + std::to_string(location->getLine());
}

Unsafe Wording::dependence(const std::string &variable, const Instruction &write,
                           const Instruction &other, bool otherWrites) const {
  return {"dependence", variable + " is written at " + lineOf(write) + " and " +
                            (otherWrites ? "written" : "read") + " at " + lineOf(other) +
                            " by another iteration"};
}

std::string quotedValue(Value &value) {
  const std::string name = nameOfValue(value);
  return name.empty() ? "a value" : "'" + name + "'";
}

std::string quotedPlace(Value &address, const DataLayout &layout) {
  const std::string name = nameOfPlace(address, layout);
  return name.empty() ? "memory" : "'" + name + "'";
}

std::string formulaOf(const SCEV *bytes, std::uint64_t elementBytes) {
  const auto unit = static_cast<std::int64_t>(elementBytes);
  if (const auto *constant = dyn_cast<SCEVConstant>(bytes)) {
    const std::int64_t value = constant->getAPInt().getSExtValue();
    return value % unit == 0 ? std::to_string(value / unit) : "";
  }
  if (const auto *sum = dyn_cast<SCEVAddExpr>(bytes))
    return joined(*sum, " + ", elementBytes);
  if (const auto *product = dyn_cast<SCEVMulExpr>(bytes))
    return joined(*product, " * ", elementBytes);
  if (const auto *converted = dyn_cast<SCEVCastExpr>(bytes))
    return formulaOf(converted->getOperand(), elementBytes);
  // The optimizer's own clamp of a trip count.
  if (isa<SCEVSMaxExpr, SCEVUMaxExpr>(bytes) && bytes->operands().size() == 2 &&
      isa<SCEVConstant>(bytes->operands()[0]))
    return formulaOf(bytes->operands()[1], elementBytes);
  const auto *value = dyn_cast<SCEVUnknown>(bytes);
  return value != nullptr && unit == 1 ? nameOfValue(*value->getValue()) : "";
}

} // namespace parloom
