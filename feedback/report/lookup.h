// Finds the regions that a user means by FILE:LINE.
#pragma once

#include "feedback/report/report.h"

namespace parloom {

/// Throws Error unless `text` is FILE:LINE, or FILE:LINE:COLUMN as compilers print it.
SourceLine parsePlace(const std::string &text);

/// The regions that start at the line; or else the innermost around it; or else those whose head,
/// tail or dependences name it. The file is a path from the working folder, or the end of a path.
/// Throws Error, with the places that there are, for none.
std::vector<RegionReport> regionsAt(const Report &report, const SourceLine &typed,
                                    const std::filesystem::path &root);

} // namespace parloom
