// What the machine offers to components.
#pragma once

#include "feedback/components/library.h"
#include "feedback/formats/project_settings.h"

#include <optional>

namespace parloom::components {

struct Platform {
  unsigned cores = 1;
  /// Of `platformFeatures`.
  std::set<std::string> features;

  /// Why the component cannot be used, if so.
  [[nodiscard]] std::optional<std::string> lacks(const Component &component) const;
};

/// Detected, and then overridden by the project's parloom.toml.
Platform platformFor(const std::filesystem::path &root);

} // namespace parloom::components
