// Names values and places as the source does, from debug information. Empty where it has no name.
#pragma once

#include <llvm/IR/Value.h>

#include <string>

namespace parloom {

/// The variable that holds the value, such as "sum".
std::string nameOfValue(llvm::Value &value);

/// What lies at the address, such as "seed", "table[]" or "node->next".
std::string nameOfPlace(llvm::Value &address, const llvm::DataLayout &layout);

} // namespace parloom
