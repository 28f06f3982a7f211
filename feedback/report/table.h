// The report as a table for the terminal.
#pragma once

#include "feedback/report/report.h"

namespace parloom {

/// "file:line".
std::string formatPlace(const SourceLine &place);

std::string formatTable(const Report &report);

} // namespace parloom
