// The verdicts for editors and CI.
#pragma once

#include "feedback/report/report.h"

namespace parloom {

/// As a compiler prints them, with paths from the working folder.
std::string formatRemarks(const Report &report, const std::filesystem::path &root);
/// SARIF 2.1.0.
std::string formatSarif(const Report &report, const std::filesystem::path &root);

} // namespace parloom
