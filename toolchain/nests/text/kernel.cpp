#include "toolchain/nests/text/parts.h"
#include "toolchain/nests/text/source_text.h"

using namespace clang;

namespace parloom::nests {
namespace {

class KernelWriter {
public:
  KernelWriter(const Layout &layout, const Phase &phase)
      : layout(layout), phase(phase), nest(layout.nest), names(layout.task), source(nest) {}

  std::string write(Code &code) {
    if (!replayedIn(phase).empty())
      writeReplay(code);
    std::string parameters =
        fmt::format("{} *{}, long {}, long {}", layout.type, layout.v, names.lo, names.hi);
    if (phase.pipeline)
      parameters += fmt::format(", long {}, long {}", names.tileLo, names.tileHi);
    std::string arguments;
    for (const Variable *variable : phase.inputs)
      if (variable->isAddress()) {
        parameters += ",\n    " + parameterFor(*variable);
        arguments += fmt::format(", parloom_mpi_local{}({})", hasRows(*variable) ? "_table" : "",
                                 layout.copyOf(*variable));
      }
    code.comment(fmt::format("One task of {}.", layout.placeOf(phase.node->statement)));
    code.open(fmt::format("__attribute__((noinline)) static void {}({})",
                          layout.global(phase, "task"), parameters));
    Code stores;
    declareVariables(code, stores);
    logTerms(code, stores);
    writeBody(code);
    code.append(stores);
    code.close();
    code.line("");
    return arguments;
  }

private:
  [[nodiscard]] bool hasRows(const Variable &variable) const {
    return variable.element(nest.ast)->isPointerType();
  }

  /// The runtime has checked that no written array overlaps another.
  [[nodiscard]] std::string parameterFor(const Variable &variable) const {
    const bool hasAlias = llvm::any_of(phase.inputs, [&](const Variable *input) {
      return input->isAddress() && input->isWritten && !input->isSwapped;
    });
    const std::string pointer = (hasAlias ? "*" : "*__restrict ") + variable.name;
    if (hasRows(variable))
      return declarationOf(nest.ast.getPointerType(variable.element(nest.ast)), variable.name,
                           nest.ast);
    std::string lengths;
    for (const auto &[constant, field] : layout.extentsOf(variable))
      lengths += fmt::format("[{}]", field.empty() ? constant : layout.v + "->" + field);
    return declarationOf(nest.ast.getBaseElementType(variable.element(nest.ast)),
                         lengths.empty() ? pointer : "(" + pointer + ")" + lengths, nest.ast);
  }

  void declareVariables(Code &code, Code &stores) {
    const auto declare = [&](const Variable &variable, QualType type) {
      code.line("{} = {};", declarationOf(type, variable.name, nest.ast), layout.copyOf(variable));
    };
    for (const Variable *variable : phase.inputs)
      if (!variable->isAddress())
        declare(*variable, variable->type.withConst());
    for (const Variable *variable : phase.privates)
      code.line("{};", declarationOf(variable->type, variable->name, nest.ast));
    std::map<std::string, std::pair<const Variable *, QualType>> changed;
    for (const Variable *variable : phase.carried)
      changed[variable->field] = {variable, variable->type};
    for (const auto &[variable, tasks] : phase.results)
      changed[variable->field] = {variable, variable->type};
    // A part of a sum may overflow where the whole does not.
    for (const auto &[way, variable, statement, terms] : phase.reductions)
      if (way != Reduction::Way::Replay)
        changed[variable->field] = {
            variable, way == Reduction::Way::Sum
                          ? nest.ast.getIntTypeForBitwidth(nest.ast.getIntWidth(variable->type), 0)
                          : variable->type};
    for (const auto &[variable, type] : llvm::make_second_range(changed)) {
      declare(*variable, type.getCanonicalType().getUnqualifiedType());
      stores.line("{} = {};", layout.copyOf(*variable), variable->name);
    }
  }

  [[nodiscard]] std::string logOf(const Reduction &reduction) const {
    return layout.fresh(reduction.variable->field + "_terms");
  }
  [[nodiscard]] std::string countOf(const Reduction &reduction) const {
    return layout.fresh(reduction.variable->field + "_count");
  }
  [[nodiscard]] std::string logDeclarationOf(const Reduction &reduction, std::size_t number) const {
    const QualType term = reduction.terms.front().front()->getType().getUnqualifiedType();
    return fmt::format("{} = parloom_mpi_log({});",
                       declarationOf(nest.ast.getPointerType(term), logOf(reduction), nest.ast),
                       number);
  }

  /// The call that replays what has been logged so far.
  [[nodiscard]] std::string replayCall() const {
    std::string call = layout.global(phase, "replay") + "(" + layout.v;
    for (const Reduction *reduction : replayedIn(phase))
      call += ", " + countOf(*reduction);
    return call + ");";
  }

