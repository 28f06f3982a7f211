#include "toolchain/analysis/summarizer.h"

#include "toolchain/analysis/fingerprint.h"
#include "toolchain/analysis/memory_names.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace parloom {
namespace {

bool isSystemFile(const std::string &file) { return file.starts_with("/usr/"); }

/// In the order in which regions and sites are numbered.
std::vector<const Instruction *> codeOf(const Function &function) {
  std::vector<const Instruction *> code;
  for (const BasicBlock *block : ReversePostOrderTraversal<const Function *>(&function))
    append_range(code, make_pointer_range(block->instructionsWithoutDebug()));
  return code;
}

/// Its own, those of the calls that it was inlined from, and both ends of a loop that it closes.
SmallVector<const DILocation *> locationsOf(const Instruction &instruction) {
  SmallVector<const DILocation *> locations;
  for (const DILocation *at = instruction.getDebugLoc(); at != nullptr; at = at->getInlinedAt())
    locations.push_back(at);
  if (const MDNode *loop = instruction.getMetadata(LLVMContext::MD_loop))
    for (const MDOperand &operand : loop->operands())
      if (const auto *end = dyn_cast_or_null<DILocation>(operand.get()))
        locations.push_back(end);
  return locations;
}

std::uint64_t boundsOf(const Loop &loop) {
  SmallVector<BasicBlock *> exiting;
  loop.getExitingBlocks(exiting);
  std::uint64_t sum = 0;
  for (const BasicBlock *block : exiting)
    if (const auto *branch = dyn_cast<BranchInst>(block->getTerminator()))
      if (const auto *test = dyn_cast<ICmpInst>(branch->getCondition()))
        if (const auto *bound = dyn_cast<ConstantInt>(test->getOperand(1)))
          sum += bound->getLimitedValue();
  return sum;
}

std::string valueOf(const Value &argument, const std::string &unit) {
  if (const auto *parameter = dyn_cast<Argument>(&argument))
    return "%" + std::to_string(parameter->getArgNo());
  if (const auto *global = dyn_cast<GlobalValue>(&argument); global && !global->hasPrivateLinkage())
    return "&" + keyOfGlobal(*global, unit);
  std::string text;
  raw_string_ostream out(text);
  if (isa<ConstantInt, ConstantFP, ConstantPointerNull>(argument))
    argument.printAsOperand(out, false);
  return text;
}

CallSummary summarizeCall(const Region &region, const std::string &unit) {
  const CallBase &call = *region.call;
  CallSummary summary;
  summary.region = region.name;
  summary.mayWrite = call.mayWriteToMemory() && !call.doesNotReturn();
  summary.mayRead = call.mayReadFromMemory() && !call.doesNotReturn();
  MemoryNames memory(call.getDataLayout(), unit);
  summary.arguments.reserve(call.arg_size());
  for (const Value *argument : call.args())
    summary.arguments.push_back({valueOf(*argument, unit), argument->getType()->isPointerTy()
                                                               ? memory.of(*argument)
                                                               : Locations()});
  return summary;
}

void addAccesses(ProcedureSummary &procedure, const Instruction &instruction, MemoryNames &memory) {
  const auto add = [&](Locations &locations, const Value *pointer) {
    for (const std::string &name : memory.of(*pointer))
      if (!name.starts_with('$'))
        locations.insert(name);
  };
  if (const auto *copy = dyn_cast<MemTransferInst>(&instruction))
    add(procedure.use, copy->getRawSource());
  if (const auto *fill = dyn_cast<MemIntrinsic>(&instruction))
    add(procedure.mod, fill->getRawDest());
  if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction))
    add(procedure.use, instruction.getOperand(0));
  if (isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction))
    add(procedure.mod, instruction.getOperand(isa<StoreInst>(instruction) ? 1 : 0));
}

} // namespace

Summarizer::Summarizer(const Module &module, const RegionNames &names) : names(names) {
  for (const Function &function : module) {
    const DISubprogram *source = function.getSubprogram();
    if (!function.isDeclaration() && source != nullptr && !source->isArtificial())
      if (CodeSummary code = summarize(codeOf(function)); !code.lines.empty())
        unit.sources[names.keyOf(function)] = std::move(code);
  }
  for (const GlobalVariable &variable : module.globals()) {
    if (variable.isDeclarationForLinker() || variable.hasAppendingLinkage() ||
        (variable.hasLocalLinkage() && variable.isConstant()))
      continue;
    const std::string key = keyOfGlobal(variable, names.unit());
    unit.initializers[key] = fingerprintOfInitializer(variable);
    if (isa<ConstantInt, ConstantFP>(variable.getInitializer()))
      unit.numbers.insert(key);
  }
}

CodeSummary Summarizer::summarize(Code code) const {
  const Fingerprint fingerprint = fingerprintOf(code);
  CodeSummary summary;
  summary.fingerprint = fingerprint.hash;
  for (const GlobalVariable *variable : fingerprint.variables)
    summary.globals.insert(keyOfGlobal(*variable, names.unit()));
  DenseSet<std::tuple<const DIFile *, unsigned, unsigned>> seen;
  for (const Instruction *instruction : code)
    for (const DILocation *at : locationsOf(*instruction))
      if (at->getLine() != 0 && seen.insert({at->getFile(), at->getLine(), at->getColumn()}).second)
        if (const std::string file = names.fileOf(*at); !isSystemFile(file))
          summary.lines[file].push_back(at->getLine());
  return summary;
}

void Summarizer::addProcedure(Function &function, const std::vector<Region> &regions) {
  ProcedureSummary &procedure = unit.procedures[names.keyOf(function)];
  const std::vector<const Instruction *> code = codeOf(function);
  procedure.code = summarize(code);
  procedure.parameters = function.arg_size();
  MemoryNames memory(function.getDataLayout(), names.unit());
  for (const Instruction *instruction : code)
    addAccesses(procedure, *instruction, memory);

  const LoopInfo loops{DominatorTree(function)};
  Code rest = code;
  for (const Region &region : regions) {
    RegionSummary &summary = unit.regions[region.name];
    const Code approach = rest.take_until([&](const Instruction *instruction) {
      return instruction == region.call || instruction->getParent() == region.header;
    });
    summary.approach = fingerprintOf(approach).hash;
    rest = rest.drop_front(approach.size());
    if (region.call != nullptr) {
      summary.code = summarize(rest.take_front());
      procedure.calls.push_back(summarizeCall(region, names.unit()));
      continue;
    }
    const Loop &loop = *loops.getLoopFor(region.header);
    summary.code = summarize(to_vector(make_filter_range(
        rest, [&](const Instruction *instruction) { return loop.contains(instruction); })));
    procedure.loopBounds.insert(boundsOf(loop));
  }
}

void Summarizer::write(const ModuleRegions &regions, const std::filesystem::path &folder) {
  for (const auto &[function, own] : regions)
    if (!function->isDeclarationForLinker())
      addProcedure(*function, own);
  writeUnitSummary(unit, folder);
}

} // namespace parloom
