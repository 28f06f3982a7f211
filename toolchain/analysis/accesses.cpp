#include "toolchain/analysis/accesses.h"

#include "toolchain/analysis/counters.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace parloom {
namespace {

LibFunc libraryFunctionOf(const CallBase &call, const TargetLibraryInfo &library) {
  LibFunc known{};
  const bool found = library.getLibFunc(call, known) && library.has(known);
  return found && call.getCalledFunction()->isDeclaration() ? known : NotLibFunc;
}

bool isShortComparison(const CallBase &call, const TargetLibraryInfo &library) {
  constexpr unsigned longestExpanded = 64;
  if (!is_contained({LibFunc_memcmp, LibFunc_bcmp}, libraryFunctionOf(call, library)))
    return false;
  const auto *size = dyn_cast<ConstantInt>(call.getArgOperand(2));
  return size != nullptr && size->getValue().ule(longestExpanded);
}

bool isConstant(const Value *address) {
  const auto *global = dyn_cast<GlobalVariable>(getUnderlyingObject(address));
  return global != nullptr && global->isConstant();
}

class AccessFinder {
public:
  AccessFinder(const Function &function, AAResults &aliases, const TargetLibraryInfo &library)
      : layout(function.getDataLayout()), aliases(aliases), library(library),
        sizeType(Type::getInt64Ty(function.getContext())) {}

  void visit(Instruction &instruction) {
    current = &instruction;
    if (auto *load = dyn_cast<LoadInst>(current)) {
      add(kindOf(*load), load->getPointerOperand(), load->getType());
    } else if (auto *store = dyn_cast<StoreInst>(current)) {
      add(counterStores.contains(store) ? Access::Add : Access::Write, store->getPointerOperand(),
          store->getValueOperand()->getType());
    } else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(current)) {
      for (const Access::Kind kind : {Access::Read, Access::Write})
        add(kind, current->getOperand(0), current->getOperand(1)->getType());
    } else if (auto *intrinsic = dyn_cast<IntrinsicInst>(current)) {
      visitIntrinsic(*intrinsic);
    } else if (auto *call = dyn_cast<CallBase>(current)) {
      visitCall(*call);
    } else if (current->mayReadOrWriteMemory() && !isa<FenceInst>(current)) {
      found.unknown.push_back(current);
    }
  }

  Accesses found;

private:
  void add(Access::Kind kind, Value *address, Value *size, Value *mask = nullptr) {
    if (address->getType()->getPointerAddressSpace() != 0)
      found.unknown.push_back(current);
    else if (!isConstant(address))
      found.tracked.push_back({current, kind, address, size, mask});
  }

  void add(Access::Kind kind, Value *address, Type *type, Value *mask = nullptr) {
    add(kind, address, ConstantInt::get(sizeType, layout.getTypeStoreSize(type)), mask);
  }

  [[nodiscard]] bool isOwner(const LoadInst &load) const {
    const auto releases = [this](const User *user) {
      const auto *call = dyn_cast<CallBase>(user);
      return call != nullptr &&
             is_contained({LibFunc_free, LibFunc_realloc}, libraryFunctionOf(*call, library));
    };
    return load.getType()->isPointerTy() && any_of(load.users(), releases) &&
           all_of(load.users(), [&](const User *user) {
             const auto *test = dyn_cast<ICmpInst>(user);
             return releases(user) || (test != nullptr && test->isEquality() &&
                                       isa<ConstantPointerNull>(test->getOperand(1)));
           });
  }

  Access::Kind kindOf(LoadInst &load) {
    if (isOwner(load))
      return Access::Owner;
    const auto stores = counterStoresOf(load, aliases);
    counterStores.insert(stores.begin(), stores.end());
    return stores.empty() ? Access::Read : Access::Add;
  }

