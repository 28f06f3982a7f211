// Sets of elements whose subscripts each range between two bounds. The runtime handles such a set
// as a whole, and any other row by row.
#pragma once

#include "toolchain/nests/model/polynomial.h"

namespace parloom::nests {

bool isBox(const isl::set &elements, const Algebra &algebra);

/// Adds to a union, and joins parts wherever that gives a box.
void addPart(std::vector<isl::set> &parts, isl::set added, const Algebra &algebra);

} // namespace parloom::nests
