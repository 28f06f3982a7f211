// Builds the tree of a nest. What the data decide is taken to possibly happen.
#include "toolchain/nests/model/counting.h"
#include "toolchain/nests/model/expressions.h"

using namespace clang;

namespace parloom::nests {
namespace {

using Kind = Node::Kind;

/// Whether a `break` in it leaves the loop or switch whose body it is.
bool breaksOut(const Stmt *statement) {
  if (statement == nullptr || isLoop(statement) || isa<SwitchStmt>(statement))
    return false;
  return isa<BreakStmt>(statement) || llvm::any_of(statement->children(), breaksOut);
}

class Reader {
public:
  Reader(Nest &nest, Callees &callees)
      : nest(nest), algebra(nest.algebra), expressions(nest, callees), state(expressions.state) {}

  void read(Node &node) {
    Node *const outer = std::exchange(expressions.node, &node);
    node.begin = node.repeatedFrom = nest.uses.size();
    readParts(node);
    node.end = nest.uses.size();
    expressions.node = outer;
  }

private:
  void readChild(Node &parent, const Stmt *statement) {
    read(parent.children.emplace_back(
        Node{Kind::Simple, statement, parent.depth + 1, state.context}));
  }

  void readParts(Node &node) {
    const Stmt *statement = node.statement;
    if (const auto copy = nest.variables.copyIn(statement);
        copy && (copy->to->isSwapped || copy->from->isSwapped))
      return readCopy(node, *copy);
    if (isLoop(statement))
      return readLoop(node);
    if (const auto *branch = dyn_cast<IfStmt>(statement))
      return readBranch(node, *branch);
    if (const auto *choice = dyn_cast<SwitchStmt>(statement))
      return readSwitch(node, *choice);
    if (isa<BreakStmt, ContinueStmt>(statement))
      return readJump(node);
    if (const auto *label = dyn_cast<SwitchCase>(statement))
      return readLabel(node, *label);
    if (const auto *block = dyn_cast<CompoundStmt>(statement)) {
      node.kind = Kind::Block;
      for (const Stmt *part : block->body())
        readChild(node, part);
      return;
    }
    readSimple(statement);
  }

  void readSimple(const Stmt *statement) {
    if (const auto *expression = dyn_cast<Expr>(statement)) {
      expressions.read(expression);
    } else if (const auto *declarations = dyn_cast<DeclStmt>(statement)) {
      for (const Decl *declaration : declarations->decls())
        declare(dyn_cast<VarDecl>(declaration), statement);
    } else if (isa<ReturnStmt, GotoStmt, IndirectGotoStmt, LabelStmt>(statement)) {
      refuse("early-exit", "has a return, a goto or a label", statement);
    } else if (!isa<NullStmt>(statement)) {
      refuse("unsupported", "has a loop pragma, or a statement that the analysis does not know",
             statement);
    }
  }

  void declare(const VarDecl *declaration, const Stmt *where) {
    if (declaration == nullptr || !declaration->hasLocalStorage() || declaration->hasAttrs() ||
        declaration->getType().isVolatileQualified() ||
        declaration->getType()->isVariableArrayType())
      refuse("unsupported", "declares other than a plain local variable", where);
    const Variable &variable = nest.variables.of(*declaration);
    // Even without a value, nothing from before reaches it.
    expressions.assign(variable,
                       declaration->hasInit() ? expressions.read(declaration->getInit()) : Value(),
                       where);
  }

  void readCopy(Node &node, PointerCopy copy) {
    node.kind = Kind::Copy;
    node.copy = copy;
    Value value;
    if (copy.to->isSwapped) {
      expressions.noteVariable(*copy.from, false, node.statement);
      // They name the arrays by these pointers.
      std::erase_if(state.values, [](const auto &each) { return each.second.pointer.has_value(); });
    } else {
      const auto *declaration = dyn_cast<DeclStmt>(node.statement);
      value = expressions.read(declaration != nullptr
                                   ? cast<VarDecl>(declaration->getSingleDecl())->getInit()
                                   : cast<BinaryOperator>(node.statement)->getRHS());
    }
    expressions.assign(*copy.to, value, node.statement);
  }

  void readJump(Node &node) {
    node.kind = Kind::Jump;
    if (isa<BreakStmt>(node.statement))
      return;
    Node &loop = *enclosingLoops.back();
    loop.continues = true;
    if (state.doubtDepth <= loop.depth && switches.size() == switchesOutside.back())
      state.context = algebra.always().complement();
    else
      doubtfulLoops.insert(&loop);
  }

  /// After a `continue` that the data decide on, the rest of the body is in doubt.
  void restoreDoubt(int before) {
    state.doubtDepth = before;
    if (!enclosingLoops.empty() && doubtfulLoops.contains(enclosingLoops.back()))
      state.doubtDepth = std::max(before, enclosingLoops.back()->depth);
  }

