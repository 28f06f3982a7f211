#include "toolchain/nests/text/parts.h"

namespace parloom::nests {
namespace {

constexpr double guessedTrips = 16;
constexpr double guessedSteps = 100;

/// Opens a block in which the counter has its middle value. Returns the name of how often it runs.
std::string openLoop(const Layout &layout, const Node &loop, const std::string &times, double guess,
                     SetText &sets, Code &code) {
  std::string inner = layout.fresh(fmt::format("times{}", loop.depth + 1));
  code.open("");
  if (!loop.counting) {
    code.line("const double {} = {} * {};", inner, times, guess);
    return inner;
  }
  const Counting &counting = *loop.counting;
  const Algebra &algebra = layout.nest.algebra;
  const isl::pw_aff trips = counting.limit.sub(counting.first)
                                .div(algebra.constant(counting.step))
                                .floor()
                                .add_constant(1);
  const std::string count = layout.fresh("trips");
  code.line("const long {} = parloom_max(0, {});", count, sets.value(trips, algebra.always()));
  const isl::pw_aff middle = counting.first.add(
      algebra.parameter(count).div(algebra.constant(2)).floor().scale(counting.step));
  code.line("const long {} = {};", counting.counter->field,
            sets.value(middle, algebra.parameter(count).ge_set(algebra.constant(0))));
  code.line("const double {} = {} * {};", inner, times,
            loop.breaks ? fmt::format("parloom_min({}, {})", count, guess) : count);
  return inner;
}

/// Without those of the loops in it.
double ownOperationsOf(const Node &node) {
  double operations = node.operations;
  for (const Node &child : node.children)
    operations += child.kind == Node::Kind::Loop ? 1 : ownOperationsOf(child);
  return operations;
}

void countInnerLoops(const Layout &layout, const Node &node, const std::string &times,
                     SetText &sets, Code &code) {
  for (const Node &child : node.children) {
    if (child.kind != Node::Kind::Loop) {
      countInnerLoops(layout, child, times, sets, code);
      continue;
    }
    const std::string inner = openLoop(layout, child, times, guessedTrips, sets, code);
    code.line("{} += {} * {:.1f};", layout.fresh("operations"), inner, ownOperationsOf(child));
    countInnerLoops(layout, child, inner, sets, code);
    code.close();
  }
}

void writeOperations(const Layout &layout, const Phase &phase, Code &code) {
  const std::string operations = layout.fresh("operations");
  const std::string iteration = layout.fresh("iteration");
  const Node &node = *phase.node;
  const bool dealt = phase.kind != Phase::Kind::Single;
  SetText sets = layout.sets();
  Code body;
  body.line("double {} = {:.1f};", operations, ownOperationsOf(node));
  if (dealt && node.children.front().holdsLoop()) {
    body.open("");
    body.line("const long {} = {}{};", node.counting->counter->field,
              node.counting->step < 0 ? "-" : "", iteration);
    countInnerLoops(layout, node, "1.0", sets, body);
    body.close();
  }
  body.line("return {}{};", operations,
            dealt && std::abs(node.counting->step) > 1
                ? fmt::format(" / {}", std::abs(node.counting->step))
                : "");
  layout.define(code,
                fmt::format("static double {}(const void *{}, long {})",
                            layout.global(phase, "operations"), layout.untyped, iteration),
                sets, body);
}

class Describer {
public:
  Describer(const Layout &layout, const Phase &phase)
      : layout(layout), phase(phase), task(layout.fresh("task")) {}

