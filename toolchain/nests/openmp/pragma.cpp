#include "toolchain/nests/openmp/pragma.h"

#include "toolchain/nests/model/callees.h"
#include "toolchain/nests/planning/dependences.h"
#include "toolchain/nests/text/set_text.h"

using namespace clang;

namespace parloom::nests {
namespace {

/// What a loop may touch of one array or variable.
struct Extent {
  const Variable *variable;
  /// Pointers to the first and the last element.
  std::string ends;
  QualType element;
  bool isWritten;
};

class Writer {
public:
  Writer(Nest &nest, const Phase &phase)
      : nest(nest), phase(phase), loop(*phase.node), sets(nest, "") {
    sets.usePaths();
    for (const Use &use : nest.uses)
      if (use.touchesElements())
        running = running.is_null()
                      ? elementsOf(use, use.loops, nest.algebra).params()
                      : running.intersect(elementsOf(use, use.loops, nest.algebra).params());
  }

  Directives write() && {
    checkForm();
    shareVariables();
    for (const Reduction &reduction : phase.reductions)
      reduce(reduction);
    schedule();
    guard();
    return std::move(result);
  }

private:
  [[noreturn]] void refuseLoop(const std::string &reason) const {
    refuse("openmp", reason, loop.statement);
  }

  void checkForm() const {
    const auto *test = dyn_cast<BinaryOperator>(cast<ForStmt>(loop.statement)->getCond());
    const Variable *counter = loop.counting->counter;
    if (test == nullptr || !test->isRelationalOp() ||
        declarationIn(test->getLHS()) != counter->root || !counter->members.empty())
      refuseLoop("has a condition that is not of OpenMP's form, such as i < n");
    if (phase.needsCounter)
      refuseLoop(fmt::format("leaves its counter '{}' for later use", counter->path));
    if (!nest.externals.empty())
      refuseLoop(fmt::format("calls '{}' in another file, which a guard cannot check",
                             nest.externals.begin()->first));
    forEachIn(loop.statement, [&](const Stmt *part) {
      const auto *name = dyn_cast<DeclRefExpr>(part);
      const auto *variable = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
      if (variable != nullptr && variable->getTLSKind() != VarDecl::TLS_None)
        refuseLoop(fmt::format("uses '{}', of which each thread has its own",
                               variable->getNameAsString()));
    });
    unsigned errors = 0;
    loop.forEach([&](const Node &part) { errors |= part.errors; });
    const auto location =
        nest.ast.getTranslationUnitDecl()->lookup(&nest.ast.Idents.get("__errno_location"));
    if (errors != 0 && llvm::any_of(location, [](const Decl *each) { return each->isUsed(); }))
      refuseLoop("may set errno, which its file reads, and each thread has its own");
  }

  [[nodiscard]] std::string clauseNameOf(const Variable &variable) const {
    if (!variable.members.empty())
      refuseLoop(fmt::format("writes '{}', which no clause can name", variable.path));
    return variable.name;
  }

  void addClause(const char *clause, const std::vector<std::string> &names) {
    if (!names.empty())
      result.clauses.push_back(fmt::format("{}({})", clause, fmt::join(names, ", ")));
  }

  void shareVariables() {
    std::vector<std::string> privates;
    for (const Variable *variable : phase.privates)
      if (variable != loop.counting->counter)
        privates.push_back(clauseNameOf(*variable));
    std::vector<std::string> lasts;
    for (const auto &[variable, tasks] : phase.results) {
      if (!holds(phase.taskContext.is_subset(tasks)))
        refuseLoop(fmt::format("does not set '{}' in every iteration, and its last value is used",
                               variable->path));
      lasts.push_back(clauseNameOf(*variable));
    }
    addClause("private", privates);
    // With no iteration at all, they keep their values.
    addClause("firstprivate", lasts);
    addClause("lastprivate", lasts);
  }

  /// Then no two candidates are equal and yet differ, as the two zeros do.
  [[nodiscard]] bool isMagnitude(const Expr *term) const {
    term = term->IgnoreParenImpCasts();
    if (const VarDecl *local = declarationIn(term);
        local != nullptr && local->hasInit() && nest.variables.of(*local).declaration != nullptr)
      return llvm::count_if(nest.uses,
                            [&](const Use &use) {
                              return use.variable == &nest.variables.of(*local) && use.writes;
                            }) == 1 &&
             isMagnitude(local->getInit());
    const auto *call = dyn_cast<CallExpr>(term);
    return call != nullptr && libraryNameOf(*call->getDirectCallee()).starts_with("fabs");
  }

