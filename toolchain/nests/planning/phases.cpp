// Chooses the loops to deal out. The outermost that has no carried values wins. Otherwise every
// rank repeats the loop, if the loops inside then still have whole rows to deal; else it becomes a
// pipeline; and only then are the innermost loops dealt.
#include "toolchain/nests/model/callees.h"
#include "toolchain/nests/planning/dependences.h"
#include "toolchain/nests/planning/liveness.h"
#include "toolchain/nests/planning/reductions.h"

#include <clang/Basic/SourceManager.h>

namespace parloom::nests {
namespace {

using Kind = Phase::Kind;
using Phases = std::vector<Phase>;

/// With less for each term, replaying a sum takes as long as computing it.
constexpr double leastOperationsToReplay = 10;

int loopDepthOf(const Node &node) {
  int deepest = 0;
  for (const Node &child : node.children)
    deepest = std::max(deepest, loopDepthOf(child));
  return deepest + (node.kind == Node::Kind::Loop ? 1 : 0);
}

bool declares(const Node &node, const Variable &variable) {
  bool found = false;
  forEachIn(node.statement,
            [&](const clang::Stmt *part) { found |= part == variable.declaration; });
  return found;
}

/// Whether its value may come from before the current iteration.
bool isExposedIn(const Use &use, const Node &node) {
  return !use.dominator || *use.dominator < node.repeatedFrom;
}

class Chooser {
public:
  Chooser(Nest &nest, const Liveness &liveness, const TaskNames &names)
      : nest(nest), liveness(liveness), names(names) {}

  Phases choose(const Node &node) {
    const auto touchesArrays = llvm::any_of(nest.usesIn(node), std::mem_fn(&Use::touchesElements));
    if (node.kind == Node::Kind::Loop)
      return touchesArrays || node.depth == 0 || loopDepthOf(node) > 1 ? chooseForLoop(node)
                                                                       : repeat(node);
    if (!touchesArrays && !node.holdsLoop())
      return repeat(node);
    if (node.kind == Node::Kind::Block || node.holdsLoop())
      return repeat(node);
    bool jumps = false;
    node.forEach([&](const Node &part) { jumps |= part.kind == Node::Kind::Jump; });
    if (jumps)
      refuse("early-exit", "decides by an array's elements whether a loop goes on", node.statement);
    return {analyze(node, false)};
  }

private:
  Phases chooseForLoop(const Node &loop) {
    std::optional<Phase> whole;
    std::optional<Refusal> refusal;
    const auto attempt = [&](auto action) {
      try {
        action();
      } catch (const Refusal &caught) {
        refusal = refusal.value_or(caught);
      }
    };
    if (loop.counting && loop.counting->isPlain && !loop.breaks)
      attempt([&] { whole = analyze(loop, true); });
    if (whole && whole->gains() && whole->kind != Kind::Pipelined)
      return {*whole};

    std::optional<Phases> inner;
    attempt([&] { inner = repeat(loop); });
    int grain = 0;
    for (const Phase &phase : inner.value_or(Phases()))
      grain = std::max(grain, phase.gains() ? loopDepthOf(*phase.node) : 0);
    if (grain >= 2 || (grain == 1 && !(whole && whole->gains())))
      return *inner;
    if (whole)
      return {*whole};
    if (loop.depth > 0 && !refusal)
      return *inner;
    if (loop.depth > 0 && loopDepthOf(loop) == 1)
      return {analyze(loop, false)};
    throw refusal.value_or(Refusal{
        "no-trip-count", "has a loop that does not count between affine bounds, or may break",
        loop.statement->getBeginLoc()});
  }

  /// Every rank runs this statement, and shares out the parts of it that touch arrays.
  Phases repeat(const Node &node) {
    if (node.kind == Node::Kind::Switch || llvm::isa<clang::SwitchCase>(node.statement))
      refuse("unsupported", "has a switch around loops", node.statement);
    std::size_t next = node.begin;
    Phases phases;
    for (const Node &child : node.children) {
      checkRepeatable(node, next, child.begin);
      llvm::append_range(phases, choose(child));
      next = child.end;
    }
    checkRepeatable(node, next, node.end);
    if (node.kind == Node::Kind::Block || llvm::any_of(node.children, [](const Node &child) {
          return child.kind == Node::Kind::Copy;
        }))
      checkSwaps(node);
    return phases;
  }

