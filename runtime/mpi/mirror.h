// Where a rank keeps its copies of rank 0's arrays. Only the pages that it touches take memory.
#pragma once

#include "runtime/mpi/span_map.h"

#include <vector>

namespace parloom::mpi {

/// Under a huge stack, Linux puts libraries at the mirror of the program, unless it randomizes
/// both.
bool mirrorCollides();

/// Rank 0 works on the program's own memory, unless this is set.
void useMirror(bool use);

/// Ends the job if there is no room.
void reserveMirror(Span span);
void releaseMirror(Span span);

char *localAddress(Address address);

/// While it exists, rank 0 works on a copy of these spans. Afterwards only the bytes that have
/// changed are stored, so the spans may cover memory that is not the nest's.
class Detachment {
public:
  explicit Detachment(std::vector<Span> given);
  Detachment(const Detachment &) = delete;
  Detachment &operator=(const Detachment &) = delete;
  ~Detachment();

private:
  std::vector<Span> spans;
  std::vector<char> originals;
};

} // namespace parloom::mpi
