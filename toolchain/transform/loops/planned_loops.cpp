#include "toolchain/transform/loops/planned_loops.h"

#include "toolchain/transform/loops/kernel.h"
#include "toolchain/transform/loops/outlining.h"
#include "toolchain/transform/polly_nest.h"

using namespace llvm;

namespace parloom {
namespace {

/// Erases the globals that were added during its life, once nothing uses them.
class Tidier {
public:
  Tidier(Module &module, FunctionAnalysisManager &analyses) : module(module), analyses(analyses) {
    for (const GlobalValue &global : module.global_values())
      old.insert(&global);
  }
  Tidier(const Tidier &) = delete;
  Tidier &operator=(const Tidier &) = delete;

  ~Tidier() {
    for (bool erased = true; std::exchange(erased, false);)
      for (GlobalValue *global : to_vector(make_pointer_range(module.global_values()))) {
        if (old.contains(global) || global->hasAppendingLinkage())
          continue;
        global->removeDeadConstantUsers();
        if (!global->use_empty())
          continue;
        if (auto *function = dyn_cast<Function>(global))
          analyses.clear(*function, function->getName());
        global->eraseFromParent();
        erased = true;
      }
  }

private:
  Module &module;
  FunctionAnalysisManager &analyses;
  DenseSet<const GlobalValue *> old;
};

struct Context {
  const Wording &wording;
  const Summaries &summaries;
  FunctionAnalysisManager &analyses;
};

/// Gives one loop its other ways to run.
class LoopWays {
public:
  /// Throws Unsafe if it can have none.
  LoopWays(BasicBlock &header, const Context &context)
      : header(header), context(context), dispatch(countedLoop()) {}

  /// Throws Unsafe, and then leaves the function in no state to be run.
  LoopProof addThreads() {
    LoopCopy copy = newWay(abi::Way::Threads);
    const ProvedLoop proved = proveLoop(copy, context.summaries, context.wording);
    LoopProof proof;
    proof.conditions = proved.memory.tables.descriptions;
    proof.safety = proof.conditions.empty() ? Safety::Safe : Safety::Conditional;
    proof.treatments = proved.carried.treatments;
    append_range(proof.treatments, proved.memory.treatments);
    threadFields = buildKernel(copy, proved, dispatch);
    assumptions = proved.assumptions;
    return proof;
  }

  bool addPolly(PollyMode mode, decltype(compileWithPolly) &compile = compileWithPolly) {
    const abi::Way way = mode == PollyMode::Serial ? abi::Way::Polly : abi::Way::ParallelPolly;
    if (loop().getExitingBlock() == nullptr)
      return false;
    const Tidier tidier(*header.getModule(), context.analyses);
    LoopCopy copy = newWay(way);
    const CallInst *call = outlineLoop(copy, "polly");
    if (call != nullptr && compile(*call->getCalledFunction(), mode, context.analyses))
      return true;
    dispatch.remove(way);
    return false;
  }

  void finish(const std::string &name, const PlannedLoop &planned, SummaryMarks &marks) {
    if (!threadFields.empty())
      append_range(threadFields,
                   marks.listCallees(*header.getModule(), assumptions, &context.summaries));
    dispatch.describe(name, planned, threadFields);
  }

private:
  Loop &countedLoop() {
    Loop *tidy = tidyLoop(header, context.analyses);
    if (tidy == nullptr)
      throw Unsafe{"unsupported", "it cannot be copied"};
    requireCountedForm(*tidy);
    return *tidy;
  }

  Loop &loop() {
    context.analyses.invalidate(*header.getParent(), PreservedAnalyses::none());
    return *context.analyses.getResult<LoopAnalysis>(*header.getParent()).getLoopFor(&header);
  }

  LoopCopy newWay(abi::Way way) {
    LoopCopy copy = copyLoop(loop(), context.analyses);
    dispatch.add(way, copy.guard);
    copy.changed();
    return copy;
  }