  void readBranch(Node &node, const IfStmt &branch) {
    node.kind = Kind::Branch;
    node.operations += operationsOf(&branch);
    const Truth truth = expressions.test(branch.getCond());
    const FlowState before = state;
    const auto readArm = [&](const Stmt *arm, const isl::set &condition) {
      state = before;
      state.context = before.context.intersect(condition).coalesce();
      state.doubtDepth = truth.isExact ? before.doubtDepth : node.depth;
      if (arm != nullptr)
        readChild(node, arm);
      return state;
    };
    const FlowState afterThen = readArm(branch.getThen(), truth.yes);
    const FlowState afterElse = readArm(branch.getElse(), truth.no);
    state.joinWith(afterThen);
    bool jumps = false;
    node.forEach([&](const Node &part) { jumps |= part.kind == Kind::Jump; });
    state.context = jumps ? afterThen.context.unite(afterElse.context).coalesce() : before.context;
    restoreDoubt(before.doubtDepth);
    if (!truth.isExact && node.children.size() == 2 && !jumps)
      subsumeCommonWrites(node);
  }

  /// An element that both arms write is certainly written.
  void subsumeCommonWrites(const Node &branch) {
    const auto sureWritesOf = [&](const Node &arm) {
      std::vector<std::size_t> positions;
      for (std::size_t at = arm.begin; at < arm.end; ++at)
        if (const Use &use = nest.uses[at];
            use.touchesElements() && use.writes && use.doubtDepth == branch.depth &&
            use.loops == expressions.loops && holds(use.domain.is_equal(arm.context)))
          positions.push_back(at);
      return positions;
    };
    const auto elementOf = [](const Use &use) {
      return std::tie(use.array, use.subscripts, use.offset, use.size);
    };
    const auto others = sureWritesOf(branch.children.back());
    for (const std::size_t first : sureWritesOf(branch.children.front()))
      for (const std::size_t second : others)
        if (!nest.uses[first].isSubsumed &&
            elementOf(nest.uses[first]) == elementOf(nest.uses[second])) {
          Use both = nest.uses[first];
          both.doubtDepth = Use::certain;
          nest.uses[first].isSubsumed = nest.uses[second].isSubsumed = true;
          expressions.note(std::move(both));
        }
  }

  void forgetWrittenIn(const Stmt *statement) {
    for (const Variable *variable : nest.variables.writtenIn(statement)) {
      state.values.erase(variable);
      if (variable != nullptr && variable->isSwapped)
        std::erase_if(state.values,
                      [](const auto &each) { return each.second.pointer.has_value(); });
    }
  }

  void readSwitch(Node &node, const SwitchStmt &choice) {
    node.kind = Kind::Switch;
    expressions.read(choice.getCond());
    forgetWrittenIn(choice.getBody());
    const FlowState before = state;
    state.doubtDepth = node.depth;
    switches.emplace_back(state, node.depth);
    readChild(node, choice.getBody());
    switches.pop_back();
    state = before;
    restoreDoubt(before.doubtDepth);
  }

  void readLabel(Node &node, const SwitchCase &label) {
    node.kind = Kind::Block;
    if (switches.size() == (switchesOutside.empty() ? 0 : switchesOutside.back()) ||
        state.doubtDepth > switches.back().second)
      refuse("early-exit", "jumps into a loop or a branch", &label);
    state = switches.back().first;
    readChild(node, label.getSubStmt());
  }

  void readLoop(Node &node) {
    node.kind = Kind::Loop;
    const auto *counted = dyn_cast<ForStmt>(node.statement);
    const Stmt *body = counted != nullptr               ? counted->getBody()
                       : isa<WhileStmt>(node.statement) ? cast<WhileStmt>(node.statement)->getBody()
                                                        : cast<DoStmt>(node.statement)->getBody();
    const Expr *condition = counted != nullptr ? counted->getCond()
                            : isa<WhileStmt>(node.statement)
                                ? cast<WhileStmt>(node.statement)->getCond()
                                : cast<DoStmt>(node.statement)->getCond();
    if (counted != nullptr && counted->getInit() != nullptr)
      readSimple(counted->getInit());
    node.repeatedFrom = nest.uses.size();
    node.breaks = breaksOut(body);
    const auto header = countingHeaderOf(*node.statement, nest.variables, nest.ast);
    const Value start = header && state.values.contains(header->counter)
                            ? state.values.at(header->counter)
                            : Value();
    for (const Stmt *part :
         {body, static_cast<const Stmt *>(condition),
          static_cast<const Stmt *>(counted != nullptr ? counted->getInc() : nullptr)})
      forgetWrittenIn(part);

    const FlowState before = state;
    if (header)
      count(node, *header, start);
    if (!node.counting || node.breaks)
      state.doubtDepth = node.depth;
    const FlowState atTop = state;
    if (condition != nullptr && !node.counting && !isa<DoStmt>(node.statement))
      expressions.test(condition);
    enclosingLoops.push_back(&node);
    switchesOutside.push_back(switches.size());
    readChild(node, body);
    switchesOutside.pop_back();
    enclosingLoops.pop_back();
    state = atTop;
    forgetWrittenIn(body);
    if (counted != nullptr && counted->getInc() != nullptr)
      expressions.read(counted->getInc());
    if (isa<DoStmt>(node.statement))
      expressions.test(condition);
    if (node.counting)
      expressions.loops.pop_back();
    state = before;
  }

