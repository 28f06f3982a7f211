// A line of effects reads "write 1 + a1 * 8 a2 8": the kind, the argument from which the address
// derives or "?", and the terms of address and size.
#include "toolchain/analysis/loops/touches.h"

#include "toolchain/analysis/loops/callees.h"
#include "toolchain/ir/symbols.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace parloom {
namespace {

constexpr unsigned deepestCallChain = 16;

const Value *soleObjectOf(const Value *pointer) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects, nullptr, 0);
  return objects.size() == 1 ? objects[0] : nullptr;
}

bool isConstant(const Value *pointer) {
  const auto *global = dyn_cast_or_null<GlobalVariable>(soleObjectOf(pointer));
  return global != nullptr && global->isConstant();
}

bool isHarmless(const IntrinsicInst &call) {
  return call.isAssumeLikeIntrinsic() ||
         (call.doesNotAccessMemory() && !call.mayHaveSideEffects() &&
          !is_contained({Intrinsic::frameaddress, Intrinsic::returnaddress,
                         Intrinsic::thread_pointer, Intrinsic::threadlocal_address},
                        call.getIntrinsicID())) ||
         is_contained({Intrinsic::stacksave, Intrinsic::stackrestore, Intrinsic::prefetch},
                      call.getIntrinsicID());
}

} // namespace

const Value *Touch::object() const { return pointer != nullptr ? soleObjectOf(pointer) : nullptr; }

std::string Touch::name() const {
  return pointer != nullptr ? quotedPlace(*pointer, instruction->getDataLayout()) : "memory";
}

void TouchFinder::add(Instruction &instruction) {
  const auto refuse = [&](const std::string &what) {
    throw Unsafe{"side-effect", "it has " + what + " at " + wording.lineOf(instruction)};
  };
  if (instruction.isVolatile() || instruction.isAtomic())
    refuse("a volatile or atomic access");
  if (isa<UnreachableInst, ResumeInst, InvokeInst>(instruction))
    throw Unsafe{"early-exit", "it may not return from " + wording.lineOf(instruction)};
  if (Value *pointer = getLoadStorePointerOperand(&instruction)) {
    if (pointer->getType()->getPointerAddressSpace() != 0)
      refuse("an access relative to a segment");
    const std::uint64_t bytes =
        instruction.getDataLayout().getTypeStoreSize(getLoadStoreType(&instruction));
    addTouch(instruction, *pointer,
             ConstantInt::get(Type::getInt64Ty(pointer->getContext()), bytes),
             isa<StoreInst>(instruction));
  } else if (auto *block = dyn_cast<MemIntrinsic>(&instruction)) {
    if (auto *transfer = dyn_cast<MemTransferInst>(block))
      addTouch(instruction, *transfer->getRawSource(), block->getLength(), false);
    addTouch(instruction, *block->getRawDest(), block->getLength(), true);
  } else if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction)) {
    if (!isHarmless(*intrinsic))
      refuse(intrinsic->getCalledFunction()->getName().str());
  } else if (auto *call = dyn_cast<CallBase>(&instruction)) {
    addCall(*call);
  } else if (instruction.mayReadOrWriteMemory()) {
    refuse(instruction.getOpcodeName());
  }
}

void TouchFinder::addTouch(Instruction &instruction, Value &pointer, Value *size, bool writes) {
  if (isLocal(&pointer) || (!writes && isConstant(&pointer)))
    return;
  Touch touch{&instruction, &pointer, writes, builder.termAt(pointer, instruction)};
  if (size != nullptr)
    touch.size = terms.make(abi::Term::Unsigned, builder.termAt(*size, instruction),
                            size->getType()->getIntegerBitWidth());
  if (const auto *fixed = dyn_cast_or_null<ConstantInt>(size);
      fixed != nullptr && !fixed->isNegative()) {
    touch.formula = builder.formulaAt(pointer, instruction);
    touch.bytes = fixed->getZExtValue();
    touch.size = terms.constant(fixed->getSExtValue());
  } else if (size != nullptr && size->getType()->isIntegerTy(64) &&
             isa<MemIntrinsic>(instruction)) {
    // No block has 2^63 bytes, so a negative size belongs to a call that is skipped.
    touch.size = builder.termAt(*size, instruction);
  }
  touches.push_back(touch);
}

