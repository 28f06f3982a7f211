#include "toolchain/instrument/segments/segments.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/xxhash.h>

using namespace llvm;

namespace parloom {
namespace {

using Kind = Formula::Kind;

constexpr double cacheLine = 64;
/// Unrolled vector loops advance this far in one iteration.
constexpr std::int64_t longestDenseStep = 1024;
constexpr unsigned largestFormula = 64;
constexpr unsigned mostConditions = 8;

class Describer {
public:
  Describer(Function &function, const RegionNames &names, FunctionAnalysisManager &analyses,
            Recording &recording)
      : function(function), names(names), loops(analyses.getResult<LoopAnalysis>(function)),
        dominators(analyses.getResult<DominatorTreeAnalysis>(function)),
        evolution(analyses.getResult<ScalarEvolutionAnalysis>(function)), recording(recording),
        firstId(xxh3_64bits(names.unit() + ":" + function.getName().str())) {}

  FunctionSegments describe() {
    FunctionSegments result{function.getName().str(), {}, {}};
    DenseMap<const BasicBlock *, SegmentId> ids;
    for (BasicBlock &block : function)
      recording.blocks.emplace_back(&block, ids[&block] = nextId());
    for (const Loop *loop : loops.getLoopsInPreorder())
      indices.try_emplace(loop, indices.size());
    for (const Loop *loop : loops.getLoopsInPreorder()) {
      SegmentLoop own{ids.lookup(loop->getHeader()),
                      nextId(),
                      indexOf(loop->getParentLoop()),
                      {},
                      {},
                      conditionsOf(*loop->getHeader(), loop->getParentLoop())};
      recording.entries.emplace_back(loop, own.entries);
      if (const DebugLoc start = loop->getStartLoc())
        own.place = {names.fileOf(*start), start.getLine()};
      const SCEV *repeats = evolution.getBackedgeTakenCount(loop);
      if (auto formula = formulaOf(repeats, loop->getParentLoop()))
        own.trips = {
            {Kind::Sum, 0, {{Kind::Unsigned, bitsOf(repeats), {*formula}}, {Kind::Constant, 1}}}};
      result.loops.push_back(std::move(own));
    }
    for (BasicBlock &block : function)
      result.segments.push_back(describe(block, ids.lookup(&block)));
    return result;
  }

private:
  SegmentId nextId() { return static_cast<SegmentId>((firstId + idCount++) % UINT32_MAX) + 1; }
  [[nodiscard]] int indexOf(const Loop *loop) const {
    return loop != nullptr ? indices.lookup(loop) : noLoop;
  }
  [[nodiscard]] std::int64_t bitsOf(const SCEV *value) const {
    return static_cast<std::int64_t>(evolution.getTypeSizeInBits(value->getType()));
  }

  /// `scope` is the innermost loop whose counter it may use.
  std::optional<Formula> formulaOf(const SCEV *value, const Loop *scope) {
    if (isa<SCEVCouldNotCompute>(value) || !value->getType()->isIntegerTy() || bitsOf(value) > 64 ||
        value->getExpressionSize() > largestFormula)
      return std::nullopt;
    if (const auto *constant = dyn_cast<SCEVConstant>(value))
      return Formula{Kind::Constant, constant->getAPInt().getSExtValue()};
    if (const auto *unknown = dyn_cast<SCEVUnknown>(value))
      return recorded(unknown->getValue());
    std::vector<Formula> operands;
    for (const SCEV *operand : value->operands()) {
      auto formula = formulaOf(operand, scope);
      if (!formula)
        return std::nullopt;
      operands.push_back(std::move(*formula));
    }
    const auto wrapped = [&](Formula formula) {
      return Formula{Kind::Signed, bitsOf(value), {std::move(formula)}};
    };
    switch (const SCEVTypes type = value->getSCEVType()) {
    case scAddRecExpr:
      if (const Loop *loop = cast<SCEVAddRecExpr>(value)->getLoop();
          operands.size() == 2 && loop->contains(scope))
        return wrapped(
            {Kind::Sum,
             0,
             {operands[0], {Kind::Product, 0, {operands[1], {Kind::Counter, indexOf(loop)}}}}});
      return std::nullopt;
    case scAddExpr:
    case scMulExpr:
      return wrapped({type == scAddExpr ? Kind::Sum : Kind::Product, 0, operands});
    case scUDivExpr:
      return Formula{Kind::Quotient, bitsOf(value), operands};
    case scZeroExtend:
      return Formula{Kind::Unsigned, bitsOf(value->operands().front()), operands};
    case scSignExtend:
    case scTruncate:
      return wrapped(operands.front());
    case scSMaxExpr:
    case scUMaxExpr:
      return Formula{Kind::Maximum, type == scUMaxExpr ? 1 : 0, operands};
    case scSMinExpr:
    case scUMinExpr:
    case scSequentialUMinExpr:
      return Formula{Kind::Minimum, type == scSMinExpr ? 0 : 1, operands};
    default:
      return std::nullopt;
    }
  }

