#include "toolchain/instrument/graph_writer.h"

#include "toolchain/analysis/sites.h"
#include "toolchain/analysis/variable_names.h"
#include "toolchain/ir/clones.h"
#include "toolchain/ir/symbols.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace parloom {
namespace {

using Kind = SiteGraph::Kind;

Kind kindOf(const Instruction &instruction) {
  if (isa<ReturnInst>(instruction) && !instruction.hasMetadata(exitMark))
    return Kind::Return;
  if (!isSite(instruction))
    return Kind::Arithmetic;
  if (isBranch(instruction))
    return Kind::Branch;
  if (isa<LoadInst>(instruction))
    return Kind::Load;
  return isa<CallBase>(instruction) && !isa<IntrinsicInst>(instruction) ? Kind::Call : Kind::Store;
}

unsigned sizeOf(const Instruction &instruction) {
  // Stands for the body of a library function, whose own blocks are not counted.
  constexpr unsigned callSize = 20;
  const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
  if (isa<PHINode, GetElementPtrInst, CastInst>(instruction) ||
      (intrinsic != nullptr && intrinsic->isAssumeLikeIntrinsic()))
    return 0;
  return kindOf(instruction) == Kind::Call ? callSize : 1;
}

class GraphWriter {
public:
  GraphWriter(Function &function, const Step *step, const RegionNames &names)
      : function(function), step(step), names(names), flow(function),
        ordinals(numberSites(function)) {}

  DescribedFunction describe(ArrayRef<Access> accesses) && {
    unsigned count = 0;
    for (const Argument &argument : function.args())
      result.indices[&argument] = count++;
    result.graph.instructions.resize(count);
    for (SiteGraph::Instruction &argument : result.graph.instructions)
      argument.kind = Kind::Argument;
    for (const Instruction &instruction : instructions(function))
      result.indices[&instruction] = count++;
    for (BasicBlock &block : function)
      addBlock(block);
    for (const Access &access : accesses) {
      SiteGraph::Instruction &site = result.graph.instructions[result.indices[access.instruction]];
      if (access.kind == Access::Add)
        site.kind = Kind::Counter;
      if (site.kind != Kind::Call)
        site.name = nameOf(access);
    }
    return std::move(result);
  }

private:
  void addBlock(BasicBlock &block) {
    result.indices[&block] = result.graph.blocks.size();
    SiteGraph::Block described;
    for (const Way &way : flow.controlsOf(&block))
      described.controls.emplace_back(result.indices[way.branch], way.successor);
    for (Instruction &instruction : block) {
      described.size += sizeOf(instruction);
      result.graph.instructions.push_back(describe(instruction));
    }
    result.graph.blocks.push_back(std::move(described));
  }

  SiteGraph::Instruction describe(Instruction &instruction) {
    SiteGraph::Instruction described;
    described.kind = kindOf(instruction);
    described.block = result.graph.blocks.size();
    if (ordinals.contains(&instruction)) {
      described.ordinal = static_cast<int>(ordinals.lookup(&instruction));
      locate(described, instruction);
    }
    for (Value *operand : instruction.operand_values())
      if (!isa<BasicBlock>(operand))
        described.operands.push_back(isa<Instruction, Argument>(operand)
                                         ? static_cast<int>(result.indices[operand])
                                         : SiteGraph::none);
    if (const auto *phi = dyn_cast<PHINode>(&instruction))
      for (const Instruction *branch : flow.selectorsOf(*phi))
        described.operands.push_back(static_cast<int>(result.indices[branch]));
    if (described.kind == Kind::Branch) {
      described.ways = instruction.getNumSuccessors();
      described.mayLeave = any_of(successors(&instruction), [this](const BasicBlock *block) {
        return !flow.mayRecover(block);
      });
    }
    if (const auto *call = dyn_cast<CallBase>(&instruction))
      if (const Function *callee = call->getCalledFunction();
          described.kind == Kind::Call && callee)
        described.name = readableName(*callee);
    return described;
  }

  /// A slot's load or store has no place of its own, so it takes that of a neighbour in the flow.
  static const DILocation *locationOf(const Instruction &instruction, unsigned depth = 0) {
    const DILocation *own = instruction.getDebugLoc();
    const bool isKnown = own != nullptr && own->getLine() != 0;
    if (depth < 3 && (!isKnown || (isa<StoreInst>(instruction) && storesToSlot(instruction)))) {
      const auto *neighbour = dyn_cast_or_null<Instruction>(
          !instruction.use_empty()            ? *instruction.user_begin()
          : instruction.getNumOperands() != 0 ? instruction.getOperand(0)
                                              : nullptr);
      if (const DILocation *near = neighbour ? locationOf(*neighbour, depth + 1) : nullptr)
        return near;
    }
    return isKnown ? own : nullptr;
  }

  static bool storesToSlot(const Instruction &store) {
    return store.getOperand(1)->stripInBoundsConstantOffsets() ==
               store.getFunction()->arg_begin() &&
           store.getFunction()->getSubprogram() == nullptr;
  }

  void locate(SiteGraph::Instruction &described, const Instruction &instruction) {
    const DILocation *location = locationOf(instruction);
    if (location == nullptr)
      return;
    location = &names.usersPlaceOf(*location);
    std::vector<std::string> &files = result.graph.files;
    const std::string file = names.fileOf(*location);
    described.file = find(files, file) - files.begin();
    if (described.file == files.size())
      files.push_back(file);
    described.line = location->getLine();
  }

  [[nodiscard]] std::string nameOf(const Access &access) const {
    Value *address = access.address;
    if (step != nullptr) {
      if (Value *variable = step->slotValues.lookup(access.instruction))
        return nameOfValue(*variable);
      // Only the host's values have names.
      const auto operands = access.instruction->operand_values();
      address = step->originals.lookup(access.instruction)
                    ->getOperand(std::distance(operands.begin(), find(operands, address)));
    }
    return nameOfPlace(*address, function.getDataLayout());
  }

  Function &function;
  const Step *step;
  const RegionNames &names;
  const NormalFlow flow;
  const SiteOrdinals ordinals;
  DescribedFunction result;
};

} // namespace

DescribedFunction describeFunction(Function &function, const Step *step, ArrayRef<Access> accesses,
                                   const RegionNames &names) {
  return GraphWriter(function, step, names).describe(accesses);
}

} // namespace parloom
