#pragma once

#include <ostream>

namespace parloom::speculate::models {

std::ostream &flushStream(std::ostream &stream);

} // namespace parloom::speculate::models
