#include "toolchain/analysis/loop_ranges.h"

#include "runtime/abi.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace parloom {
namespace {

/// Beyond this, scanning a range's gaps costs more than checking its accesses.
constexpr std::int64_t widestStride = 256;

/// Accesses of one kind that move together, such as a[i], a[i + 1] and their unrolled copies.
struct Stream {
  const SCEV *start;
  std::int64_t stride;
  bool writes;
  /// Whether they happen on each of their trips.
  bool isCertain;
  /// The bytes of the first trip, from `start`.
  std::int64_t low;
  std::int64_t high;
  /// At least the number of their trips, which are the loop's first.
  const SCEV *trips;
  std::vector<const Access *> accesses;
};

class RangeFinder {
public:
  RangeFinder(const Loop &loop, ScalarEvolution &evolution, const DominatorTree &dominators)
      : loop(loop), evolution(evolution), dominators(dominators),
        sizeType(Type::getInt64Ty(loop.getHeader()->getContext())) {}

  LoopRanges find(ArrayRef<const Access *> accesses) {
    const SCEV *count = evolution.getSymbolicMaxBackedgeTakenCount(&loop);
    if (isa<SCEVCouldNotCompute>(count) || evolution.getTypeSizeInBits(count->getType()) > 64)
      return {};
    if (!usuallyRunsToEnd())
      return {};
    const SCEV *repeats = evolution.getNoopOrZeroExtend(count, sizeType);
    trips = evolution.getAddExpr(repeats, evolution.getOne(sizeType));
    runsToEnd = loop.getExitingBlock() == loop.getLoopLatch() &&
                count == evolution.getBackedgeTakenCount(&loop);

    // A callee may read what the loop has yet to write, or throw before it does.
    bool readsElsewhere = any_of(loop.blocks(), [](const BasicBlock *block) {
      return any_of(*block, [](const Instruction &own) {
        return isa<CallBase>(own) && !isa<IntrinsicInst>(own);
      });
    });
    for (const Access *access : accesses)
      readsElsewhere |= !addStream(*access) && reads(access);
    while (mergeStreams())
      ;
    LoopRanges found{repeats, {}, {}};
    for (const Stream &stream : streams)
      readsElsewhere |= !isDense(stream) && any_of(stream.accesses, reads);
    for (const Stream &stream : streams) {
      if (!isDense(stream))
        continue;
      // Bytes that are marked as written ahead of time would hide a read of their old values.
      const bool isCertain = stream.isCertain && !(stream.writes && readsElsewhere);
      found.ranges.push_back(rangeOf(stream, isCertain));
      append_range(found.covered, stream.accesses);
    }
    return found.ranges.size() <= abi::maxRangesPerLoop ? found : LoopRanges{};
  }

private:
  /// A search may end long before its bound, and scanning all of that would cost more than it does.
  [[nodiscard]] bool usuallyRunsToEnd() const {
    SmallVector<Loop::Edge> exits;
    loop.getExitEdges(exits);
    return all_of(exits, [this](const Loop::Edge &exit) {
      return isa<UnreachableInst>(exit.second->getTerminator()) ||
             !isa<SCEVCouldNotCompute>(evolution.getExitCount(&loop, exit.first));
    });
  }

  static bool reads(const Access *access) { return access->kind != Access::Write; }

  /// With gaps, a range would never be wholly seen.
  static bool isDense(const Stream &stream) {
    return stream.high - stream.low >= std::abs(stream.stride);
  }

  /// For a block under `if (k < m)`, on how many trips that holds. Otherwise null.
  const SCEV *tripsUnderTest(const BasicBlock *block) const {
    const BasicBlock *before = block->getSinglePredecessor();
    const auto *branch =
        before != nullptr ? dyn_cast<BranchInst>(before->getTerminator()) : nullptr;
    const auto *test = branch != nullptr && branch->isConditional()
                           ? dyn_cast<ICmpInst>(branch->getCondition())
                           : nullptr;
    if (test == nullptr || !loop.contains(test) || !test->getOperand(0)->getType()->isIntegerTy(64))
      return nullptr;
    const auto holds =
        branch->getSuccessor(0) == block ? test->getPredicate() : test->getInversePredicate();
    const auto *counter = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(test->getOperand(0)));
    const SCEV *limit = evolution.getSCEV(test->getOperand(1));
    if (counter == nullptr || counter->getLoop() != &loop ||
        !counter->getStepRecurrence(evolution)->isOne() || !evolution.isLoopInvariant(limit, &loop))
      return nullptr;
    const SCEV *start = counter->getStart();
    if (holds == ICmpInst::ICMP_ULT && counter->hasNoUnsignedWrap())
      limit = evolution.getUMaxExpr(limit, start);
    else if (holds == ICmpInst::ICMP_SLT && counter->hasNoSignedWrap())
      limit = evolution.getSMaxExpr(limit, start);
    else
      return nullptr;
    return evolution.getUMinExpr(trips, evolution.getMinusSCEV(limit, start));
  }

  /// A fixed place or a global table is likely to stay the same, and so to be a harmless input.
  [[nodiscard]] bool isSetting(const SCEV *address, std::int64_t stride) const {
    const auto *base = dyn_cast<SCEVUnknown>(evolution.getPointerBase(address));
    return stride == 0 || (base != nullptr && isa<GlobalVariable>(base->getValue()));
  }

