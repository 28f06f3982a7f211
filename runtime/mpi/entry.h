// One entry of a nest, as every rank needs to know it.
#pragma once

#include "runtime/common/x86_64.h"
#include "runtime/mpi/arrays.h"
#include "runtime/mpi/dealing.h"

namespace parloom::mpi {

struct Entry {
  ImagePlace place;
  /// Aligned for any of them.
  std::vector<std::max_align_t> variables;
  Arrays arrays;
  /// All bytes that the nest may touch.
  std::vector<Span> hulls;
  /// The parts of those that must be at home when the nest ends.
  std::vector<Span> pinned;
  /// Whether rank 0 works on copies.
  bool isDetached = false;
  /// By phase.
  std::vector<Dealing> dealings;
  parloom::cpu::FloatState floatState;
  /// Of the nest and its arrays.
  Digest digest = 0;

  /// Lists the fields once, for packing and for unpacking.
  void forEachField(auto field) {
    field(place);
    field(variables);
    field(arrays.shapes);
    std::size_t tables = arrays.tables.size();
    field(tables);
    arrays.tables.resize(tables);
    for (Table &table : arrays.tables) {
      field(table.address);
      field(table.firstRow);
      field(table.rows);
    }
    field(hulls);
    field(pinned);
    field(isDetached);
    field(dealings);
    field(floatState);
    field(digest);
  }
};

} // namespace parloom::mpi