  void checkRepeatable(const Node &node, std::size_t begin, std::size_t end) const {
    for (const Use &use : llvm::ArrayRef(nest.uses).slice(begin, end - begin)) {
      if (use.array != nullptr)
        refuse("no-trip-count", "decides by an array's elements whether a loop runs", use.where);
      const Variable &variable = *use.variable;
      if (variable.isAddress() ? node.kind != Node::Kind::Copy
                               : variable.declaration != nullptr && !variable.type->isScalarType())
        refuse("pointer",
               fmt::format("sets '{}' between the loops that could be dealt out", variable.path),
               use.where);
    }
  }

  /// After each run of copies, the arrays must still be distinct.
  void checkSwaps(const Node &block) {
    std::map<const Variable *, const Variable *> origins;
    const auto originOf = [&](const Variable *variable) {
      return origins.contains(variable) ? origins.at(variable) : variable;
    };
    const auto finishRun = [&](const clang::Stmt *where) {
      std::set<const Variable *> taken;
      for (Array &array : nest.arrays) {
        const auto source = llvm::find_if(nest.arrays, [&](const Array &each) {
          return each.variable == originOf(array.variable);
        });
        if (source == nest.arrays.end() || source->hasRows != array.hasRows ||
            !taken.insert(source->variable).second)
          refuse("pointer",
                 fmt::format("sets '{}' other than by a swap with another array",
                             array.variable->path),
                 where);
        const auto [kept, joined] = std::minmax({array.group, source->group});
        for (Array &member : nest.arrays)
          member.group = member.group == joined ? kept : member.group;
      }
      origins.clear();
    };
    for (const Node &child : block.children) {
      if (child.kind == Node::Kind::Copy)
        origins[child.copy.to] = originOf(child.copy.from);
      if (child.kind != Node::Kind::Copy || block.kind != Node::Kind::Block ||
          &child == &block.children.back())
        finishRun(child.statement);
    }
  }

  [[nodiscard]] std::string describe(const std::string &name, const Use &write,
                                     const Use &read) const {
    const auto lineOf = [&](const Use &use) {
      return nest.ast.getSourceManager().getPresumedLineNumber(use.where->getBeginLoc());
    };
    return fmt::format("'{}' is written at line {} and read by a later iteration at line {}", name,
                       lineOf(write), lineOf(read));
  }

  Phase analyze(const Node &node, bool dealt) {
    Phase phase{dealt ? Kind::Independent : Kind::Single, &node};
    const Dependences dependences(nest, node, dealt, names);
    classifyVariables(phase, dependences);
    phase.footprint = dependences.footprint();
    phase.taskContext = dependences.taskContext();
    for (const Array &array : nest.arrays) {
      if (!dependences.staysInside(array, false))
        phase.mayReadBeyond.insert(&array);
      if (phase.mayReadBeyond.contains(&array) && !dependences.staysInside(array, true))
        phase.mayWriteBeyond.insert(&array);
    }
    if (!dealt)
      return phase;

    const auto flow = dependences.carriedFlow();
    if (flow)
      phase.dependence = describe(flow->first->array->variable->path, *flow->first, *flow->second);
    else
      findReductions(phase);
    if (flow && phase.carried.empty() && phase.results.empty())
      phase.pipeline = findPipeline(node, dependences);
    if (phase.pipeline)
      phase.kind = Kind::Pipelined;
    else if (flow || !phase.carried.empty())
      phase.kind = Kind::Relayed;
    else if (dependences.hasConflicts())
      phase.kind = Kind::Overwriting;
    return phase;
  }

