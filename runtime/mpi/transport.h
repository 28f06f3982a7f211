// Moves bytes between ranks without a buffer.
#pragma once

#include "runtime/mpi/job.h"

namespace parloom::mpi {

/// For a message at MPI_BOTTOM. The caller frees it.
MPI_Datatype typeOfPieces(const std::vector<Span> &pieces);

enum class Copies : std::uint8_t { Keep, Drop };

/// All ranks call this together. Afterwards rank 0 holds the spans, which must not overlap.
/// Returns the bytes that it lacked.
std::size_t bringHome(const std::vector<Span> &spans, Copies copies);

} // namespace parloom::mpi
