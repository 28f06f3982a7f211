// The exact flow of array elements between the iterations of one phase, by isl.
#pragma once

#include "toolchain/nests/planning/phase.h"

namespace parloom::nests {

class Dependences {
public:
  /// `dealt` is false for a single statement.
  Dependences(Nest &nest, const Node &node, bool dealt, const TaskNames &names);

  /// A write, and a read of its value in a later iteration.
  [[nodiscard]] std::optional<std::pair<const Use *, const Use *>> carriedFlow() const;
  /// Whether two iterations touch one element, and one of them writes it.
  [[nodiscard]] bool hasConflicts() const;
  /// What a task reads and has not written before, and what it writes.
  [[nodiscard]] Footprint footprint() const;
  /// With the least skew that keeps all dependences, if there is one.
  [[nodiscard]] std::optional<Pipeline> pipelineOver(const Node &inner) const;

  /// Whether all that the phase may read or write of the array lies between elements that it
  /// certainly touches.
  [[nodiscard]] bool staysInside(const Array &array, bool writes) const;
  /// The tasks in which this use happens.
  [[nodiscard]] isl::set tasksWith(const Use &use) const;
  [[nodiscard]] isl::set taskContext() const;

private:
  /// A write that the data decide on is a read as well: then the rank that may have written the
  /// element certainly has its value.
  struct Access {
    const Use *use;
    bool writes;
    /// From its instances, which are the counters of the phase's loops around it.
    isl::map elements;
    isl::map schedule;
    isl::map iteration;
  };

  void add(const Use &use, std::size_t position, bool isWrite);
  [[nodiscard]] std::vector<const Node *> loopsOf(const Use &use) const;
  /// A map from the instances of an access to one value.
  [[nodiscard]] isl::map instancesTo(const Access &access, const isl::pw_aff &value) const;
  [[nodiscard]] isl::union_set instancesIn(const isl::union_map &coordinate, const std::string &lo,
                                           const std::string &hi) const;
  [[nodiscard]] ElementSets touchedBy(const isl::union_set &instances, bool ofWrites) const;

  Nest &nest;
  const Node &node;
  const bool dealt;
  const TaskNames &names;
  std::size_t deepest = 0;
  std::vector<Access> accesses;
  isl::union_map reads;
  isl::union_map writes;
  isl::union_map iterations;
  /// From a write to the reads that get its value.
  isl::union_map flow;
};

/// What a use touches while these loops run, and the others stand still.
isl::set elementsOf(const Use &use, const std::vector<const Node *> &loops, const Algebra &algebra);
/// What the whole nest touches of an array, or of its table of `rows`. Null for nothing.
isl::set allElementsOf(const Nest &nest, const Array &array, bool rows);

} // namespace parloom::nests