  [[nodiscard]] bool keepsLargest(const Reduction &reduction) const {
    std::optional<bool> answer;
    const Expr *term = reduction.terms.front().front();
    forEachIn(reduction.statement, [&](const Stmt *part) {
      const auto *test = dyn_cast<BinaryOperator>(part);
      const auto *call = dyn_cast<CallExpr>(part);
      if (!answer && test != nullptr && test->isRelationalOp())
        answer = (test->getOpcode() == BO_GT || test->getOpcode() == BO_GE) ==
                 (test->getLHS()->IgnoreParenImpCasts() == term);
      else if (!answer && call != nullptr)
        answer = libraryNameOf(*call->getDirectCallee()).starts_with("fmax");
    });
    const auto *assignment = dyn_cast<BinaryOperator>(reduction.statement);
    const auto *choice =
        assignment != nullptr
            ? dyn_cast<ConditionalOperator>(assignment->getRHS()->IgnoreParenImpCasts())
            : nullptr;
    return *answer ==
           (choice == nullptr || declarationIn(choice->getFalseExpr()) == reduction.variable->root);
  }

  void reduce(const Reduction &reduction) {
    const Variable &variable = *reduction.variable;
    const bool merges =
        reduction.way == Reduction::Way::Sum ||
        (reduction.way == Reduction::Way::Extreme &&
         (variable.type->isIntegerType() || isMagnitude(reduction.terms.front().front())));
    if (merges) {
      const std::string clause = fmt::format("reduction({} : {})",
                                             reduction.way == Reduction::Way::Sum ? "+"
                                             : keepsLargest(reduction)            ? "max"
                                                                                  : "min",
                                             clauseNameOf(variable));
      if (!llvm::is_contained(result.clauses, clause))
        result.clauses.push_back(clause);
      return;
    }
    const Node &body = loop.children.front();
    if (result.ordered != nullptr || body.kind != Node::Kind::Block ||
        llvm::none_of(body.children,
                      [&](const Node &child) { return child.statement == reduction.statement; }))
      refuseLoop(fmt::format("adds to '{}' in an order that a reduction would change, and more "
                             "than once in an iteration",
                             variable.path));
    result.ordered = reduction.statement;
    result.clauses.emplace_back("ordered");
  }

  void schedule() {
    const isl::id counter = nest.algebra.id(loop.counting->counter->field);
    bool isUneven = false;
    loop.children.front().forEach([&](const Node &part) {
      isUneven |= part.kind == Node::Kind::Loop &&
                  (!part.counting || part.breaks ||
                   holds(part.counting->limit.sub(part.counting->first).involves_param(counter)));
    });
    if (isUneven || result.ordered != nullptr)
      result.clauses.emplace_back(result.ordered != nullptr ? "schedule(static, 1)"
                                                            : "schedule(guided)");
  }

  std::string text(const isl::pw_aff &value) { return sets.value(value, running); }

  /// Also guards that two subscripts of a flat array never mean one element.
  std::string endsOf(const Array &array, isl::set elements, bool isWritten) {
    if (array.hasMembers())
      elements = elements.project_out(isl::dim::set, elements.tuple_dim().release() - 1, 1);
    std::array<std::string, 2> ends;
    for (const bool isLast : {false, true}) {
      std::vector<std::string> parts;
      for (int dimension = 0; dimension < isl_set_dim(elements.get(), isl_dim_set); ++dimension) {
        const std::string index =
            text(isLast ? elements.dim_max(dimension) : elements.dim_min(dimension));
        const bool isRow = dimension < std::ssize(array.strides);
        if (index != "0" || array.strides.empty() || (!isRow && parts.empty()))
          parts.push_back(isRow && index == "1" ? text(array.strides[dimension])
                          : isRow ? fmt::format("(long){} * {}", SetText::grouped(index),
                                                SetText::grouped(text(array.strides[dimension])))
                                  : index);
      }
      ends[isLast ? 1 : 0] = fmt::format("&{}[{}]", array.variable->path,
                                         fmt::join(parts, array.strides.empty() ? "][" : " + "));
    }
    for (std::size_t row = 0; row < array.strides.size(); ++row) {
      const int inner = static_cast<int>(row) + 1;
      const isl::pw_aff count =
          elements.dim_max(inner).sub(elements.dim_min(inner)).add_constant(1);
      if (row + 1 < array.strides.size())
        addGuard(fmt::format("{} >= (long){} * {}", text(array.strides[row]),
                             SetText::grouped(text(count)),
                             SetText::grouped(text(array.strides[row + 1]))));
      else
        addGuard(sets.condition(
            array.strides[row].ge_set(isWritten ? count : nest.algebra.constant(0)), running));
    }
    return ends[0] + ", " + ends[1];
  }