  /// If the bounds are affine, enters the loop's iterations.
  void count(Node &node, const CountingHeader &header, const Value &start) {
    const Variable &counter = *header.counter;
    const auto firstNumber = expressions.exactly(start, counter.type);
    const auto first = firstNumber ? algebra.affine(*firstNumber) : std::nullopt;
    if (!first)
      return;
    const FlowState before = state;
    const std::size_t usesBefore = nest.uses.size();
    const int sign = header.step > 0 ? 1 : -1;
    const Polynomial own = algebra.variable(counter, true);
    state.values[&counter] = {own};
    std::optional<isl::pw_aff> limit;
    isl::set wrong = algebra.always().complement();
    for (const Bound &bound : header.bounds) {
      const auto end = limitIn(bound, own, counter.field, sign);
      if (!end) {
        state = before;
        nest.uses.resize(usesBefore);
        return;
      }
      const QualType compared = bound.counter->getType();
      const isl::pw_aff side = end->beyond.sub(end->last).sub(algebra.constant(sign));
      wrong = wrong.unite(expressions.outsideOf(first->add(side), compared));
      if (bound.relation == BO_NE)
        wrong = wrong.unite(sign > 0 ? first->add(side).gt_set(end->beyond)
                                     : first->add(side).lt_set(end->beyond));
      const isl::pw_aff farthest = end->last.add(algebra.constant(header.step));
      const isl::set runs = sign > 0 ? first->le_set(end->last) : first->ge_set(end->last);
      if (compared->isUnsignedIntegerType() || counter.type->isUnsignedIntegerType() ||
          nest.ast.getLangOpts().isSignedOverflowDefined())
        wrong = wrong.unite(
            runs.intersect(expressions.outsideOf(farthest, counter.type)
                               .unite(expressions.outsideOf(farthest.add(side), compared))));
      limit = !limit ? end->last : sign > 0 ? limit->min(end->last) : limit->max(end->last);
    }
    expressions.exclude(wrong);

    node.counting = {&counter, header.step, *first, *limit, header.isPlain};
    const isl::pw_aff value = *algebra.affine(own);
    isl::set range = sign > 0 ? value.ge_set(*first).intersect(value.le_set(*limit))
                              : value.le_set(*first).intersect(value.ge_set(*limit));
    if (std::abs(header.step) != 1)
      range = range.intersect(value.sub(*first)
                                  .mod(isl::val(value.ctx(), std::abs(header.step)))
                                  .eq_set(algebra.constant(0)));
    state.context = state.context.intersect(range).coalesce();
    expressions.loops.push_back(&node);
  }

  struct Limit {
    /// The counter's last possible value, and the left side's value that ends the loop.
    isl::pw_aff last;
    isl::pw_aff beyond;
  };

  /// For `i + offset < limit`, where neither `offset` nor `limit` changes in the loop.
  std::optional<Limit> limitIn(const Bound &bound, const Polynomial &counter,
                               const std::string &name, int sign) {
    const Value left = expressions.read(bound.counter);
    const auto right = expressions.exactly(expressions.read(bound.limit), bound.limit->getType());
    if (!left.number || !right)
      return std::nullopt;
    const Polynomial beyond =
        *right + (bound.relation == BO_LE || bound.relation == BO_GE ? sign : 0);
    const auto end = algebra.affine(beyond);
    const auto last = algebra.affine(beyond - (*left.number - counter) - sign);
    const isl::id id = algebra.id(name);
    if (!end || !last || holds(end->involves_param(id)) || holds(last->involves_param(id)))
      return std::nullopt;
    return Limit{*last, *end};
  }

  Nest &nest;
  Algebra &algebra;
  Expressions expressions;
  FlowState &state;
  std::vector<Node *> enclosingLoops;
  std::set<const Node *> doubtfulLoops;
  /// The state at each label, and the depth of the switch.
  std::vector<std::pair<FlowState, int>> switches;
  /// For each of the enclosing loops.
  std::vector<std::size_t> switchesOutside;
};

/// A struct and one of its members would be copied apart from each other.
void checkVariablesAreApart(const Nest &nest) {
  std::set<const Variable *> used;
  for (const Use &use : nest.uses)
    if (use.variable != nullptr && use.variable->type->isRecordType())
      used.insert(use.variable);
  for (const Variable *whole : used)
    for (const Use &use : nest.uses)
      if (const Variable *part = use.variable;
          part != nullptr && part != whole && part->root == whole->root &&
          (part->isWritten || whole->isWritten) && part->members.size() > whole->members.size() &&
          std::equal(whole->members.begin(), whole->members.end(), part->members.begin()))
        refuse("unsupported", fmt::format("uses '{}' both whole and by its members", whole->path),
               use.where);
}

} // namespace

void readNest(Nest &nest, Callees &callees) {
  Reader(nest, callees)
      .read(nest.root.emplace(Node{Kind::Simple, &nest.loop, 0, nest.algebra.always()}));
  checkVariablesAreApart(nest);
}

} // namespace parloom::nests
