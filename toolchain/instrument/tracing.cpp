#include "toolchain/instrument/tracing.h"

#include "runtime/profile/trace_abi.h"
#include "toolchain/instrument/graph_writer.h"
#include "toolchain/instrument/shadow_checks.h"
#include "toolchain/instrument/tracked_code.h"
#include "toolchain/ir/runtime_calls.h"
#include "toolchain/transform/planned_regions.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace parloom {
namespace {

class FunctionTracer {
public:
  FunctionTracer(Function &function, const DescribedFunction &described, std::uint64_t graphId)
      : function(function), module(*function.getParent()), builder(function.getContext()),
        indices(described.indices), graphId(graphId) {}

  void instrument(const Accesses &accesses) {
    const auto blocks = to_vector(make_pointer_range(function));
    const auto originals = to_vector(make_pointer_range(instructions(function)));
    builder.SetInsertPoint(function.front().getFirstNonPHIOrDbgOrAlloca());
    depth = builder.CreateLoad(builder.getInt64Ty(), global("__parloom_depth"));
    DenseMap<const Instruction *, const BasicBlock *> blockOf;
    for (Instruction *instruction : originals) {
      blockOf[instruction] = instruction->getParent();
      keepPath(*instruction, is_contained(accesses.unknown, instruction));
    }
    stopAtUnknown(accesses.unknown);
    DenseMap<const BasicBlock *, Value *> isTraced;
    for (BasicBlock *block : blocks)
      isTraced[block] = countRuns(*block);
    for (const Access &access : accesses.tracked) {
      // A helper will not read an owner, so it is no dependence.
      if (access.kind == Access::Owner)
        continue;
      for (const Access &part : access.mask != nullptr ? splitLanes(access) : std::vector{access})
        traceAccess(part, siteOf(access.instruction), isTraced[blockOf[access.instruction]]);
    }
  }

private:
  Constant *global(StringRef name) { return module.getOrInsertGlobal(name, builder.getInt64Ty()); }

  Constant *siteOf(const Value *value) {
    return builder.getInt64(graphId << trace::graphShift | indices.lookup(value) |
                            (isa<BasicBlock>(value) ? trace::siteIsBlock : 0));
  }

  void keepPath(Instruction &instruction, bool stops) {
    builder.SetInsertPoint(&instruction);
    if (isa<ReturnInst>(instruction) && !instruction.getParent()->getTerminatingMustTailCall())
      builder.CreateStore(depth, global("__parloom_depth"));
    if (!stops && (!isa<CallBase>(instruction) || isa<IntrinsicInst>(instruction)))
      return;
    Value *level =
        builder.CreateBinaryIntrinsic(Intrinsic::umin, depth, builder.getInt64(trace::pathDepth));
    builder.CreateStore(siteOf(&instruction),
                        builder.CreateGEP(builder.getInt64Ty(), global("__parloom_path"), level));
    builder.CreateStore(builder.CreateAdd(depth, builder.getInt64(1)), global("__parloom_depth"));
  }

  /// Returns whether this run of the block is traced in full.
  Value *countRuns(BasicBlock &block) {
    Constant *fields = ConstantStruct::getAnon({siteOf(&block), builder.getInt64(0)});
    Value *state = new GlobalVariable(module, fields->getType(), false, GlobalValue::PrivateLinkage,
                                      fields, "parloom.block");
    const auto field = [&](std::size_t offset) {
      return builder.CreateConstGEP1_64(builder.getInt8Ty(), state, offset);
    };
    if (auto *branch = dyn_cast<BranchInst>(block.getTerminator());
        branch != nullptr && branch->isConditional()) {
      builder.SetInsertPoint(branch);
      Value *way =
          builder.CreateZExt(builder.CreateNot(branch->getCondition()), builder.getInt64Ty());
      builder.CreateStore(builder.getInt8(1),
                          builder.CreatePtrAdd(field(offsetof(trace::Block, took)), way));
    }
    Instruction *first =
        block.isEntryBlock() ? depth->getNextNode() : &*block.getFirstInsertionPt();
    builder.SetInsertPoint(first);
    Value *countdown = field(offsetof(trace::Block, countdown));
    Value *left =
        builder.CreateSub(builder.CreateLoad(builder.getInt32Ty(), countdown), builder.getInt32(1));
    builder.CreateStore(left, countdown);
    Value *isTraced = builder.CreateICmpSLE(left, builder.getInt32(0));
    builder.SetInsertPoint(insertColdPath(isTraced, first));
    callColdRuntime(builder, "__parloom_trace_block", {state, depth});
    return isTraced;
  }

  void traceAccess(Access access, Value *site, Value *isTraced) {
    if (access.kind == Access::Add)
      access.kind = isa<LoadInst>(access.instruction) ? Access::Read : Access::Write;
    builder.SetInsertPoint(access.instruction);
    if (const std::uint64_t bytes = access.fixedSize().value_or(0);
        bytes != 0 && bytes <= widestInlineCheck)
      builder.SetInsertPoint(insertColdPath(
          builder.CreateOr(isTraced, isFirstAccess(builder, access)), access.instruction));
    callColdRuntime(builder, "__parloom_trace_access",
                    {access.address, builder.CreateZExtOrTrunc(access.size, builder.getInt64Ty()),
                     builder.getInt64(access.kind == Access::Write ? 1 : 0), site, depth});
  }

  Function &function;
  Module &module;
  IRBuilder<> builder;
  const DenseMap<const Value *, unsigned> &indices;
  std::uint64_t graphId;
  Instruction *depth = nullptr;
};

} // namespace

void addTracers(Module &module, const RegionNames &names, const ModuleRegions &regions,
                const Plan &candidates, const std::filesystem::path &graphs,
                FunctionAnalysisManager &analyses) {
  TrackedCode code(module, analyses);
  for (Function *function : make_first_range(regions))
    if (!function->isDeclarationForLinker() && candidates.clones.contains(names.keyOf(*function)))
      code.cloneOf(*function);

  PlannedRegions planned = buildSteps(regions, candidates);
  for (const auto &[region, reason] : planned.refusals)
    writeRefusal(region, reason, graphs);
  DenseMap<const Function *, std::pair<const Step *, std::string>> steps;
  for (Host &host : planned.hosts)
    for (auto [name, region] : zip(host.names, host.regions)) {
      Function &step = *region.step.function;
      steps[&step] = {&region.step, name};
      code.addRoot(step);
      region.descriptor = describeRegion(name, candidates.regions.at(name), step, step,
                                         region.shape.segments.size());
    }

  code.complete([&](Function &traced, Function *original) {
    const Accesses accesses = findAccesses(traced, analyses.getResult<AAManager>(traced),
                                           analyses.getResult<TargetLibraryAnalysis>(traced));
    const auto [step, region] = steps.lookup(&traced);
    DescribedFunction described = describeFunction(traced, step, accesses.tracked, names);
    described.graph.key = original != nullptr ? names.keyOf(*original) : region;
    FunctionTracer(traced, described, writeSiteGraph(described.graph, graphs)).instrument(accesses);
  });
  code.finish();
  for (const Host &host : planned.hosts)
    addSamplingHooks(host.regions);
}

} // namespace parloom