  std::optional<Formula> recorded(Value *value) {
    const auto *instruction = dyn_cast<Instruction>(value);
    if (instruction != nullptr ? instruction->isTerminator() : !isa<Argument>(value))
      return std::nullopt;
    const auto [known, isNew] = valueIds.try_emplace(value);
    if (isNew)
      recording.values.emplace_back(value, known->second = nextId());
    return Formula{Kind::Value, known->second};
  }

  std::optional<Formula> conditionOf(Value *condition, const Loop *scope) {
    const auto *test = dyn_cast<ICmpInst>(condition);
    if (test == nullptr || !test->getOperand(0)->getType()->isIntegerTy())
      return std::nullopt;
    const SCEV *sides[]{evolution.getSCEV(test->getOperand(0)),
                        evolution.getSCEV(test->getOperand(1))};
    // Recording what an inner loop loads would cost much, and tell nothing.
    const auto isData = [&](const SCEV *part) {
      return scope != nullptr && isa<SCEVUnknown>(part) && !evolution.isLoopInvariant(part, scope);
    };
    if (SCEVExprContains(sides[0], isData) || SCEVExprContains(sides[1], isData))
      return std::nullopt;
    auto left = formulaOf(sides[0], scope);
    auto right = formulaOf(sides[1], scope);
    if (!left || !right)
      return std::nullopt;
    const CmpInst::Predicate relation = test->getPredicate();
    if (ICmpInst::isGT(relation) || ICmpInst::isLE(relation))
      std::swap(left, right);
    const Formula plain{
        test->isEquality() ? Kind::Equal : Kind::Less, test->isUnsigned() ? 1 : 0, {*left, *right}};
    return relation == ICmpInst::ICMP_NE || ICmpInst::isGE(relation) || ICmpInst::isLE(relation)
               ? Formula{Kind::Not, 0, {plain}}
               : plain;
  }

  /// Of the branches in `scope` itself, one of whose ways always comes before the block.
  std::vector<Formula> conditionsOf(const BasicBlock &block, const Loop *scope) {
    std::vector<Formula> conditions;
    const DomTreeNode *node = dominators.getNode(&block);
    while (node != nullptr && node->getIDom() != nullptr && conditions.size() < mostConditions) {
      node = node->getIDom();
      const BasicBlock *earlier = node->getBlock();
      if (scope != nullptr && !scope->contains(earlier))
        break;
      const auto *branch = dyn_cast<BranchInst>(earlier->getTerminator());
      if (branch == nullptr || !branch->isConditional() || loops.getLoopFor(earlier) != scope ||
          (scope != nullptr && scope->isLoopExiting(earlier)) ||
          branch->getSuccessor(0) == branch->getSuccessor(1))
        continue;
      for (const unsigned way : {0, 1})
        if (dominators.dominates(BasicBlockEdge(earlier, branch->getSuccessor(way)), &block))
          if (auto condition = conditionOf(branch->getCondition(), scope))
            conditions.push_back(way == 0 ? *condition : Formula{Kind::Not, 0, {*condition}});
    }
    return conditions;
  }