  BasicBlock &header;
  const Context &context;
  Dispatch dispatch;
  SmallVector<Constant *> threadFields;
  Assumptions assumptions;
};

/// Tries something on a copy of the loop's function, of which nothing is left afterwards.
template <typename Action>
auto tryOnCopy(BasicBlock &header, const Context &context, Action action) {
  const Tidier tidier(*header.getModule(), context.analyses);
  ScratchFunction scratch(*header.getParent(), context.analyses);
  LoopWays ways(*cast<BasicBlock>(scratch.copies[&header]), context);
  return action(ways);
}

LoopProof proofOf(BasicBlock &header, const Context &context) {
  try {
    return tryOnCopy(header, context, [](LoopWays &ways) { return ways.addThreads(); });
  } catch (const Unsafe &unsafe) {
    LoopProof proof;
    proof.reasonId = unsafe.id;
    proof.reason = unsafe.reason;
    proof.question = unsafe.question;
    return proof;
  }
}

bool suitsPolly(BasicBlock &header, const Context &context, PollyMode mode) {
  try {
    return tryOnCopy(header, context,
                     [&](LoopWays &ways) { return ways.addPolly(mode, canCompileWithPolly); });
  } catch (const Unsafe &) {
    return false;
  }
}

/// A caller knows its callee's symbol, but not its file.
Summaries bySymbol(const Plan &plan) {
  Summaries summaries;
  for (const auto &[key, effects] : plan.summaries)
    summaries.emplace(key.substr(key.rfind(':') + 1), effects);
  return summaries;
}

/// Outer loops come first, so that their copies hold the inner ones as they were.
SmallVector<const Region *> plannedAmong(const ModuleRegions &regions, const Plan &plan) {
  SmallVector<const Region *> loops;
  for (const auto &[function, own] : regions)
    for (const Region &region : own)
      // A table of labels would lead from a copy back into the original.
      if (region.header != nullptr && plan.loops.contains(region.name) &&
          !function->isDeclarationForLinker() &&
          none_of(*function, [](const BasicBlock &block) { return block.hasAddressTaken(); }))
        loops.push_back(&region);
  return loops;
}

} // namespace

void LoopTransforms::transform(Module &module, const RegionNames &names,
                               const ModuleRegions &regions, const Plan &plan,
                               FunctionAnalysisManager &analyses) {
  const Wording wording(names);
  const Summaries summaries = bySymbol(plan);
  const Context context{wording, summaries, analyses};
  marks.summarizeListed(module, summaries, wording, analyses);
  for (const Region *region : plannedAmong(regions, plan)) {
    const PlannedLoop &planned = plan.loops.at(region->name);
    BasicBlock &header = *region->header;
    const bool isThreaded = planned.backends.contains(Backend::Threads) &&
                            proofOf(header, context).safety != Safety::Unsafe;
    SmallVector<PollyMode> modes;
    for (const auto &[backend, mode] : {std::pair(Backend::Polly, PollyMode::Serial),
                                        std::pair(Backend::ParallelPolly, PollyMode::Parallel)})
      if (planned.backends.contains(backend) && suitsPolly(header, context, mode))
        modes.push_back(mode);
    if (!isThreaded && modes.empty())
      continue;
    try {
      LoopWays ways(header, context);
      if (isThreaded)
        ways.addThreads();
      for (const PollyMode mode : modes)
        ways.addPolly(mode);
      ways.finish(region->name, planned, marks);
    } catch (const Unsafe &unsafe) {
      throw std::logic_error(region->name + " was proved, and then not: " + unsafe.reason);
    }
  }
}

void LoopTransforms::finish(Module &module) {
  addSkipping(module);
  marks.attach();
}

void writeProofs(const RegionNames &names, const ModuleRegions &regions, const Plan &candidates,
                 const std::filesystem::path &folder, FunctionAnalysisManager &analyses) {
  const Wording wording(names);
  const Summaries summaries = bySymbol(candidates);
  const Context context{wording, summaries, analyses};
  for (const Region *region : plannedAmong(regions, candidates)) {
    const std::set<Backend> &wanted = candidates.loops.at(region->name).backends;
    LoopProof proof = proofOf(*region->header, context);
    proof.region = region->name;
    proof.suitsPolly =
        wanted.contains(Backend::Polly) && suitsPolly(*region->header, context, PollyMode::Serial);
    proof.suitsParallelPolly = wanted.contains(Backend::ParallelPolly) &&
                               suitsPolly(*region->header, context, PollyMode::Parallel);
    writeLoopProof(proof, folder);
  }
}

} // namespace parloom
