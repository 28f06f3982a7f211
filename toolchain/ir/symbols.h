// The names of functions and variables, for the linker and for people.
#pragma once

#include "feedback/formats/spelling.h"

#include <llvm/IR/GlobalValue.h>

namespace parloom {

inline std::string symbolOf(const llvm::GlobalValue &value) {
  return llvm::GlobalValue::dropLLVMManglingEscape(value.getName()).str();
}

inline std::string readableName(const llvm::GlobalValue &function) {
  return readableName(symbolOf(function));
}

} // namespace parloom
