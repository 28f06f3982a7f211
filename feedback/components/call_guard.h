// A program may have a `getenv`, a `getrandom` or an `operator new` of its own, which a component
// and its libraries would then call. So each component has a guard, which bound calls ask first.
// Only that loads the libraries, since their constructors make such calls too.
#pragma once

#include "feedback/components/scratch_folder.h"

namespace parloom::components {

/// Of the table that runtime/bindings/component_guard.cpp reads. Compiled components outlast a
/// release.
inline constexpr int guardVersion = 1;

/// The symbol by which a link takes the guard out of the component's archive.
std::string guardTableOf(const Component &component);

/// Returns the guard's source, in C, and sends the object's calls into its libraries through that.
/// `program` holds the object, linked with those.
std::string guardCalls(const Component &component, const std::filesystem::path &object,
                       const std::filesystem::path &program, const ScratchFolder &scratch);

} // namespace parloom::components
