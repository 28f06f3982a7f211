#include "toolchain/transform/components/calls.h"

#include "toolchain/transform/components/qsort.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace parloom {
namespace {

/// On a range of a pointer or a vector, in ascending order.
std::optional<ComponentCall> asStandardSort(CallBase &call, StringRef symbol) {
  // In the order of key_kind in the task sort_keys.
  constexpr std::array<StringRef, 8> types{
      "int",   "unsigned int", "long",      "unsigned long",
      "float", "double",       "long long", "unsigned long long"};
  const std::string name = demangle(symbol);
  SmallVector<StringRef> parts;
  if (!Regex(R"(^void std::(sort|stable_sort)<(__gnu_cxx::__normal_iterator<)?([^*,]*)(\*?)(.))")
           .match(name, &parts))
    return std::nullopt;
  ComponentCall found{&call, "std_" + parts[1].str()};
  const auto *type = find(types, parts[3]);
  if (type == types.end() || parts[4].empty() || parts[5] != (parts[2].empty() ? ">" : ",") ||
      call.arg_size() != 2 ||
      count(StringRef(name).rsplit('(').second, ',') != (parts[2].empty() ? 1 : 5)) {
    found.obstacle =
        "it has a comparator, or sorts other than numbers of 4 or 8 bytes in an array or vector";
    return found;
  }
  const auto kind =
      static_cast<unsigned>(type - types.begin()) - (type - types.begin() >= 6 ? 4 : 0);
  found.arguments = [=, &call](IRBuilder<> &builder) {
    Type *key = kind == 0 || kind == 1 || kind == 4 ? builder.getInt32Ty() : builder.getInt64Ty();
    return std::vector<Value *>{
        call.getArgOperand(0),
        builder.CreatePtrDiff(key, call.getArgOperand(1), call.getArgOperand(0)),
        builder.getInt32(kind)};
  };
  if (kind >= 4)
    found.condition = [](IRBuilder<> &builder, ArrayRef<Value *> arguments) -> Value * {
      return builder.CreateCall(builder.GetInsertBlock()->getModule()->getOrInsertFunction(
                                    hasPlainFloats, builder.getInt1Ty(), builder.getPtrTy(),
                                    builder.getInt64Ty(), builder.getInt32Ty()),
                                arguments);
    };
  return found;
}

} // namespace

std::optional<ComponentCall> asComponentCall(CallBase &call) {
  const Function *callee = call.getCalledFunction();
  if (callee == nullptr || call.isMustTailCall())
    return std::nullopt;
  StringRef name = callee->getName();
  if (name == "qsort" && callee->isDeclaration() && call.arg_size() == 4)
    return asQsort(call);
  if (name.starts_with("_ZSt4sortI") || name.starts_with("_ZSt11stable_sortI"))
    return asStandardSort(call, name);
  if (!callee->isDeclaration() || !name.consume_front("parloom_"))
    return std::nullopt;
  return ComponentCall{&call, name.str(), "", [&call](IRBuilder<> &) {
                         return std::vector<Value *>(call.arg_begin(), call.arg_end());
                       }};
}

} // namespace parloom