  void addGuard(const std::string &condition) {
    const std::string guard =
        condition.find("||") != std::string::npos ? "(" + condition + ")" : condition;
    if (condition != "1" && !llvm::is_contained(result.guards, guard))
      result.guards.push_back(guard);
  }

  [[nodiscard]] bool mayOverlap(const Extent &left, const Extent &right) const {
    const auto isObject = [](const Extent &extent) {
      return !extent.variable->type->isPointerType() && extent.variable->links.empty();
    };
    const auto isRestricted = [](const Extent &extent) {
      return extent.variable->type.isRestrictQualified();
    };
    return (left.isWritten || right.isWritten) && !(isObject(left) && isObject(right)) &&
           !(isRestricted(left) && isRestricted(right));
  }

  void guard() {
    std::vector<Extent> arrays;
    if (running.is_null())
      return;
    if (holds(running.is_empty()))
      refuseLoop("touches different arrays at different sizes");
    for (const Array &array : nest.arrays) {
      if (array.hasRows || array.isNarrow)
        refuseLoop(fmt::format("reaches '{}' through row pointers or 32-bit subscripts that may "
                               "wrap, which no clause can check",
                               array.variable->path));
      const isl::set elements = allElementsOf(nest, array, false);
      const bool isWritten = llvm::any_of(
          nest.uses, [&](const Use &use) { return use.array == &array && use.writes; });
      if (!elements.is_null())
        arrays.push_back(
            {array.variable, endsOf(array, elements, isWritten), array.element, isWritten});
    }
    result.guards.insert(result.guards.begin(),
                         sets.condition(running.subtract(nest.violations), nest.algebra.always()));
    if (result.guards.front().find("||") != std::string::npos)
      result.guards.front() = "(" + result.guards.front() + ")";
    std::erase(result.guards, "1");
    for (std::size_t at = 0; at < arrays.size(); ++at) {
      for (const Extent &other : llvm::drop_begin(arrays, at + 1))
        if (mayOverlap(arrays[at], other))
          addGuard(fmt::format("{}({}, {})", apartName, arrays[at].ends, other.ends));
      guardVariablesFrom(arrays[at]);
    }
  }

  /// One thread still has its own copy of a variable in a clause, and still reads a bound only
  /// once.
  void guardVariablesFrom(const Extent &array) {
    for (const Variable &variable : nest.variables.all()) {
      const Extent own{&variable, fmt::format("&{0}, &{0}", variable.path), variable.type,
                       variable.isWritten};
      const bool mayAlias =
          array.element->isCharType() || array.element->isRecordType() ||
          (array.element->isIntegerType() == variable.type->isIntegerType() &&
           !variable.type->isPointerType() &&
           nest.ast.getTypeSize(array.element) == nest.ast.getTypeSize(variable.type));
      if (!variable.isExposed || !variable.type->isScalarType() || !mayAlias ||
          !mayOverlap(array, own))
        continue;
      const bool isBound =
          variable.type->isIntegerType() &&
          holds(loop.counting->limit.involves_param(nest.algebra.id(variable.field)));
      if (variable.isWritten || isBound)
        refuseLoop(fmt::format("uses '{}', which '{}' might point to; copy it to a local variable",
                               variable.path, array.variable->path));
      addGuard(fmt::format("{}({}, {})", apartName, array.ends, own.ends));
    }
  }

  Nest &nest;
  const Phase &phase;
  const Node &loop;
  SetText sets;
  /// The sizes at which all accesses happen. At the others there is little to gain.
  isl::set running;
  Directives result;
};

} // namespace

Directives directivesFor(Nest &nest, const Phase &phase) { return Writer(nest, phase).write(); }

} // namespace parloom::nests
