#include "toolchain/analysis/fingerprint.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/xxhash.h>

using namespace llvm;

namespace parloom {
namespace {

class BodyPrinter {
public:
  explicit BodyPrinter(const Function &function) : layout(function.getDataLayout()) {
    for (const Argument &argument : function.args())
      number(argument);
    for (const BasicBlock &block : function) {
      number(block);
      for (const Instruction &instruction : block.instructionsWithoutDebug())
        number(instruction);
    }
    for (const BasicBlock &block : function)
      for (const Instruction &instruction : block.instructionsWithoutDebug())
        print(instruction);
  }

  std::string text;

private:
  void number(const Value &value) { numbers.try_emplace(&value, numbers.size()); }

  /// The names of structures are numbered anew in each file.
  void print(Type &type) {
    out << type.getTypeID() << '/' << (type.isSized() ? layout.getTypeSizeInBits(&type) : 0) << ' ';
  }

  void print(const User &user) {
    out << Operator::getOpcode(&user) << ' ';
    print(*user.getType());
    if (const auto *comparison = dyn_cast<CmpInst>(&user))
      out << comparison->getPredicate();
    else if (const auto *slot = dyn_cast<AllocaInst>(&user))
      print(*slot->getAllocatedType());
    else if (const auto *part = dyn_cast<ExtractValueInst>(&user))
      interleaveComma(part->indices(), out);
    else if (const auto *shuffle = dyn_cast<ShuffleVectorInst>(&user))
      interleaveComma(shuffle->getShuffleMask(), out);
    else if (const auto *phi = dyn_cast<PHINode>(&user))
      for (const BasicBlock *block : phi->blocks())
        printOperand(*block);
    else if (const auto *address = dyn_cast<GEPOperator>(&user))
      printSteps(*address);
    for (const Value *operand : user.operand_values())
      printOperand(*operand);
    out << '\n';
  }

  void printSteps(const GEPOperator &address) {
    MapVector<Value *, APInt> indices;
    APInt offset(layout.getIndexTypeSizeInBits(address.getType()), 0);
    address.collectOffset(layout, offset.getBitWidth(), indices, offset);
    out << offset;
    for (const APInt &step : make_second_range(indices))
      out << '*' << step;
  }

  void printOperand(const Value &value) {
    out << ' ';
    if (const auto known = numbers.find(&value); known != numbers.end()) {
      out << '%' << known->second;
    } else if (const auto *global = dyn_cast<GlobalValue>(&value)) {
      // Literals are numbered through the file too, so their contents stand for them.
      const auto *literal = dyn_cast<GlobalVariable>(global);
      if (literal != nullptr && literal->hasPrivateLinkage() && literal->isConstant()) {
        number(value);
        printOperand(*literal->getInitializer());
      } else {
        out << '@' << global->getName();
      }
    } else if (isa<ConstantExpr, ConstantAggregate>(value)) {
      print(cast<User>(value));
    } else if (isa<ConstantData, InlineAsm>(value)) {
      value.printAsOperand(out, false);
    }
  }

  const DataLayout &layout;
  DenseMap<const Value *, unsigned> numbers;
  raw_string_ostream out{text};
};

} // namespace

std::uint64_t fingerprintOf(const Function &function) {
  return xxh3_64bits(BodyPrinter(function).text);
}

} // namespace parloom
