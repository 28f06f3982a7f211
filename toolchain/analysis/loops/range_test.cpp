// The range test: an iteration touches `width` bytes from `start + iteration * step`. If the step
// is at least the width, no two iterations meet. For a[i * stride + j] with j < width, in bytes,
// that is 8 * stride >= 8 * width.
#include "toolchain/analysis/loops/range_test.h"

#include <optional>

using namespace llvm;

namespace parloom {
namespace {

/// Further apart than this, two accesses may well belong to different parts of an array.
constexpr std::int64_t nearIterations = 4;
/// With such steps, an inner loop would have to run for days before its width wraps.
constexpr unsigned smallStepBits = 17;

struct Sweep {
  const SCEV *start;
  const SCEV *step;
  const SCEV *width;
  /// Whether the width is certain not to wrap.
  bool isModest = true;
};

/// For an address that moves by a fixed step, with inner loops that each move it forward.
std::optional<Sweep> sweepOf(const Touch &touch, const Loop &loop, ScalarEvolution &evolution) {
  if (touch.formula == nullptr)
    return std::nullopt;
  Type *sizeType = Type::getInt64Ty(touch.instruction->getContext());
  Sweep sweep{touch.formula, nullptr, evolution.getConstant(sizeType, touch.bytes)};
  while (const auto *moving = dyn_cast<SCEVAddRecExpr>(sweep.start)) {
    const SCEV *step = moving->getStepRecurrence(evolution);
    if (!moving->isAffine() || !loop.contains(moving->getLoop()) ||
        !evolution.isLoopInvariant(step, &loop))
      break;
    sweep.start = moving->getStart();
    if (moving->getLoop() == &loop) {
      sweep.step = step;
      return sweep;
    }
    const SCEV *repeats = evolution.getBackedgeTakenCount(moving->getLoop());
    if (isa<SCEVCouldNotCompute>(repeats) || !evolution.isLoopInvariant(repeats, &loop) ||
        evolution.getTypeSizeInBits(repeats->getType()) > 64)
      break;
    const auto *fixed = dyn_cast<SCEVConstant>(step);
    sweep.isModest &= fixed != nullptr && fixed->getAPInt().isIntN(smallStepBits) &&
                      moving->getLoop()->getExitingBlock() != nullptr;
    sweep.width = evolution.getAddExpr(
        sweep.width, evolution.getMulExpr(step, evolution.getNoopOrZeroExtend(repeats, sizeType)));
  }
  return std::nullopt;
}

std::optional<std::int64_t> smallConstant(const SCEV *formula) {
  const auto *constant = dyn_cast<SCEVConstant>(formula);
  return constant != nullptr && constant->getAPInt().isSignedIntN(24)
             ? std::optional(constant->getAPInt().getSExtValue())
             : std::nullopt;
}

/// The outer loop's step in an address, whatever its inner loops do.
const SCEV *outerStepOf(const SCEV *formula, const Loop &loop, ScalarEvolution &evolution) {
  for (; isa<SCEVAddRecExpr>(formula); formula = formula->operands()[0])
    if (cast<SCEVAddRecExpr>(formula)->getLoop() == &loop)
      return cast<SCEVAddRecExpr>(formula)->getStepRecurrence(evolution);
  return nullptr;
}

/// As a[i][j] and a[i - 1][j] do.
bool trails(const Touch &first, const Touch &second, const Loop &loop, ScalarEvolution &evolution) {
  const SCEV *step = outerStepOf(first.formula, loop, evolution);
  const SCEV *distance = evolution.getMinusSCEV(second.formula, first.formula);
  if (step == nullptr || isa<SCEVCouldNotCompute>(distance))
    return false;
  return any_of(seq<std::int64_t>(-nearIterations, nearIterations + 1), [&](std::int64_t lag) {
    return lag != 0 && distance == evolution.getMulExpr(
                                       evolution.getConstant(step->getType(), lag, true), step);
  });
}

} // namespace

Meeting testRanges(const Touch &first, const Touch &second, const Loop &loop,
                   ScalarEvolution &evolution) {
  if (first.formula == nullptr || second.formula == nullptr)
    return Meeting::AskAtRunTime;
  if (trails(first, second, loop, evolution))
    return Meeting::Certainly;
  const auto one = sweepOf(first, loop, evolution);
  const auto other = sweepOf(second, loop, evolution);
  if (!one || !other || one->step != other->step || !one->isModest || !other->isModest)
    return Meeting::AskAtRunTime;
  const auto distance = smallConstant(evolution.getMinusSCEV(other->start, one->start));
  if (!distance)
    return Meeting::AskAtRunTime;
  const SCEV *step =
      smallConstant(one->step).value_or(0) < 0 ? evolution.getNegativeSCEV(one->step) : one->step;
  // Both fit into one step, counted from the lower of their starts.
  const auto fits = [&](const Sweep &sweep, std::int64_t offset) {
    const auto room = smallConstant(evolution.getMinusSCEV(step, sweep.width));
    return room && *room >= std::max<std::int64_t>(offset, 0);
  };
  return fits(*one, -*distance) && fits(*other, *distance) ? Meeting::Never : Meeting::AskAtRunTime;
}

std::string describeStepCondition(const Touch &write, const Loop &loop,
                                  ScalarEvolution &evolution) {
  const auto sweep = sweepOf(write, loop, evolution);
  if (!sweep || write.bytes == 0 || isa<SCEVConstant>(sweep->step))
    return "";
  const std::string step = formulaOf(sweep->step, write.bytes);
  const std::string width = formulaOf(sweep->width, write.bytes);
  if (step.empty() || width.empty() || step == width)
    return "";
  return step + (width == "1" ? " != 0" : " >= " + width);
}

} // namespace parloom
