#include "toolchain/nests/model/expressions.h"

using namespace clang;

namespace parloom::nests {
namespace {

bool isSame(const Value &left, const Value &right) {
  const auto partsOf = [](const Place &place) {
    return std::tie(place.array, place.subscripts, place.offset, place.isSealed);
  };
  return left.number == right.number && left.mayWrap == right.mayWrap &&
         left.pointer.has_value() == right.pointer.has_value() &&
         (!left.pointer || partsOf(*left.pointer) == partsOf(*right.pointer));
}

[[noreturn]] void refuseExpression(const Expr *expression) {
  refuse("unsupported", "has a kind of expression that the analysis does not know", expression);
}

bool hasOwnFloatRules(const Expr *expression) {
  if (const auto *binary = dyn_cast<BinaryOperator>(expression))
    return binary->hasStoredFPFeatures();
  const auto *call = dyn_cast<CallExpr>(expression);
  return call != nullptr && call->hasStoredFPFeatures();
}

} // namespace

void FlowState::joinWith(const FlowState &other) {
  std::erase_if(values, [&](const auto &each) {
    return !other.values.contains(each.first) || !isSame(each.second, other.values.at(each.first));
  });
  std::erase_if(dominators,
                [&](const auto &each) { return !other.dominators.contains(each.first); });
  for (auto &[variable, position] : dominators)
    position = std::min(position, other.dominators.at(variable));
}

Value Expressions::read(const Expr *expression) {
  expression = expression->IgnoreParens();
  const QualType type = expression->getType();
  if (type.isVolatileQualified() || type->isAtomicType())
    refuse("side-effect", "uses a volatile or atomic object", expression);
  if (Expr::EvalResult result; type->isIntegerType() && !isa<CastExpr>(expression) &&
                               expression->isIntegerConstantExpr(nest.ast) &&
                               expression->EvaluateAsInt(result, nest.ast)) {
    const auto number = result.Val.getInt().tryExtValue();
    return number && std::abs(*number / 2) < 1L << 40 ? Value{*number} : Value();
  }
  if (hasOwnFloatRules(expression))
    refuse("unsupported", "is under a floating-point pragma", expression);
  node->operations += operationsOf(expression);

  if (const auto *cast = dyn_cast<CastExpr>(expression))
    return readCast(*cast);
  if (targetOf(expression) != nullptr)
    return readAssignment(*expression);
  if (const auto *unary = dyn_cast<UnaryOperator>(expression))
    return readUnary(*unary);
  if (const auto *binary = dyn_cast<BinaryOperator>(expression))
    return readBinary(*binary);
  if (const auto *choice = dyn_cast<ConditionalOperator>(expression))
    return readChoice(*choice);
  if (const auto *call = dyn_cast<CallExpr>(expression))
    return readCall(*call);
  // Such as a member of a struct that a function returns.
  if (const auto *member = dyn_cast<MemberExpr>(expression);
      member != nullptr && member->isPRValue())
    read(member->getBase());
  else if (const auto *list = dyn_cast<InitListExpr>(expression);
           list != nullptr && holdsNoPointer(type))
    llvm::for_each(list->inits(), [&](const Expr *part) { read(part); });
  else if (!isa<FloatingLiteral, ImaginaryLiteral, ImplicitValueInitExpr>(expression))
    refuseExpression(expression);
  return {};
}

Value Expressions::readCast(const CastExpr &cast) {
  const Expr *operand = cast.getSubExpr();
  switch (cast.getCastKind()) {
  case CK_LValueToRValue:
    return load(operand);
  case CK_ArrayToPointerDecay:
    return {.pointer = decay(operand)};
  case CK_NoOp:
    return read(operand);
  case CK_IntegralCast:
    return convert(read(operand), operand->getType(), cast.getType());
  case CK_IntegralToBoolean:
    return {.truth = test(operand)};
  case CK_BitCast:
    // C counts the addition of `const` among these.
    if (cast.getType()->isPointerType() && operand->getType()->isPointerType() &&
        nest.ast.hasSameUnqualifiedType(cast.getType()->getPointeeType(),
                                        operand->getType()->getPointeeType()))
      return read(operand);
    [[fallthrough]];
  default:
    if (cast.getType()->isPointerType() || operand->getType()->isPointerType())
      refuse("pointer", "converts a pointer", &cast);
    read(operand);
    return {};
  }
}

Value Expressions::readUnary(const UnaryOperator &unary) {
  const Expr *operand = unary.getSubExpr();
  switch (unary.getOpcode()) {
  case UO_AddrOf:
    return {.pointer = locate(operand)};
  case UO_Plus:
    return read(operand);
  case UO_Minus:
    return calculate(BO_Sub, {0}, read(operand), unary.getType());
  case UO_LNot: {
    const Truth truth = test(operand);
    return {.truth = Truth{truth.no, truth.yes, truth.isExact}};
  }
  case UO_Not:
    read(operand);
    return {};
  default:
    refuseExpression(&unary);
  }
}

Value Expressions::readBinary(const BinaryOperator &binary) {
  const Expr *left = binary.getLHS();
  const Expr *right = binary.getRHS();
  if (binary.isLogicalOp())
    return readLogical(binary);
  if (binary.isCommaOp()) {
    read(left);
    return read(right);
  }
  if (binary.getType()->isPointerType()) {
    if (right->getType()->isPointerType())
      std::swap(left, right);
    return {.pointer = advance(pointee(left), left, right, binary.getOpcode() == BO_Add ? 1 : -1)};
  }
  if (left->getType()->isPointerType())
    refuse("pointer", "compares or subtracts pointers", &binary);
  const Value first = read(left);
  const Value second = read(right);
  if (binary.isComparisonOp())
    return {.truth = compare(binary.getOpcode(), first, second, left->getType())};
  return calculate(binary.getOpcode(), first, second, binary.getType());
}

Value Expressions::readAssignment(const Expr &assignment) {
  const Expr *target = targetOf(&assignment);
  const auto *binary = dyn_cast<BinaryOperator>(&assignment);
  const bool isUpdate = binary == nullptr || binary->isCompoundAssignmentOp();
  if (target->getType().isVolatileQualified() || target->getType()->isAtomicType())
    refuse("side-effect", "uses a volatile or atomic object", target);
  if (isUpdate && target->getType()->isPointerType())
    refuse("not-affine", "advances a pointer; a subscript would do", &assignment);
  Value value = binary != nullptr ? read(binary->getRHS()) : Value();
  if (isUpdate)
    value = {};

  if (const Variable *variable = nest.variables.find(target)) {
    if (variable->isSwapped)
      refuse("pointer", fmt::format("points '{}' at other than one of its arrays", variable->path),
             &assignment);
    if (isUpdate)
      noteVariable(*variable, false, target);
    assign(*variable, value, target);
  } else {
    const Place place = locate(target);
    if (!holdsNoPointer(target->getType()))
      refuse("pointer", "stores a pointer in an array or struct", &assignment);
    if (isUpdate)
      access(place, target->getType(), false, target);
    access(place, target->getType(), true, target);
  }
  return value;
}

/// For a part of an expression that is evaluated only if `truth` has this outcome.
template <typename Read> auto Expressions::under(const Truth &truth, bool outcome, Read read) {
  const FlowState before = state;
  state.context = state.context.intersect(outcome ? truth.yes : truth.no);
  state.doubtDepth = truth.isExact ? state.doubtDepth : node->depth;
  auto result = read();
  state.joinWith(before);
  state.context = before.context;
  state.doubtDepth = before.doubtDepth;
  return result;
}

Value Expressions::readLogical(const BinaryOperator &binary) {
  const bool isAnd = binary.getOpcode() == BO_LAnd;
  const Truth left = test(binary.getLHS());
  const Truth right = under(left, isAnd, [&] { return test(binary.getRHS()); });
  return {.truth =
              Truth{(isAnd ? left.yes.intersect(right.yes) : left.yes.unite(right.yes)).coalesce(),
                    (isAnd ? left.no.unite(right.no) : left.no.intersect(right.no)).coalesce(),
                    left.isExact && right.isExact}};
}

Value Expressions::readChoice(const ConditionalOperator &choice) {
  if (choice.getType()->isPointerType())
    refuse("pointer", "chooses between two pointers", &choice);
  const Truth truth = test(choice.getCond());
  const auto arm = [&](const Expr *expression, bool outcome) {
    return under(truth, outcome, [&] { return affine(read(expression), choice.getType()); });
  };
  const auto yes = arm(choice.getTrueExpr(), true);
  const auto no = arm(choice.getFalseExpr(), false);
  if (!truth.isExact || !yes || !no)
    return {};
  const isl::pw_aff value =
      yes->intersect_params(truth.yes).union_add(no->intersect_params(truth.no)).coalesce();
  const bool varies = llvm::any_of(loops, [&](const Node *loop) {
    return holds(value.involves_param(algebra.id(loop->counting->counter->field)));
  });
  return {algebra.opaque(value, varies)};
}

Value Expressions::readCall(const CallExpr &call) {
  const FunctionDecl *function = call.getDirectCallee();
  if (function == nullptr)
    refuse("unknown-call", "calls through a pointer", &call);
  if (function->getName().starts_with("__builtin_") && call.isEvaluatable(nest.ast))
    return {};
  const Callee &callee = callees.of(*function);
  if (!callee.impurity.empty())
    refuse("unknown-call",
           fmt::format("calls '{}', which {}", function->getNameAsString(), callee.impurity),
           &call);
  if (function->getFirstDecl()->isLocalExternDecl() || function == &nest.function)
    refuse("unknown-call", "calls a function that is not declared before this one", &call);
  node->operations += callee.operations;
  node->errors |= callee.errors;
  nest.externals.insert(callee.externals.begin(), callee.externals.end());
  nest.libraryCalls.insert(callee.libraryCalls.begin(), callee.libraryCalls.end());
  for (const VarDecl *global : callee.globals) {
    const Variable &variable = nest.variables.of(*global);
    if (variable.isWritten)
      refuse("unknown-call",
             fmt::format("calls '{}', which reads '{}', which the nest writes",
                         function->getNameAsString(), variable.path),
             &call);
    nest.readByCallees.insert(&variable);
  }
  for (unsigned number = 0; number < call.getNumArgs(); ++number) {
    const Expr *argument = call.getArg(number);
    if (!argument->getType()->isPointerType()) {
      read(argument);
      continue;
    }
    const Place place = pointee(argument);
    for (const PointerRead &bytes : callee.reads)
      if (bytes.parameter == number)
        readThrough(place, argument->getType()->getPointeeType(), bytes, !callee.hasBranches,
                    argument);
  }
  return {};
}

Truth Expressions::test(const Expr *condition) {
  if (condition->getType()->isPointerType())
    refuse("pointer", "tests a pointer", condition);
  const Value value = read(condition);
  return value.truth ? *value.truth : compare(BO_NE, value, {0}, condition->getType());
}

void Expressions::assign(const Variable &variable, Value value, const Stmt *where) {
  noteVariable(variable, true, where);
  state.dominators[&variable] = nest.uses.size() - 1;
  value.truth.reset();
  state.values[&variable] = std::move(value);
}

void Expressions::noteVariable(const Variable &variable, bool writes, const Stmt *where) {
  if (!variable.isAddress() && !holdsNoPointer(variable.type))
    refuse("pointer", fmt::format("copies '{}', which holds a pointer", variable.path), where);
  Use use{where, &variable};
  use.writes = writes;
  if (const auto last = state.dominators.find(&variable); last != state.dominators.end())
    use.dominator = last->second;
  note(std::move(use));
}

void Expressions::note(Use use) {
  constexpr std::size_t mostUses = 2000;
  if (nest.uses.size() == mostUses)
    refuse("too-complex", fmt::format("is in a nest of more than {} accesses", mostUses),
           use.where);
  use.domain = state.context;
  use.loops = loops;
  use.doubtDepth = std::max(use.doubtDepth, state.doubtDepth);
  nest.uses.push_back(std::move(use));
}

} // namespace parloom::nests
