// Settles at compile time what it can of whether two accesses meet in different iterations.
#pragma once

#include "feedback/formats/loop_proof.h"
#include "toolchain/analysis/loops/touches.h"

namespace parloom {

enum class Meeting : std::uint8_t { Never, Certainly, AskAtRunTime };

/// The two may be the same.
Meeting testRanges(const Touch &first, const Touch &second, const llvm::Loop &loop,
                   llvm::ScalarEvolution &evolution);

/// For a write whose iterations are apart if they step far enough, such as "stride >= width".
/// Empty if that has no plain form.
std::string describeStepCondition(const Touch &write, const llvm::Loop &loop,
                                  llvm::ScalarEvolution &evolution);

} // namespace parloom