  void classifyVariables(Phase &phase, const Dependences &dependences) {
    const Node &node = *phase.node;
    const bool dealt = phase.kind != Kind::Single;
    const auto uses = nest.usesIn(node);
    for (const Variable &variable : nest.variables.all()) {
      const auto own =
          llvm::make_filter_range(uses, [&](const Use &use) { return use.variable == &variable; });
      if (own.empty() || (declares(node, variable) && node.statement != variable.declaration))
        continue;
      const auto write = llvm::find_if(own, std::mem_fn(&Use::writes));
      if (variable.declaration != nullptr && !variable.type->isScalarType())
        refuse(
            "unsupported",
            fmt::format("declares '{}' between the loops that could be dealt out", variable.path),
            variable.declaration);
      if (write == own.end()) {
        phase.inputs.push_back(&variable);
        continue;
      }
      const bool isLive = !dealt || !llvm::isa<clang::ForStmt>(node.statement) ||
                          liveness.isLiveAfter(variable, *node.statement);
      if (dealt && &variable == node.counting->counter) {
        phase.needsCounter = isLive;
        phase.privates.push_back(&variable);
        continue;
      }
      const auto needsOld = llvm::find_if(own, [&](const Use &use) {
        return isExposedIn(use, node) && (!use.writes || (isLive && !use.isCertainIn(node)));
      });
      if (variable.isAddress() && (isLive || needsOld != own.end() || variable.isSwapped))
        refuse("pointer",
               fmt::format("sets the pointer '{}', whose value is used later", variable.path),
               write->where);
      if (needsOld != own.end() || !dealt) {
        phase.carried.push_back(&variable);
        if (phase.dependence.empty() && dealt)
          phase.dependence = describe(variable.path, *write, *needsOld);
      } else if (isLive) {
        isl::set tasks = nest.algebra.always().complement();
        for (const Use &use : own)
          if (use.writes && isExposedIn(use, node))
            tasks = tasks.unite(dependences.tasksWith(use));
        phase.results.emplace_back(&variable, tasks.coalesce());
      } else {
        phase.privates.push_back(&variable);
      }
    }
  }

  void findReductions(Phase &phase) {
    double operations = 0;
    phase.node->forEach([&](const Node &part) { operations += part.operations; });
    const bool replayPays = operations >= leastOperationsToReplay ||
                            !phase.footprint.writes.empty() || loopDepthOf(*phase.node) > 2;
    std::vector<Reduction> all;
    for (const Variable *variable : phase.carried) {
      const std::vector<Reduction> own = reductionsOf(*variable, *phase.node, nest);
      if (own.empty() || (own.front().way == Reduction::Way::Replay && !replayPays))
        return;
      llvm::append_range(all, own);
    }
    phase.reductions = std::move(all);
    phase.carried.clear();
    phase.dependence.clear();
  }

  /// For a loop whose body ends with a second loop, and hands no variable from tile to tile.
  std::optional<Pipeline> findPipeline(const Node &loop, const Dependences &dependences) {
    const Node &body = loop.children.front();
    if (body.kind == Node::Kind::Block && body.children.empty())
      return std::nullopt;
    const Node &inner = body.kind == Node::Kind::Block ? body.children.back() : body;
    unsigned errors = 0;
    loop.forEach([&](const Node &part) { errors |= part.errors; });
    // Tiles change which of two errors comes last.
    if (!inner.counting || !inner.counting->isPlain || std::abs(inner.counting->step) != 1 ||
        inner.breaks || loop.continues || errors == (domainError | rangeError))
      return std::nullopt;
    const auto writtenInside = nest.variables.writtenIn(inner.statement);
    for (const Use &use : nest.usesIn(inner))
      if (use.variable != nullptr && use.variable != inner.counting->counter &&
          (writtenInside.contains(use.variable) ||
           (use.variable->declaration != nullptr && !use.variable->type->isScalarType())) &&
          !use.writes && isExposedIn(use, inner))
        return std::nullopt;

    std::set<const Node *> once;
    for (const Node &before : body.children) {
      if (&body == &inner || &before == &inner)
        break;
      const auto uses = nest.usesIn(before);
      const bool setsVariables =
          llvm::any_of(uses, [](const Use &use) { return use.variable != nullptr && use.writes; });
      const auto isWrittenByLoop = [&](const Use &use) {
        return use.touchesElements() && llvm::any_of(nest.usesIn(loop), [&](const Use &other) {
                 return other.array == use.array && other.writes;
               });
      };
      // What is stored in a local struct or array is not followed.
      const auto isLocalAggregate = [](const Use &use) {
        return use.variable != nullptr && use.variable->declaration != nullptr &&
               !use.variable->type->isScalarType();
      };
      if ((setsVariables && llvm::any_of(uses, isWrittenByLoop)) ||
          llvm::any_of(uses, isLocalAggregate))
        return std::nullopt;
      if (!setsVariables)
        once.insert(&before);
    }
    std::optional<Pipeline> pipeline = dependences.pipelineOver(inner);
    if (pipeline)
      pipeline->once = std::move(once);
    return pipeline;
  }

  Nest &nest;
  const Liveness &liveness;
  const TaskNames &names;
};

} // namespace

std::vector<Phase> choosePhases(Nest &nest, const Liveness &liveness, const TaskNames &names) {
  return Chooser(nest, liveness, names).choose(*nest.root);
}

} // namespace parloom::nests
