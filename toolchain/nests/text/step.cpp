#include "toolchain/nests/text/parts.h"
#include "toolchain/nests/text/source_text.h"

namespace parloom::nests {
namespace {

using Way = Reduction::Way;

/// One for each variable whose parts are gathered.
std::vector<const Reduction *> mergedIn(const Phase &phase) {
  std::vector<const Reduction *> merged;
  for (const Reduction &reduction : phase.reductions)
    if (reduction.way != Way::Replay &&
        (merged.empty() || merged.back()->variable != reduction.variable))
      merged.push_back(&reduction);
  return merged;
}

class StepWriter {
public:
  StepWriter(const Layout &layout, const Phase &phase, Code &code)
      : layout(layout), phase(phase), code(code), message(layout.fresh("message")),
        task(layout.fresh("task")) {}

  void write(const Needs &needs, const std::string &arrayArguments) {
    code.comment(describe(layout, phase));
    code.open(
        fmt::format("static void {}({} *{})", layout.global(phase, "step"), layout.type, layout.v));
    code.line("const struct parloom_message *{};", message);
    code.line("struct parloom_task {};", task);
    prepareReductions();
    code.line("parloom_mpi_begin_step(&{}, {});", layout.global(phase, ""), layout.v);
    code.comment(describeReceives(needs));
    post("receive", "MPI_Irecv");
    code.open("for (;;)");
    code.comment(
        phase.pipeline || phase.kind == Phase::Kind::Relayed
            ? "Transfer: send what other ranks need of the values that are ready: at first those "
              "from "
              "before this step, and then each right after the task that defines it last."
            : "Transfer: send what other ranks need and this one owns, in one message for each.");
    post("send", "MPI_Isend");
    code.comment("Wait only for what the next task uses. After the last, finish all transfers.");
    code.line("while (({} = parloom_mpi_next_awaited()))", message);
    code.line("  MPI_Wait({}->request, MPI_STATUS_IGNORE);", message);
    code.line("if (!parloom_mpi_begin_task(&{}))", task);
    code.line("  break;");
    code.line("{}({}, {}, {}.hi{}{});", layout.global(phase, "task"), layout.v, firstIteration(),
              task, phase.pipeline ? fmt::format(", {0}.tile_lo, {0}.tile_hi", task) : "",
              arrayArguments);
    code.line("parloom_mpi_end_task();");
    passOnReplayed();
    code.close();
    finishReductions();
    if (phase.needsCounter)
      finishCounter();
    code.line("parloom_mpi_end_step();");
    code.close();
    code.line("");
  }

private:
  [[nodiscard]] std::string describeReceives(const Needs &needs) const {
    if (needs.before.empty())
      return "Transfer: a task uses no element from before, so only last values of variables may "
             "arrive.";
    return fmt::format(
        "Transfer: receive what this rank lacks of {}, where its task runs from {} to {}.{}",
        needs.before, layout.task.lo, layout.task.hi,
        needs.fromEarlierTiles.empty() ? ""
                                       : " For each tile, that is " + needs.fromEarlierTiles + ".");
  }

  void post(const char *kind, const char *function) {
    code.line("while (({} = parloom_mpi_next_{}()))", message, kind);
    code.line(
        "  {1}({0}->data, {0}->count, {0}->type, {0}->rank, 0, parloom_mpi_world, {0}->request);",
        message, function);
  }

  /// A task's range may begin between two iterations.
  [[nodiscard]] std::string firstIteration() const {
    if (phase.kind == Phase::Kind::Single || std::abs(phase.node->counting->step) == 1)
      return task + ".lo";
    const Counting &counting = *phase.node->counting;
    return fmt::format(
        "{0} - {1} * parloom_floor({0} - {2}.lo, {1})",
        layout.sets().valueInPlace(counting.first.scale(counting.sign()), phase.node->context),
        std::abs(counting.step), task);
  }

  void finishCounter() {
    const Counting &counting = *phase.node->counting;
    const Algebra &algebra = layout.nest.algebra;
    const isl::pw_aff step = algebra.constant(counting.step);
    const isl::pw_aff trips = counting.limit.sub(counting.first)
                                  .div(step)
                                  .floor()
                                  .add_constant(1)
                                  .max(algebra.constant(0));
    code.line("{} = {};", layout.copyOf(*counting.counter),
              layout.sets().valueInPlace(counting.first.add(trips.mul(step)), phase.node->context));
  }

