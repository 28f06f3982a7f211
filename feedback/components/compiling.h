// Turns a component into what programs include and link. Everything throws Error.
#pragma once

#include "feedback/components/library.h"

namespace parloom::components {

/// For C and C++.
std::string headerOf(const Component &component);
/// Its source with the library's own headers put in, so that it stands alone.
std::string standaloneSourceOf(const Component &component);
/// What follows its object on a link's command line.
std::vector<std::string> librariesOf(const Component &component);

/// A linker script that adds the component and its guard, for a link that ends with the runtime.
/// They are compiled once for each version of its source, into the user's folder.
std::filesystem::path linkInputOf(const Component &component);

/// Runs its task's conformance test, with each candidate of each tunable.
void testConformance(const Component &component);

} // namespace parloom::components
