// The parts of a nest's generated code, in the order in which they are written.
#pragma once

#include "toolchain/nests/text/layout.h"

namespace parloom::nests {

/// What a phase's tasks take from other ranks, in the source's names.
struct Needs {
  std::string before;
  std::string fromEarlierTiles;
};

/// The functions by which the runtime plans a phase's steps, and its `parloom_phase`.
Needs writeDescription(const Layout &layout, const Phase &phase, Code &code);
/// The user's loop for one task. Returns the arguments for its arrays.
std::string writeKernel(const Layout &layout, const Phase &phase, Code &code);
/// One step with its MPI calls.
void writeStep(const Layout &layout, const Phase &phase, const Needs &needs,
               const std::string &arrayArguments, Code &code);

void writeAdmission(const Layout &layout, Code &code);
void writeEstimate(const Layout &layout, Code &code);

/// The name of the function by which a file vouches for one of its own.
inline std::string purityMarkOf(const std::string &function) { return "parloom_pure_" + function; }
/// A C condition: the linked function is the one that its file has vouched for.
std::string purityTestOf(const std::string &function);
/// A C condition: the program has a function of its own in place of this one of libm.
std::string ownnessTestOf(const std::string &function);

/// One sentence.
std::string describe(const Layout &layout, const Phase &phase);

struct NestText {
  /// Before the function, in place of the loop up to its `else`, and at the end of the file.
  Code declarations;
  Code entry;
  Code definitions;
};

NestText writeNest(const Layout &layout, const std::string &name, bool forced);

} // namespace parloom::nests