  [[nodiscard]] std::string typeOf(const Variable &variable) const {
    return declarationOf(variable.type.getCanonicalType().getUnqualifiedType(), "",
                         layout.nest.ast);
  }

  void prepareReductions() {
    for (const Reduction *reduction : mergedIn(phase)) {
      const Variable &variable = *reduction->variable;
      code.line("const {} {} = {};", typeOf(variable), layout.fresh(variable.field + "_before"),
                layout.copyOf(variable));
      if (reduction->way == Way::Sum)
        code.line("{} = 0;", layout.copyOf(variable));
    }
    if (!replayedIn(phase).empty())
      code.line("{} = 0;", layout.global(phase, "has_turn"));
  }

  void passOnReplayed() {
    for (const Reduction *reduction : replayedIn(phase)) {
      code.comment(
          fmt::format("Transfer: '{}' so far, to the next rank.", reduction->variable->path));
      code.line("if (parloom_mpi_rank + 1 < parloom_mpi_ranks)");
      code.line(
          "  MPI_Send(&{0}, sizeof {0}, MPI_BYTE, parloom_mpi_rank + 1, 1, parloom_mpi_world);",
          layout.copyOf(*reduction->variable));
    }
  }

  void finishReductions() {
    for (const Reduction *reduction : replayedIn(phase)) {
      code.comment(fmt::format("Transfer: the final '{}', from the last rank to all.",
                               reduction->variable->path));
      code.line("MPI_Bcast(&{0}, sizeof {0}, MPI_BYTE, parloom_mpi_ranks - 1, parloom_mpi_world);",
                layout.copyOf(*reduction->variable));
    }
    const std::string parts = layout.fresh("parts");
    const std::string rank = layout.fresh("rank");
    for (const Reduction *reduction : mergedIn(phase)) {
      const Variable &variable = *reduction->variable;
      const std::string copy = layout.copyOf(variable);
      code.open("");
      code.line("{} *const {} = parloom_mpi_parts(sizeof {});", typeOf(variable), parts, copy);
      code.comment(fmt::format(
          "Transfer: each rank's part of '{}', to all, which merge them in order.", variable.path));
      code.line("MPI_Allgather(&{0}, sizeof {0}, MPI_BYTE, {1}, sizeof {0}, MPI_BYTE, "
                "parloom_mpi_world);",
                copy, parts);
      code.line("{} = {};", copy, layout.fresh(variable.field + "_before"));
      code.open(fmt::format("for (int {0} = 0; {0} < parloom_mpi_ranks; {0}++)", rank));
      if (reduction->way == Way::Sum) {
        code.line("{0} = (unsigned {3}){0} + {1}[{2}];", copy, parts, rank,
                  layout.nest.ast.getIntWidth(variable.type) > 64 ? "__int128" : "long");
      } else {
        SourceText merging(layout.nest, layout.v + "->");
        for (const clang::Expr *place : reduction->terms.front())
          merging.replacedExpressions[place] = fmt::format("{}[{}]", parts, rank);
        merging.statement(reduction->statement, code);
      }
      code.close();
      code.close();
    }
  }

  const Layout &layout;
  const Phase &phase;
  Code &code;
  const std::string message;
  const std::string task;
};

} // namespace

void writeStep(const Layout &layout, const Phase &phase, const Needs &needs,
               const std::string &arrayArguments, Code &code) {
  StepWriter(layout, phase, code).write(needs, arrayArguments);
}

std::string describe(const Layout &layout, const Phase &phase) {
  const std::string place = layout.placeOf(phase.node->statement);
  if (phase.kind == Phase::Kind::Single)
    return fmt::format("The statement at {} runs on one rank.", place);
  std::string text = fmt::format("The loop over '{}' at {} is dealt out",
                                 phase.node->counting->counter->path, place);
  if (phase.pipeline)
    text += fmt::format(" as a pipeline, in tiles of '{}'{}, since {}",
                        phase.pipeline->inner->counting->counter->path,
                        phase.pipeline->skew != 0 ? " that are skewed" : "", phase.dependence);
  else if (phase.kind == Phase::Kind::Relayed)
    text += ", but the ranks take turns, since " + phase.dependence;
  for (const Reduction *reduction : mergedIn(phase))
    text += fmt::format("; '{}' is merged from the ranks' parts", reduction->variable->path);
  for (const Reduction *reduction : replayedIn(phase))
    text += fmt::format("; the terms of '{}' keep their order", reduction->variable->path);
  return text + ".";
}

} // namespace parloom::nests