  bool addStream(const Access &access) {
    const std::optional<std::uint64_t> size = access.fixedSize();
    if (!size || *size > widestStride || access.mask != nullptr || access.kind == Access::Owner)
      return false;
    const SCEV *start = evolution.getSCEV(access.address);
    std::int64_t stride = 0;
    if (const auto *moving = dyn_cast<SCEVAddRecExpr>(start);
        moving != nullptr && moving->getLoop() == &loop) {
      const auto *step = dyn_cast<SCEVConstant>(moving->getStepRecurrence(evolution));
      if (step == nullptr || step->getAPInt().abs().ugt(widestStride))
        return false;
      stride = step->getAPInt().getSExtValue();
      start = moving->getStart();
    }
    if (!evolution.isLoopInvariant(start, &loop))
      return false;
    const BasicBlock *block = access.instruction->getParent();
    const SCEV *fewerTrips = tripsUnderTest(block);
    if (fewerTrips != nullptr)
      block = block->getSinglePredecessor();
    // A range that some inputs never touch would fail the guard for good.
    const bool isRegular = dominators.dominates(block, loop.getLoopLatch());
    if (!isRegular && (access.kind != Access::Read || !isSetting(start, stride)))
      return false;
    // An addition needs no more than a write does, but must not be marked as one ahead of time.
    const bool isCertain = runsToEnd && access.kind != Access::Add && isRegular;
    if (access.kind == Access::Add && stride == 0)
      return false;
    streams.push_back({start,
                       stride,
                       access.kind != Access::Read,
                       isCertain,
                       0,
                       static_cast<std::int64_t>(*size),
                       fewerTrips != nullptr ? fewerTrips : trips,
                       {&access}});
    return true;
  }

  [[nodiscard]] std::optional<std::int64_t> distance(const Stream &from, const Stream &to) const {
    const auto *gap = dyn_cast<SCEVConstant>(evolution.getMinusSCEV(to.start, from.start));
    if (gap == nullptr || from.stride != to.stride || !gap->getAPInt().isSignedIntN(32))
      return std::nullopt;
    return gap->getAPInt().getSExtValue();
  }

  /// Joins two streams whose bytes touch, if there are any.
  bool mergeStreams() {
    for (auto kept = streams.begin(); kept != streams.end(); ++kept)
      for (auto other = kept + 1; other != streams.end(); ++other) {
        if (kept->writes != other->writes || kept->isCertain != other->isCertain ||
            kept->trips != other->trips)
          continue;
        const std::optional<std::int64_t> gap = distance(*kept, *other);
        if (!gap || *gap + other->low > kept->high || *gap + other->high < kept->low)
          continue;
        kept->low = std::min(kept->low, *gap + other->low);
        kept->high = std::max(kept->high, *gap + other->high);
        append_range(kept->accesses, other->accesses);
        streams.erase(other);
        return true;
      }
    return false;
  }

  /// Whether the stream updates in place, as in a[i] = f(a[i]).
  [[nodiscard]] bool readsFirst(const Stream &read) const {
    return any_of(streams, [&](const Stream &write) {
      const std::optional<std::int64_t> gap = distance(read, write);
      return write.writes && gap && *gap + write.low == read.low &&
             *gap + write.high == read.high &&
             dominators.dominates(read.accesses[0]->instruction, write.accesses[0]->instruction);
    });
  }

  /// Whether all but the first trip read what the loop wrote, as in a[i] = f(a[i - 1]).
  [[nodiscard]] bool trailsAWrite(const Stream &read) const {
    return read.stride > 0 && any_of(streams, [&](const Stream &write) {
             const std::optional<std::int64_t> gap = distance(read, write);
             return gap && write.writes && write.isCertain && write.trips == trips &&
                    isDense(write) && *gap + write.low == read.high;
           });
  }

  [[nodiscard]] LoopRange rangeOf(const Stream &stream, bool isCertain) const {
    const auto constant = [this](std::int64_t value) {
      return evolution.getConstant(sizeType, value, true);
    };
    const SCEV *travel = evolution.getMulExpr(evolution.getMinusSCEV(stream.trips, constant(1)),
                                              constant(std::abs(stream.stride)));
    if (!stream.writes && trailsAWrite(stream))
      travel = constant(0);
    const SCEV *begin = evolution.getAddExpr(stream.start, constant(stream.low));
    if (stream.stride < 0)
      begin = evolution.getAddExpr(begin, evolution.getNegativeSCEV(travel));
    const SCEV *size = evolution.getAddExpr(travel, constant(stream.high - stream.low));
    if (stream.trips != trips)
      size = evolution.getMulExpr(size, evolution.getUMinExpr(stream.trips, constant(1)));
    unsigned flags = stream.writes ? abi::RangeWrites : 0;
    if (isCertain)
      flags |= abi::RangeIsCertain;
    if (!stream.writes && isSetting(stream.start, stream.stride))
      flags |= abi::RangeIsSetting;
    if (!stream.writes && readsFirst(stream))
      flags |= abi::RangeReadsFirst;
    return {begin, size, flags, stream.accesses[0]->instruction};
  }

  const Loop &loop;
  ScalarEvolution &evolution;
  const DominatorTree &dominators;
  Type *sizeType;
  const SCEV *trips = nullptr;
  bool runsToEnd = false;
  std::vector<Stream> streams;
};

} // namespace

LoopRanges findLoopRanges(const Loop &loop, ArrayRef<const Access *> accesses,
                          ScalarEvolution &evolution, const DominatorTree &dominators) {
  return RangeFinder(loop, evolution, dominators).find(accesses);
}

} // namespace parloom
