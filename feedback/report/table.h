// The report as a table for the terminal.
#pragma once

#include "feedback/report/report.h"

namespace parloom {

std::string formatTable(const Report &report);

} // namespace parloom