  Needs write(Code &code) {
    writeOperations(layout, phase, code);
    Needs needs;
    code.comment("What a task reads before it writes it, and what it writes.");
    needs.before = writeFootprint(phase.footprint, "footprint", code);
    if (phase.pipeline) {
      writeTiles(code);
      code.comment(
          "What a tile takes from earlier iterations than its task's, and leaves for later ones.");
      needs.fromEarlierTiles = writeFootprint(phase.pipeline->crossings, "crossings", code);
    }
    writeFacts(code);
    return needs;
  }

private:
  /// Returns what it reads, in words.
  std::string writeFootprint(const Footprint &footprint, const std::string &name, Code &code) {
    SetText sets = layout.sets();
    const bool isWhole = &footprint == &phase.footprint;
    Code body;
    declareBounds(body, !isWhole);
    std::vector<std::string> read;
    writeElements(footprint.reads, "reads", sets, body, read);
    for (const Variable *variable : isWhole ? phase.carried : std::vector<const Variable *>()) {
      writeScalar("reads", *variable, body);
      read.push_back(variable->path);
    }
    std::vector<std::string> written;
    writeElements(footprint.writes, "writes", sets, body, written);
    for (const Variable *variable : isWhole ? phase.carried : std::vector<const Variable *>())
      writeScalar("writes", *variable, body);
    for (const auto &[variable, tasks] : phase.results) {
      body.open(fmt::format("if ({})", sets.condition(tasks, phase.taskContext)));
      writeScalar("writes", *variable, body);
      body.close();
    }
    define(code,
           fmt::format("static void {}(const void *{}, const struct parloom_task *{})",
                       layout.global(phase, name), layout.untyped, task),
           sets, body);
    return fmt::format("{}", fmt::join(read, ", "));
  }

  void declareBounds(Code &body, bool withTile) const {
    const TaskNames &names = layout.task;
    body.line("const long {} = {}->lo, {} = {}->hi;", names.lo, task, names.hi, task);
    if (withTile)
      body.line("const long {} = {}->tile_lo, {} = "
                "{}->tile_hi;",
                names.tileLo, task, names.tileHi, task);
  }

  void writeElements(const ElementSets &all, const char *verb, SetText &sets, Code &body,
                     std::vector<std::string> &words) {
    for (const auto &[array, elements] : all) {
      arrays.insert(array->number);
      sets.scan(elements, phase.taskContext, body, [&](const Box &box) {
        std::vector<std::string> bounds;
        std::string &word = words.emplace_back(array->variable->path);
        for (const auto &[first, last] : box) {
          bounds.insert(bounds.end(), {first, last});
          const bool isBytes = array->hasMembers() && bounds.size() == 2 * box.size();
          word += fmt::format("{}{}{}{}", isBytes ? " (bytes " : "[", first,
                              first == last ? "" : " .. " + last, isBytes ? ")" : "]");
        }
        body.line("parloom_mpi_{}({}, {}, (const long[]){{{}}});", verb, array->number,
                  layout.copyOf(*array->variable), fmt::join(bounds, ", "));
      });
    }
  }

  void writeScalar(const char *verb, const Variable &variable, Code &body) const {
    body.line("parloom_mpi_{}_scalar(offsetof({}, {}), sizeof {});", verb, layout.type,
              variable.field, layout.copyOf(variable));
  }

  void writeTiles(Code &code) {
    SetText sets = layout.sets();
    Code body;
    declareBounds(body, false);
    const Box range = sets.boxAround(phase.pipeline->range, phase.taskContext);
    body.line("{}->tile_lo = {};", task, range.front().first);
    body.line("{}->tile_hi = {};", task, range.front().second);
    define(code,
           fmt::format("static void {}(const void *{}, struct parloom_task *{})",
                       layout.global(phase, "tiles"), layout.untyped, task),
           sets, body);
  }

  void define(Code &code, const std::string &head, SetText &sets, const Code &body) {
    for (const Parameter *parameter : sets.parameters())
      if (parameter->variable != nullptr)
        facts.insert(parameter->variable->field);
    changes |= dependsOnCounters(sets);
    layout.define(code, head, sets, body);
  }

  static bool dependsOnCounters(SetText &sets) {
    return llvm::any_of(sets.parameters(), [](const Parameter *each) {
      return each->variable != nullptr && each->variable->isWritten;
    });
  }

