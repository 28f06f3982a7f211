// Follows pointers and subscripts to the elements that they mean.
#include "toolchain/nests/model/expressions.h"

using namespace clang;

namespace parloom::nests {
namespace {

std::int64_t sizeOf(QualType type, const ASTContext &ast) {
  return ast.getTypeSizeInChars(type).getQuantity();
}

Array &arrayOf(const Variable &variable, Nest &nest, const Stmt *where) {
  for (Array &array : nest.arrays)
    if (array.variable == &variable)
      return array;
  Array array{&variable, static_cast<int>(nest.arrays.size())};
  array.group = array.number;
  QualType inner = variable.element(nest.ast);
  array.hasRows = inner->isPointerType();
  array.rank = array.hasRows ? 2 : 1;
  inner = array.hasRows ? inner->getPointeeType() : inner;
  for (; inner->isArrayType(); ++array.rank)
    inner = nest.ast.getAsArrayType(inner)->getElementType();
  array.element = inner;
  if (!inner->isArithmeticType() && !inner->isRecordType())
    refuse("pointer",
           fmt::format("follows '{}' through more than one table of pointers", variable.path),
           where);
  if (array.rank > 5 || inner->isIncompleteType())
    refuse("unsupported", fmt::format("uses '{}', which has too many dimensions", variable.path),
           where);
  return nest.arrays.emplace_back(array);
}

} // namespace

bool isConstantTable(const Variable &variable) {
  return variable.members.empty() && variable.root->isFileVarDecl() &&
         !variable.type->isScalarType() && holdsNoPointer(variable.type) &&
         variable.type.isConstant(variable.root->getASTContext()) &&
         variable.root->getTLSKind() == VarDecl::TLS_None;
}

Value Expressions::load(const Expr *lvalue) {
  lvalue = lvalue->IgnoreParens();
  const QualType type = lvalue->getType();
  if (type.isVolatileQualified() || type->isAtomicType())
    refuse("side-effect", "uses a volatile or atomic object", lvalue);
  if (const auto *literal = dyn_cast<CompoundLiteralExpr>(lvalue))
    return read(literal->getInitializer());
  if (const Variable *variable = nest.variables.find(lvalue)) {
    if (type->isPointerType())
      return addressIn(*variable, lvalue);
    noteVariable(*variable, false, lvalue);
    if (variable->isWritten)
      return state.values.contains(variable) ? state.values.at(variable) : Value();
    if (!type->isIntegerType() || nest.ast.getIntWidth(type) > 64)
      return {};
    return {algebra.variable(*variable, false)};
  }

  Place place = locate(lvalue);
  if (!type->isPointerType()) {
    if (!holdsNoPointer(type))
      refuse("pointer", "copies a struct that holds a pointer", lvalue);
    access(place, type, false, lvalue);
    return {};
  }
  if (place.array == nullptr || !place.array->hasRows || place.subscripts.size() != 1)
    refuse("pointer", "follows a pointer that it loads from an array or struct", lvalue);
  Use use{lvalue, nullptr, place.array};
  use.loadsRow = true;
  use.subscripts = place.subscripts;
  note(std::move(use));
  place.subscripts.emplace_back();
  place.isSealed = false;
  return {.pointer = place};
}

Value Expressions::addressIn(const Variable &variable, const Expr *where) {
  if (variable.type->isArrayType() &&
      (variable.declaration != nullptr || isConstantTable(variable))) {
    if (variable.declaration != nullptr)
      noteVariable(variable, false, where);
    return {.pointer = Place()};
  }
  noteVariable(variable, false, where);
  if (!variable.isWritten || variable.isSwapped)
    return {.pointer = Place{&arrayOf(variable, nest, where), {0}}};
  if (!state.values.contains(&variable) || !state.values.at(&variable).pointer)
    refuse("pointer", fmt::format("uses '{}', which may point to several places", variable.path),
           where);
  return state.values.at(&variable);
}

Place Expressions::pointee(const Expr *pointer) {
  const Value value = read(pointer);
  if (!value.pointer)
    refuse("pointer", "follows a pointer that it cannot trace to an array", pointer);
  return *value.pointer;
}

Place Expressions::decay(const Expr *array) {
  if (const Variable *variable = nest.variables.find(array))
    return *addressIn(*variable, array).pointer;
  Place place = locate(array);
  place.isSealed = false;
  if (!place.offset)
    place.subscripts.emplace_back();
  return place;
}

Place Expressions::locate(const Expr *lvalue) {
  lvalue = lvalue->IgnoreParens();
  if (const auto *subscript = dyn_cast<ArraySubscriptExpr>(lvalue)) {
    node->operations += operationsOf(lvalue);
    return advance(pointee(subscript->getBase()), subscript->getBase(), subscript->getIdx(), 1);
  }
  if (const auto *unary = dyn_cast<UnaryOperator>(lvalue);
      unary != nullptr && unary->getOpcode() == UO_Deref)
    return pointee(unary->getSubExpr());
  if (const Variable *variable = nest.variables.find(lvalue)) {
    if (variable->type->isScalarType() ||
        (variable->declaration == nullptr && !isConstantTable(*variable)))
      refuse("pointer", fmt::format("needs the address of '{}'", variable->path), lvalue);
    if (variable->declaration != nullptr)
      noteVariable(*variable, false, lvalue);
    return {};
  }
  const auto *member = dyn_cast<MemberExpr>(lvalue);
  if (member == nullptr)
    refuse("unsupported", "uses a string, or another object that has no name", lvalue);
  Place place = member->isArrow() ? pointee(member->getBase()) : locate(member->getBase());
  if (member->refersToBitField() && place.array != nullptr)
    refuse("unsupported", "uses a bit-field", lvalue);
  place.isSealed = false;
  place.offset = place.offset.value_or(0) +
                 static_cast<std::int64_t>(nest.ast.getFieldOffset(member->getMemberDecl()) / 8);
  return place;
}

Place Expressions::advance(Place place, const Expr *pointer, const Expr *distance, int sign) {
  const double operations = node->operations;
  const Value value = read(distance);
  // The compiler hoists an affine subscript, or folds it into the address.
  node->operations = value.number ? operations : node->operations;
  if (place.array == nullptr)
    return place;
  const QualType type = distance->getType();
  // Addresses wrap just as 64-bit integers do.
  auto steps = nest.ast.getIntWidth(type) == 64 ? value.number : exactly(value, type);
  const bool wasSealed = place.isSealed;
  if (!steps && value.number && nest.ast.getIntWidth(type) == 32 && sign > 0 &&
      place.array->rank == 1 && !place.offset && place.subscripts.back() == Polynomial()) {
    steps = value.number;
    place.isSealed = place.array->isNarrow = true;
  }
  if (!steps || wasSealed)
    refuse("not-affine",
           fmt::format("has a subscript of '{}' that is not affine in the loops' counters",
                       place.array->variable->path),
           distance);
  if (place.offset)
    place.offset =
        *place.offset + *steps * (sign * sizeOf(pointer->getType()->getPointeeType(), nest.ast));
  else
    place.subscripts.back() = place.subscripts.back() + *steps * sign;
  return place;
}

void Expressions::access(const Place &place, QualType type, bool writes, const Stmt *where) {
  if (place.array == nullptr)
    return;
  Use use{where, nullptr, place.array, writes};
  use.subscripts = place.subscripts;
  use.offset = place.offset.value_or(0);
  use.size = sizeOf(type, nest.ast);
  note(std::move(use));
}

void Expressions::readThrough(Place place, QualType pointee, const PointerRead &read,
                              bool isCertain, const Stmt *where) {
  if (place.array == nullptr)
    return;
  if (place.subscripts.size() != place.array->rank || place.isSealed)
    refuse("pointer", "passes several rows of an array to a function", where);
  Use use{where, nullptr, place.array};
  use.subscripts = place.subscripts;
  use.size = read.size;
  use.doubtDepth = isCertain ? Use::certain : node->depth;
  if (place.offset) {
    use.offset = *place.offset + read.offset;
  } else {
    const std::int64_t size = sizeOf(pointee, nest.ast);
    const std::int64_t elements = llvm::divideFloorSigned(read.offset, size);
    use.subscripts.back() = use.subscripts.back() + elements;
    use.offset = read.offset - elements * size;
  }
  note(std::move(use));
}

} // namespace parloom::nests
