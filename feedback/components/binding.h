// Turns a plan's choices of components into what the compiler and the linker need.
#pragma once

#include "feedback/components/library.h"
#include "feedback/formats/tuning.h"

#include <filesystem>
#include <string>

namespace parloom::components {

/// Those that are bound for a task with several right results.
std::vector<std::string> sitesWithOtherBytes(const Tuning &tuning, const Catalogue &catalogue);
/// The same without those sites, so that the result can be held against the serial program's.
Tuning comparablePartOf(Tuning tuning, const std::filesystem::path &root);

/// In the form of formats/tuning.h. A choice that is not compatible, or not there, is left out with
/// a warning, since the plan is not trusted.
std::string resolveBindings(const std::filesystem::path &plan, const std::filesystem::path &root);

} // namespace parloom::components
