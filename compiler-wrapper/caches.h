// A compiler cache sees neither the plan nor the plugin, and must still never serve a stale object.
#pragma once

#include "compiler-wrapper/settings.h"

namespace parloom::wrapper {

/// For a cache behind the wrapper: an option without effect that changes with all that it misses.
std::string cacheKeyOption(const Settings &settings, const std::filesystem::path &plugin);

/// Whether ccache, in front of the wrapper, is preprocessing to look the command up. No file could
/// tell it that a plan has appeared since, so that must fail: it then compiles without its cache.
bool isCacheLookup(const std::vector<std::string> &arguments);

} // namespace parloom::wrapper