void TouchFinder::addCall(CallBase &call) {
  if (!isReadingCall(call)) {
    maySetErrno |= !isMathCall(call) || !call.doesNotAccessMemory();
    if (!isMathCall(call) && summaries != nullptr)
      addSummarized(call);
    if (const std::uint64_t bytes = sizeOfMathResult(call))
      for (Value *argument : call.args())
        if (argument->getType()->isPointerTy())
          addTouch(call, *argument, ConstantInt::get(Type::getInt64Ty(call.getContext()), bytes),
                   true);
    return;
  }
  for (Value *argument : call.args())
    if (argument->getType()->isPointerTy())
      addTouch(call, *argument, call.arg_size() == 3 ? call.getArgOperand(2) : nullptr, false);
}

StringRef TouchFinder::effectsOf(const CallBase &call, StringRef symbol) const {
  const auto summary = summaries->find(symbol.str());
  StringRef effects = summary != summaries->end() ? StringRef(summary->second) : "";
  if (effects.consume_front(knownEffects))
    return effects;
  const std::string why =
      effects.consume_front(refusalLine) ? "where " + effects.str() : "whose effects are not known";
  throw Unsafe{"unknown-call", "it reaches " + readableName(symbol.str()) + " from " +
                                   wording.lineOf(call) + ", " + why};
}

void TouchFinder::requireNoEffects(const CallBase &call, StringRef symbol, unsigned depth) const {
  for (StringRef line : split(effectsOf(call, symbol).rtrim('\n'), '\n')) {
    if (line.empty())
      continue;
    if (!line.consume_front(calleeLine) || depth == deepestCallChain)
      throw Unsafe{"unknown-call", "it reaches " + readableName(symbol.str()) + " from " +
                                       wording.lineOf(call) +
                                       " through another file, and passes it memory"};
    requireNoEffects(call, line, depth + 1);
  }
}

void TouchFinder::addSummarized(CallBase &call) {
  const auto argument = [&](unsigned index) {
    Value *value = index < call.arg_size() ? call.getArgOperand(index) : nullptr;
    const bool isOwn = value != nullptr && value->getType()->isPointerTy() && isLocal(value);
    return value == nullptr || isOwn ? unbounded : builder.termAt(*value, call);
  };
  for (unsigned index = 0; index < call.arg_size(); ++index)
    if (Type *copied = call.getParamByValType(index))
      addTouch(call, *call.getArgOperand(index),
               ConstantInt::get(Type::getInt64Ty(call.getContext()),
                                call.getDataLayout().getTypeAllocSize(copied)),
               false);
  const std::string symbol = symbolOf(*calleeOf(call));
  for (StringRef line : split(effectsOf(call, symbol), '\n')) {
    if (line.consume_front(calleeLine))
      requireNoEffects(call, line, 1);
    if (!line.starts_with("read ") && !line.starts_with("write "))
      continue;
    Touch touch{&call, nullptr, line.starts_with("write ")};
    auto [base, rest] = line.split(' ').second.split(' ');
    if (unsigned index = 0; !base.getAsInteger(10, index) && index < call.arg_size() &&
                            call.getArgOperand(index)->getType()->isPointerTy())
      touch.pointer = call.getArgOperand(index);
    std::map<std::string, TermId> variables;
    touch.address = terms.parse(rest, argument, variables);
    touch.size = terms.parse(rest, argument, variables);
    if (touch.pointer == nullptr ||
        (!isLocal(touch.pointer) && (touch.writes || !isConstant(touch.pointer))))
      touches.push_back(touch);
  }
}

std::string describeTouch(const Touch &touch, const Terms &terms) {
  const auto *base = dyn_cast_or_null<Argument>(touch.object());
  SetVector<TermId> variables;
  const std::string address = terms.print(touch.address, variables);
  return std::string(touch.writes ? "write " : "read ") +
         (base != nullptr ? std::to_string(base->getArgNo()) : "?") + " " + address + " " +
         terms.print(touch.size, variables) + "\n";
}

} // namespace parloom