  void writeFacts(Code &code) {
    SetText sets = layout.sets();
    const Node &node = *phase.node;
    std::vector<std::string> values{"0", "0"};
    if (phase.kind != Phase::Kind::Single)
      values = {sets.value(node.counting->first.scale(node.counting->sign()), node.context),
                sets.value(node.counting->limit.scale(node.counting->sign()), node.context)};
    const bool moves = dependsOnCounters(sets);
    for (const std::string &field : facts)
      values.push_back(fmt::format("{}->{}", layout.v, field));
    for (const int number : arrays)
      values.push_back("(long)" + layout.copyOf(*layout.nest.arrays[number].variable));
    const std::string list = layout.fresh("facts");
    Code body;
    for (std::size_t at = 0; at < values.size(); ++at)
      body.line("{}[{}] = {};", list, at, values[at]);
    layout.define(code,
                  fmt::format("static void {}(const void *{}, long *{})",
                              layout.global(phase, "describe"), layout.untyped, list),
                  sets, body);

    const bool needsOrder = llvm::any_of(phase.reductions, [](const Reduction &each) {
      return each.way == Reduction::Way::Replay || each.variable->type->isFloatingType();
    });
    std::vector<const char *> flags;
    for (const auto &[isSet, flag] :
         {std::pair(phase.kind == Phase::Kind::Independent, "PARLOOM_INDEPENDENT"),
          {phase.kind == Phase::Kind::Single, "PARLOOM_SINGLE"},
          {needsOrder, "PARLOOM_IN_BLOCKS"},
          {!phase.reductions.empty(), "PARLOOM_MERGES"},
          {moves, "PARLOOM_MOVING"},
          {moves || changes, "PARLOOM_CHANGING"}})
      if (isSet)
        flags.push_back(flag);
    code.open(fmt::format("static const struct parloom_phase {} =", layout.global(phase, "")));
    code.line("{}, {}, {},", &phase - layout.phases.data(),
              flags.empty() ? "0" : fmt::format("{}", fmt::join(flags, " | ")), values.size());
    code.line("{}, {}, {},", layout.global(phase, "describe"), layout.global(phase, "operations"),
              layout.global(phase, "footprint"));
    code.line("{}, {}", phase.pipeline ? layout.global(phase, "tiles") : "0",
              phase.pipeline ? layout.global(phase, "crossings") : "0");
    code.close(";");
    code.line("");
  }

  const Layout &layout;
  const Phase &phase;
  const std::string task;
  std::set<std::string> facts;
  std::set<int> arrays;
  bool changes = false;
};

void estimate(const Layout &layout, const Node &node, const std::string &times, SetText &sets,
              Code &code) {
  if (const auto phase = std::ranges::find(layout.phases, &node, &Phase::node);
      phase != layout.phases.end()) {
    const std::string test = sets.condition(node.context, layout.nest.algebra.always());
    code.line("{}parloom_mpi_expect(&{}, {}, {});", test == "1" ? "" : "if (" + test + ") ",
              layout.global(*phase, ""), layout.untyped, times);
    return;
  }
  if (node.kind == Node::Kind::Copy)
    code.line("{} = {};", layout.copyOf(*node.copy.to), layout.copyOf(*node.copy.from));
  const bool holdsPhase = llvm::any_of(layout.phases, [&](const Phase &phase) {
    return phase.node->begin >= node.begin && phase.node->end <= node.end;
  });
  const bool repeats = node.kind == Node::Kind::Loop && holdsPhase;
  const std::string inner =
      repeats ? openLoop(layout, node, times, guessedSteps, sets, code) : times;
  if (repeats && node.counting)
    code.line("{} = {};", layout.copyOf(*node.counting->counter), node.counting->counter->field);
  for (const Node &child : node.children)
    estimate(layout, child, inner, sets, code);
  if (repeats)
    code.close();
}

} // namespace

Needs writeDescription(const Layout &layout, const Phase &phase, Code &code) {
  return Describer(layout, phase).write(code);
}

void writeEstimate(const Layout &layout, Code &code) {
  SetText sets = layout.sets();
  Code body;
  estimate(layout, *layout.nest.root, "1.0", sets, body);
  code.comment("How often each phase runs, for the cost model.");
  layout.define(code,
                fmt::format("static void {}(void *{})", layout.global("estimate"), layout.untyped),
                sets, body);
}

} // namespace parloom::nests
