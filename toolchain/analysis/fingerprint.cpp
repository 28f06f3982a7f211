#include "toolchain/analysis/fingerprint.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/xxhash.h>

using namespace llvm;

namespace parloom {
namespace {

/// How many instructions deep the computation of a part's input counts.
constexpr unsigned inputDepth = 8;

/// Its arguments hold its line.
bool isFailedAssertion(const User &user) {
  const auto *call = dyn_cast<CallBase>(&user);
  return call != nullptr && call->getCalledOperand()->getName() == "__assert_fail";
}

class CodePrinter {
public:
  explicit CodePrinter(const DataLayout &layout) : layout(layout) {}

  Fingerprint ofPart(ArrayRef<const Instruction *> part) && {
    for (const Instruction *instruction : part) {
      number(*instruction->getParent());
      number(*instruction);
    }
    partSize = numbers.size();
    for (const Instruction *instruction : part) {
      if (!all_of(instruction->users(), [this](const User *user) { return isInPart(*user); }))
        out << "out ";
      print(*instruction, inputDepth);
    }
    return {xxh3_64bits(text), std::move(variables)};
  }

  std::uint64_t ofConstant(const Constant &constant) && {
    printOperand(constant, 0);
    return xxh3_64bits(text);
  }

private:
  void number(const Value &value) { numbers.try_emplace(&value, numbers.size()); }

  [[nodiscard]] bool isInPart(const Value &value) const {
    const auto known = numbers.find(&value);
    return known != numbers.end() && known->second < partSize;
  }

  /// The names of structures are numbered anew in each file.
  void print(Type &type) {
    out << type.getTypeID() << '/' << (type.isSized() ? layout.getTypeSizeInBits(&type) : 0) << ' ';
  }

  void print(const User &user, unsigned depth) {
    out << Operator::getOpcode(&user) << '.' << user.getRawSubclassOptionalData() << ' ';
    print(*user.getType());
    if (const auto *instruction = dyn_cast<Instruction>(&user))
      out << instruction->isVolatile() << instruction->isAtomic();
    if (const auto *comparison = dyn_cast<CmpInst>(&user))
      out << comparison->getPredicate();
    else if (const auto *slot = dyn_cast<AllocaInst>(&user))
      print(*slot->getAllocatedType());
    else if (const auto *update = dyn_cast<AtomicRMWInst>(&user))
      out << update->getOperation();
    else if (const auto *part = dyn_cast<ExtractValueInst>(&user))
      interleaveComma(part->indices(), out);
    else if (const auto *insertion = dyn_cast<InsertValueInst>(&user))
      interleaveComma(insertion->indices(), out);
    else if (const auto *shuffle = dyn_cast<ShuffleVectorInst>(&user))
      interleaveComma(shuffle->getShuffleMask(), out);
    else if (const auto *address = dyn_cast<GEPOperator>(&user))
      printSteps(*address);

    if (const auto *phi = dyn_cast<PHINode>(&user))
      printIncoming(*phi, depth);
    else if (!isFailedAssertion(user))
      for (const Value *operand : user.operand_values())
        printOperand(*operand, depth);
    out << '\n';
  }

  /// The number and the order of the ways into a part depend on the code before it.
  void printIncoming(const PHINode &phi, unsigned depth) {
    SmallSetVector<const Value *, 2> fromOutside;
    for (const auto [block, value] : zip(phi.blocks(), phi.operand_values())) {
      if (isInPart(*block)) {
        printOperand(*block, depth);
        printOperand(*value, depth);
      } else {
        fromOutside.insert(value);
      }
    }
    for (const Value *value : fromOutside)
      printOperand(*value, depth);
  }

  void printSteps(const GEPOperator &address) {
    MapVector<Value *, APInt> indices;
    APInt offset(layout.getIndexTypeSizeInBits(address.getType()), 0);
    address.collectOffset(layout, offset.getBitWidth(), indices, offset);
    out << offset;
    for (const APInt &step : make_second_range(indices))
      out << '*' << step;
  }

  void printOperand(const Value &value, unsigned depth) {
    out << ' ';
    if (const auto known = numbers.find(&value); known != numbers.end()) {
      out << '%' << known->second;
    } else if (const auto *parameter = dyn_cast<Argument>(&value)) {
      out << '#' << parameter->getArgNo();
    } else if (const auto *global = dyn_cast<GlobalValue>(&value)) {
      printGlobal(*global);
    } else if (const auto *integer = dyn_cast<ConstantInt>(&value)) {
      out << integer->getValue() << 'i' << integer->getValue().getBitWidth();
    } else if (const auto *array = dyn_cast<ConstantDataSequential>(&value)) {
      out << xxh3_64bits(array->getRawDataValues());
    } else if (isa<ConstantExpr, ConstantAggregate>(value)) {
      print(cast<User>(value), depth);
    } else if (isa<ConstantData, InlineAsm>(value)) {
      print(*value.getType());
      value.printAsOperand(out, false);
    } else if (isa<Instruction, BasicBlock>(value)) {
      number(value);
      if (depth > 0 && !isa<BasicBlock, PHINode, CallBase>(value))
        print(cast<User>(value), depth - 1);
    }
  }

  void printGlobal(const GlobalValue &global) {
    // Literals are numbered through the file too, so their contents stand for them.
    const auto *variable = dyn_cast<GlobalVariable>(&global);
    if (variable != nullptr && variable->hasLocalLinkage() && variable->isConstant()) {
      number(global);
      printOperand(*variable->getInitializer(), 0);
      return;
    }
    out << '@' << global.getName();
    if (variable != nullptr)
      variables.insert(variable);
  }

  const DataLayout &layout;
  DenseMap<const Value *, unsigned> numbers;
  /// The part's own instructions and blocks have the numbers below this.
  unsigned partSize = 0;
  SetVector<const GlobalVariable *> variables;
  std::string text;
  raw_string_ostream out{text};
};

} // namespace

std::uint64_t fingerprintOf(const Function &function) {
  SmallVector<const Instruction *> body;
  for (const BasicBlock &block : function)
    append_range(body, make_pointer_range(block.instructionsWithoutDebug()));
  return fingerprintOf(body).hash;
}

Fingerprint fingerprintOf(ArrayRef<const Instruction *> part) {
  return part.empty() ? Fingerprint() : CodePrinter(part.front()->getDataLayout()).ofPart(part);
}

std::uint64_t fingerprintOfInitializer(const GlobalVariable &variable) {
  const DataLayout &layout = variable.getParent()->getDataLayout();
  return CodePrinter(layout).ofConstant(*variable.getInitializer()) +
         layout.getTypeAllocSize(variable.getValueType());
}

} // namespace parloom
