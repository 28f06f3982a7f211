// Checks, on rank 0, what the compiler had to assume about one entry of a nest.
#pragma once

#include "runtime/mpi/entry.h"

#include <span>

namespace parloom::mpi {

/// One that the nest has copied, and that a pointer might reach.
struct CopiedVariable {
  Span span;
  bool isWritten;
};

/// Fills in the entry's arrays, hulls and digest. Returns why it cannot be distributed, or null.
/// Opens the pages of the tables that it reads.
const char *describeArrays(Entry &entry, std::span<const CopiedVariable> variables);

/// Decides what may stay on other ranks, by how it is mapped. Returns as above.
const char *examineMemory(Entry &entry, bool mayLeaveData);

} // namespace parloom::mpi
