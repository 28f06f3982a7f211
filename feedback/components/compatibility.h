#pragma once

#include "feedback/components/platform.h"

namespace parloom::components {

/// Why `replacement` cannot take the place of `original` in a call, if so.
std::optional<std::string> findIncompatibility(const Component &original,
                                               const Component &replacement,
                                               const Platform &platform);

/// Those that can, by name. One with tunables can take its own.
std::vector<const Component *> replacementsOf(const Component &original, const Catalogue &catalogue,
                                              const Platform &platform);

} // namespace parloom::components