  void writeReplay(Code &code) {
    const std::vector<const Reduction *> replayed = replayedIn(phase);
    const std::string hasTurn = layout.global(phase, "has_turn");
    std::string parameters;
    for (const Reduction *reduction : replayed)
      parameters += ", long " + countOf(*reduction);
    code.line("static int {};", hasTurn);
    code.line("");
    code.comment("Goes through this rank's terms in their order, once the ranks before it have.");
    code.open(fmt::format("static void {}({} *{}{})", layout.global(phase, "replay"), layout.type,
                          layout.v, parameters));
    code.open(fmt::format("if (!{} && parloom_mpi_rank > 0)", hasTurn));
    code.line("parloom_mpi_pause_task();");
    for (const Reduction *reduction : replayed) {
      code.comment(
          fmt::format("Transfer: '{}' so far, from the rank before.", reduction->variable->path));
      code.line("MPI_Recv(&{0}, sizeof {0}, MPI_BYTE, parloom_mpi_rank - 1, 1, parloom_mpi_world, "
                "MPI_STATUS_IGNORE);",
                layout.copyOf(*reduction->variable));
    }
    code.line("parloom_mpi_resume_task();");
    code.close();
    code.line("{} = 1;", hasTurn);
    const std::string at = layout.fresh("at");
    for (const auto [number, reduction] : llvm::enumerate(replayed)) {
      const Variable &variable = *reduction->variable;
      SourceText replaying(nest);
      for (const auto [term, places] : llvm::enumerate(reduction->terms))
        for (const Expr *place : places)
          replaying.replacedExpressions[place] =
              fmt::format("{}[{}{}]", logOf(*reduction), at, term == 0 ? "" : " + 1");
      code.open("");
      code.line("{}", logDeclarationOf(*reduction, number));
      code.line("{} = {};", declarationOf(variable.type, variable.name, nest.ast),
                layout.copyOf(variable));
      code.open(fmt::format("for (long {0} = 0; {0} < {1}; {0} += {2})", at, countOf(*reduction),
                            reduction->terms.size()));
      replaying.statement(reduction->statement, code);
      code.close();
      code.line("{} = {};", layout.copyOf(variable), variable.name);
      code.close();
    }
    code.close();
    code.line("");
  }

  void logTerms(Code &code, Code &stores) {
    const std::vector<const Reduction *> replayed = replayedIn(phase);
    for (const auto [number, reduction] : llvm::enumerate(replayed)) {
      code.line("{}", logDeclarationOf(*reduction, number));
      code.line("long {} = 0;", countOf(*reduction));
      Code &logging = source.replacedStatements[reduction->statement];
      logging.open(fmt::format("if ({} == PARLOOM_LOG_BYTES / sizeof *{})", countOf(*reduction),
                               logOf(*reduction)));
      logging.line("{}", replayCall());
      for (const Reduction *each : replayed)
        logging.line("{} = 0;", countOf(*each));
      logging.close();
      for (const auto &places : reduction->terms)
        logging.line("{}[{}++] = {};", logOf(*reduction), countOf(*reduction),
                     SourceText(nest).expression(places.front()));
    }
    if (!replayed.empty())
      stores.line("{}", replayCall());
  }

  /// `first` and `last` count upwards, whichever way the loop goes.
  void openRange(const Node &loop, const std::string &first, const std::string &last,
                 Code &code) const {
    const auto &[counter, step, unusedFirst, unusedLimit, isPlain] = *loop.counting;
    const std::string type = declarationOf(counter->type, "", nest.ast);
    const bool isOwn = cast<ForStmt>(loop.statement)->getInit() == counter->declaration;
    const char *sign = step > 0 ? "" : "-";
    code.open(fmt::format(
        "for ({}{} = {}{}; {} {} ({}){}{}; {}{})", isOwn ? type + " " : "", counter->name, sign,
        first, counter->name, step > 0 ? "<=" : ">=", type, sign, last, counter->name,
        step == 1    ? "++"
        : step == -1 ? "--"
                     : fmt::format(" {}= {}", step > 0 ? '+' : '-', std::abs(step))));
  }

  void writeBody(Code &code) {
    const Node &node = *phase.node;
    if (phase.kind == Phase::Kind::Single) {
      source.assigningDeclaration = node.statement;
      return source.statement(node.statement, code);
    }
    code.open(fmt::format("if ({} <= {})", names.lo, names.hi));
    openRange(node, names.lo, names.hi, code);
    if (phase.pipeline)
      cutIntoTiles(*phase.pipeline);
    source.contents(node.children.front().statement, code);
    code.close();
    code.close();
  }

  void cutIntoTiles(const Pipeline &pipeline) {
    const Counting &outer = *phase.node->counting;
    const Counting &inner = *pipeline.inner->counting;
    const isl::pw_aff shift =
        nest.algebra.parameter(outer.counter->field).scale(outer.sign() * pipeline.skew);
    const auto text = [&](const isl::pw_aff &value) {
      return layout.sets().valueInPlace(value, nest.algebra.always(), outer.counter);
    };
    const std::string start = text(inner.first.scale(inner.sign()));
    const std::string tileLo = text(nest.algebra.parameter(names.tileLo).sub(shift));
    const std::string tileHi = text(nest.algebra.parameter(names.tileHi).sub(shift));
    for (const Node *before : pipeline.once) {
      Code guarded;
      guarded.open(fmt::format("if ({0} >= {1} && {0} <= {2})", start, tileLo, tileHi));
      source.statement(before->statement, guarded);
      guarded.close();
      source.replacedStatements[before->statement] = guarded;
    }
    const std::string first = layout.fresh("first");
    const std::string last = layout.fresh("last");
    Code tile;
    tile.line("const long {} = parloom_max({}, {});", first, start, tileLo);
    tile.line("const long {} = parloom_min({}, {});", last, text(inner.limit.scale(inner.sign())),
              tileHi);
    tile.open(fmt::format("if ({} <= {})", first, last));
    openRange(*pipeline.inner, first, last, tile);
    source.contents(pipeline.inner->children.front().statement, tile);
    tile.close();
    tile.close();
    source.replacedStatements[pipeline.inner->statement] = tile;
  }

  const Layout &layout;
  const Phase &phase;
  Nest &nest;
  const TaskNames &names;
  SourceText source;
};

} // namespace

std::string writeKernel(const Layout &layout, const Phase &phase, Code &code) {
  return KernelWriter(layout, phase).write(code);
}

} // namespace parloom::nests
