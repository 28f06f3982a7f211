// To see a[i * n + j] as a[i][j], Polly must know that the stride, the bound of j and the offset of
// the next row are all one n; and to tell arrays apart, that a + 1 and a - 1 are one array. LLVM
// has hoisted these out of the nest, so they arrive as unrelated arguments.
//
// The arguments' arithmetic forms a graph in the host. It is copied as far back as it reveals a
// shared value, and no further: a stride of rows * 2 + 1 is best left opaque.
#include "toolchain/transform/polly/context.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace parloom {
namespace {

constexpr std::size_t largestGraph = 200;

bool isArithmetic(const Value *value) {
  const auto *instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || !value->getType()->isIntOrPtrTy())
    return false;
  switch (instruction->getOpcode()) {
  case Instruction::SExt:
  case Instruction::ZExt:
  case Instruction::Trunc:
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::GetElementPtr:
    return true;
  case Instruction::Shl:
    return isa<Constant>(instruction->getOperand(1));
  case Instruction::ICmp:
    return instruction->getOperand(0)->getType()->isIntegerTy();
  case Instruction::And:
  case Instruction::Or:
    return value->getType()->isIntegerTy(1);
  default:
    return isa<MinMaxIntrinsic>(instruction);
  }
}

class Derivation {
public:
  explicit Derivation(CallInst &call) {
    for (Value *argument : call.args())
      count(argument);
    for (Value *argument : call.args())
      collect(argument);
  }

  /// What stays opaque.
  SmallSetVector<Value *, 8> origins;
  /// What is computed from that, operands first.
  SmallSetVector<Instruction *, 8> steps;

private:
  void count(Value *value) {
    if (isa<Constant>(value) || ++uses[value] > 1 || !isArithmetic(value) ||
        uses.size() > largestGraph)
      return;
    revealing[value] = std::nullopt;
    for (Value *operand : cast<Instruction>(value)->operands())
      count(operand);
  }

  bool isRevealing(Value *value) {
    const auto known = revealing.find(value);
    if (known == revealing.end())
      return false;
    // Polly understands a branch only if it sees the comparison.
    if (!known->second)
      known->second =
          value->getType()->isIntegerTy(1) ||
          any_of(cast<Instruction>(value)->operands(), [this](Value *operand) {
            return uses.lookup(operand) > 1 || isa<GlobalVariable>(operand) || isRevealing(operand);
          });
    return *known->second;
  }

  void collect(Value *value) {
    if (isa<Constant>(value))
      return;
    if (!isRevealing(value)) {
      origins.insert(value);
    } else if (auto *step = cast<Instruction>(value); !steps.contains(step)) {
      for (Value *operand : step->operands())
        collect(operand);
      steps.insert(step);
    }
  }

  DenseMap<Value *, unsigned> uses;
  DenseMap<Value *, std::optional<bool>> revealing;
};

/// Only signed comparisons of origins and constants. Polly models any other under assumptions of
/// its own, which it would then simplify away with the fact itself.
void assumeGuards(CallInst &call, const Derivation &derivation, ValueToValueMapTy &copies,
                  IRBuilder<> &builder) {
  const auto isKnown = [&](Value *value) {
    return isa<ConstantInt>(value) ||
           (value->getType()->isIntegerTy() && derivation.origins.contains(value));
  };
  const DominatorTree dominators(*call.getFunction());
  for (const DomTreeNode *node = dominators[call.getParent()]; node != nullptr;
       node = node->getIDom()) {
    const auto *branch = dyn_cast<BranchInst>(node->getBlock()->getTerminator());
    if (branch == nullptr || !branch->isConditional())
      continue;
    auto *test = dyn_cast<ICmpInst>(branch->getCondition());
    if (test == nullptr || test->isUnsigned() || !all_of(test->operands(), isKnown))
      continue;
    for (const unsigned side : {0, 1})
      if (dominators.dominates({node->getBlock(), branch->getSuccessor(side)}, call.getParent()))
        builder.CreateAssumption(builder.CreateICmp(
            side == 0 ? test->getPredicate() : test->getInversePredicate(),
            MapValue(test->getOperand(0), copies), MapValue(test->getOperand(1), copies)));
  }
}

} // namespace

NestInContext copyInContext(CallInst &call) {
  Function &nest = *call.getCalledFunction();
  const Derivation derivation(call);
  const auto types = to_vector(map_range(derivation.origins, std::mem_fn(&Value::getType)));
  Function *copy =
      Function::Create(FunctionType::get(nest.getReturnType(), types, false),
                       GlobalValue::InternalLinkage, nest.getName() + ".polly", nest.getParent());

  IRBuilder<> builder(BasicBlock::Create(nest.getContext(), "context", copy));
  ValueToValueMapTy copies;
  for (auto [origin, parameter] : zip(derivation.origins, copy->args()))
    copies[origin] = &parameter;
  for (Instruction *step : derivation.steps) {
    Instruction *copied = builder.Insert(step->clone());
    copied->dropUnknownNonDebugMetadata();
    copied->setDebugLoc({});
    RemapInstruction(copied, copies);
    copies[step] = copied;
  }
  assumeGuards(call, derivation, copies, builder);

  ValueToValueMapTy body;
  for (auto [parameter, argument] : zip(nest.args(), call.args()))
    body[&parameter] = MapValue(argument, copies);
  SmallVector<ReturnInst *> returns;
  CloneFunctionInto(copy, &nest, body, CloneFunctionChangeType::LocalChangesOnly, returns);
  auto *start = cast<BasicBlock>(body[&nest.getEntryBlock()]);
  builder.CreateBr(start);
  for (Instruction &instruction : make_early_inc_range(*start))
    if (isa<AllocaInst>(instruction) && isa<Constant>(instruction.getOperand(0)))
      instruction.moveBefore(&copy->getEntryBlock().front());
  return {copy, to_vector_of<Value *>(derivation.origins)};
}

} // namespace parloom