  /// The innermost loops that move the address, up to the first that does not.
  [[nodiscard]] std::vector<int> sweepOf(const SCEV *address, const Loop *innermost) const {
    std::vector<int> sweep;
    for (const Loop *loop = innermost; loop != nullptr; loop = loop->getParentLoop()) {
      const bool moves = SCEVExprContains(address, [&](const SCEV *part) {
        const auto *recurrence = dyn_cast<SCEVAddRecExpr>(part);
        const auto *unknown = dyn_cast<SCEVUnknown>(part);
        const auto *instruction =
            unknown != nullptr ? dyn_cast<Instruction>(unknown->getValue()) : nullptr;
        return (recurrence != nullptr && recurrence->getLoop() == loop) ||
               (instruction != nullptr && loop->contains(instruction));
      });
      if (!moves)
        return sweep;
      sweep.push_back(indexOf(loop));
    }
    return {};
  }

  [[nodiscard]] std::vector<MemoryStream> streamsOf(BasicBlock &block, const Loop &loop) const {
    std::vector<MemoryStream> streams;
    std::set<std::pair<const SCEV *, const SCEV *>> seen;
    for (Instruction &instruction : block) {
      Value *pointer = getLoadStorePointerOperand(&instruction);
      const SCEV *address = pointer != nullptr ? evolution.getSCEV(pointer) : nullptr;
      if (address == nullptr || evolution.isLoopInvariant(address, &loop))
        continue;
      const auto *recurrence = dyn_cast<SCEVAddRecExpr>(address);
      const SCEV *step = recurrence != nullptr && recurrence->getLoop() == &loop
                             ? recurrence->getStepRecurrence(evolution)
                             : nullptr;
      const auto *constant = dyn_cast_or_null<SCEVConstant>(step);
      const std::int64_t distance =
          constant != nullptr ? std::abs(constant->getAPInt().getSExtValue()) : INT64_MAX;
      const bool isDense = distance <= longestDenseStep;
      if (seen.emplace(isDense ? evolution.getPointerBase(address) : address, step).second)
        streams.push_back({isDense           ? MemoryStream::Pattern::Dense
                           : step != nullptr ? MemoryStream::Pattern::Strided
                                             : MemoryStream::Pattern::Unknown,
                           isDense ? static_cast<double>(distance) : cacheLine,
                           step != nullptr ? sweepOf(address, &loop) : std::vector<int>()});
    }
    return streams;
  }

  CodeSegment describe(BasicBlock &block, SegmentId id) {
    const Loop *loop = loops.getLoopFor(&block);
    CodeSegment segment{id,
                        indexOf(loop),
                        static_cast<unsigned>(block.sizeWithoutDebug()),
                        conditionsOf(block, loop),
                        {},
                        {},
                        {},
                        0};
    if (loop != nullptr)
      segment.streams = streamsOf(block, *loop);
    const DILocation *location = nullptr;
    for (Instruction &instruction : block) {
      const auto *call = dyn_cast<CallBase>(&instruction);
      const bool isCall = call != nullptr && isCallRegion(*call);
      if (isCall && call->getCalledFunction() != nullptr)
        segment.callees.push_back(call->getCalledFunction()->getName().str());
      if (const DebugLoc &own = instruction.getDebugLoc();
          own && own.getLine() != 0 && (location == nullptr || isCall))
        location = own;
      if (const auto *copy = dyn_cast<MemIntrinsic>(&instruction);
          copy != nullptr && !isa<Constant>(copy->getLength())) {
        segment.copiedBytes = segment.copiedBytes != 0 ? segment.copiedBytes : nextId();
        recording.copies.emplace_back(&instruction, segment.copiedBytes);
      }
    }
    for (; location != nullptr; location = location->getInlinedAt())
      segment.places.emplace_back(names.fileOf(*location), location->getLine());
    return segment;
  }

  Function &function;
  const RegionNames &names;
  const LoopInfo &loops;
  const DominatorTree &dominators;
  ScalarEvolution &evolution;
  Recording &recording;
  const std::uint64_t firstId;
  unsigned idCount = 0;
  DenseMap<const Loop *, int> indices;
  DenseMap<const Value *, SegmentId> valueIds;
};

} // namespace

FunctionSegments describeSegments(Function &function, const RegionNames &names,
                                  FunctionAnalysisManager &analyses, Recording &recording) {
  return Describer(function, names, analyses, recording).describe();
}

} // namespace parloom