  void visitCall(CallBase &call) {
    if (const auto *assembly = dyn_cast<InlineAsm>(call.getCalledOperand())) {
      if (!assembly->getAsmString().empty() || isa<CallBrInst>(call))
        found.unknown.push_back(current);
      return;
    }
    for (unsigned i = 0; i < call.arg_size(); ++i)
      if (call.isByValArgument(i))
        add(Access::Read, call.getArgOperand(i), call.getParamByValType(i));
    if (isShortComparison(call, library))
      for (unsigned i = 0; i < 2; ++i)
        add(Access::Read, call.getArgOperand(i), call.getArgOperand(2));
  }

  void visitIntrinsic(IntrinsicInst &call) {
    Value *argumentListSize = ConstantInt::get(sizeType, 24);
    const auto argument = [&call](unsigned index) { return call.getArgOperand(index); };
    switch (call.getIntrinsicID()) {
    case Intrinsic::memcpy:
    case Intrinsic::memcpy_inline:
    case Intrinsic::memmove:
      add(Access::Read, argument(1), argument(2));
      [[fallthrough]];
    case Intrinsic::memset:
    case Intrinsic::memset_inline:
      add(Access::Write, argument(0), argument(2));
      break;
    case Intrinsic::masked_load:
    case Intrinsic::masked_gather:
      add(Access::Read, argument(0), call.getType()->getScalarType(), argument(2));
      break;
    case Intrinsic::masked_store:
    case Intrinsic::masked_scatter:
      add(Access::Write, argument(1), argument(0)->getType()->getScalarType(), argument(3));
      break;
    case Intrinsic::vacopy:
      add(Access::Read, argument(1), argumentListSize);
      [[fallthrough]];
    case Intrinsic::vastart:
      add(Access::Write, argument(0), argumentListSize);
      break;
    case Intrinsic::vaend:
    case Intrinsic::stacksave:
    case Intrinsic::stackrestore:
    case Intrinsic::prefetch:
    case Intrinsic::trap:
    case Intrinsic::ubsantrap:
    case Intrinsic::get_rounding:
      break;
    case Intrinsic::frameaddress:
    case Intrinsic::returnaddress:
    case Intrinsic::addressofreturnaddress:
      found.unknown.push_back(current);
      break;
    default:
      if (call.mayReadOrWriteMemory() && !call.isAssumeLikeIntrinsic() &&
          !isa<ConstrainedFPIntrinsic>(call))
        found.unknown.push_back(current);
    }
  }

  const DataLayout &layout;
  AAResults &aliases;
  const TargetLibraryInfo &library;
  Type *sizeType;
  Instruction *current = nullptr;
  SmallPtrSet<const StoreInst *, 16> counterStores;
};

} // namespace

std::optional<std::uint64_t> Access::fixedSize() const {
  const auto *constant = dyn_cast<ConstantInt>(size);
  return constant != nullptr ? std::optional(constant->getZExtValue()) : std::nullopt;
}

bool isStackObject(const Value *object) {
  const auto *argument = dyn_cast<Argument>(object);
  return isa<AllocaInst>(object) || (argument != nullptr && argument->hasByValAttr());
}

bool Access::isOnOwnStack() const { return isStackObject(getUnderlyingObject(address)); }

Accesses findAccesses(Function &function, AAResults &aliases, const TargetLibraryInfo &library) {
  AccessFinder finder(function, aliases, library);
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
    for (Instruction &instruction : *block)
      finder.visit(instruction);
  return std::move(finder.found);
}

bool isBuiltIn(const CallBase &call, const TargetLibraryInfo &library) {
  const Function *callee = call.getCalledFunction();
  if (callee == nullptr)
    return call.isInlineAsm();
  // The compiler's own complex arithmetic is linked statically, so it has no library to name.
  const bool isComplexArithmetic =
      callee->isDeclaration() &&
      is_contained({"__mulsc3", "__muldc3", "__mulxc3", "__divsc3", "__divdc3", "__divxc3"},
                   callee->getName());
  return callee->isIntrinsic() || isComplexArithmetic || isShortComparison(call, library) ||
         is_contained({LibFunc_sqrt, LibFunc_sqrtf}, libraryFunctionOf(call, library));
}

} // namespace parloom
