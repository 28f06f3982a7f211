// A part of a nest that the ranks share out, and how.
#pragma once

#include "toolchain/nests/model/nest.h"

namespace parloom::nests {

/// A variable that one statement folds values into, and that the loop does not use otherwise.
struct Reduction {
  enum class Way : std::uint8_t {
    /// Each rank adds up its own integers from zero.
    Sum,
    /// Each rank finds its own extreme, and the statement then runs on those in the ranks' order.
    Extreme,
    /// Each rank logs its terms, and the statement runs on all in their order, rank after rank.
    Replay
  };

  Way way;
  const Variable *variable;
  const clang::Stmt *statement;
  /// The operands that are logged or replaced, each with all its occurrences.
  std::vector<std::vector<const clang::Expr *>> terms;
};

/// Elements by array, in terms of a task's bounds.
using ElementSets = std::vector<std::pair<const Array *, isl::set>>;

struct Footprint {
  ElementSets reads;
  ElementSets writes;
};

struct Pipeline {
  /// The loop that is cut into tiles along its own counter plus `skew` times the dealt one's.
  const Node *inner;
  int skew;
  /// The statements before it that run with its first tile, not with each.
  std::set<const Node *> once;
  /// What a task's iterations cover.
  isl::set range;
  Footprint crossings;
};

struct Phase {
  enum class Kind : std::uint8_t {
    /// One statement, on one rank.
    Single,
    /// No two iterations conflict.
    Independent,
    /// Iterations overwrite what others use, but none reads what another writes.
    Overwriting,
    /// Values pass between iterations, tile by tile.
    Pipelined,
    /// Values pass between iterations, so the ranks take turns. That spares gathering the arrays.
    Relayed
  };

  Kind kind;
  const Node *node;
  /// What passes between iterations, as "'a' is written at line 3 and read at line 4".
  std::string dependence = {};
  /// Those declared outside it that it uses. The others that it writes are private.
  std::vector<const Variable *> inputs = {};
  std::vector<const Variable *> privates = {};
  /// Passed from task to task.
  std::vector<const Variable *> carried = {};
  /// Those whose last value is needed, each with the condition under which a task writes it.
  std::vector<std::pair<const Variable *, isl::set>> results = {};
  bool needsCounter = false;
  std::vector<Reduction> reductions = {};
  Footprint footprint = {};
  std::optional<Pipeline> pipeline = {};
  /// What holds for any task that has iterations.
  isl::set taskContext = {};
  /// Those for which the data decide on accesses that may lie outside the array.
  std::set<const Array *> mayReadBeyond = {};
  std::set<const Array *> mayWriteBeyond = {};

  [[nodiscard]] bool gains() const { return kind != Kind::Single && kind != Kind::Relayed; }
};

/// The names of a task's bounds among isl's parameters.
struct TaskNames {
  std::string lo, hi, tileLo, tileHi;
};

class Liveness;

/// In the order of the source. All other statements of the nest run on every rank.
/// Throws Refusal.
std::vector<Phase> choosePhases(Nest &nest, const Liveness &liveness, const TaskNames &names);

} // namespace parloom::nests
