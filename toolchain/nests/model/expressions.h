// Follows C's expressions symbolically, and records what they read and write.
#pragma once

#include "toolchain/nests/model/callees.h"
#include "toolchain/nests/model/nest.h"

namespace parloom::nests {

/// An element of an array or a part of one; or with no array, private or constant memory.
struct Place {
  Array *array = nullptr;
  std::vector<Polynomial> subscripts = {};
  /// Once it is inside a struct.
  std::optional<Polynomial> offset = {};
  /// Its last subscript was computed in 32 bits, so nothing more may be added to it.
  bool isSealed = false;
};

/// Where a condition may be true, and where false.
struct Truth {
  isl::set yes;
  isl::set no;
  bool isExact;
};

struct Value {
  std::optional<Polynomial> number = {};
  /// The number is right only modulo the size of its type.
  bool mayWrap = false;
  std::optional<Place> pointer = {};
  std::optional<Truth> truth = {};
};

/// What is known at one point of the nest.
struct FlowState {
  isl::set context;
  int doubtDepth = Use::certain;
  std::map<const Variable *, Value> values = {};
  std::map<const Variable *, std::size_t> dominators = {};

  /// Keeps what also holds on the other path.
  void joinWith(const FlowState &other);
};

class Expressions {
public:
  Expressions(Nest &nest, Callees &callees)
      : state{nest.algebra.always()}, nest(nest), algebra(nest.algebra), callees(callees) {}

  Value read(const clang::Expr *expression);
  Truth test(const clang::Expr *condition);
  /// Its value as an integer without bounds, which must then fit its type.
  std::optional<Polynomial> exactly(const Value &value, clang::QualType type);
  void assign(const Variable &variable, Value value, const clang::Stmt *where);
  void noteVariable(const Variable &variable, bool writes, const clang::Stmt *where);
  void note(Use use);
  /// Adds to the nest's violations, for the iterations in which this point is reached.
  void exclude(const isl::set &values);
  [[nodiscard]] isl::set outsideOf(const isl::pw_aff &value, clang::QualType type) const;

  FlowState state;
  /// The statement that is being read, and the counted loops around it.
  Node *node = nullptr;
  std::vector<const Node *> loops;

private:
  // In expressions.cpp.
  Value readCast(const clang::CastExpr &cast);
  Value readUnary(const clang::UnaryOperator &unary);
  Value readBinary(const clang::BinaryOperator &binary);
  Value readAssignment(const clang::Expr &assignment);
  Value readLogical(const clang::BinaryOperator &binary);
  Value readChoice(const clang::ConditionalOperator &choice);
  Value readCall(const clang::CallExpr &call);
  template <typename Read> auto under(const Truth &truth, bool outcome, Read read);

  // In integers.cpp.
  Value calculate(clang::BinaryOperatorKind kind, const Value &left, const Value &right,
                  clang::QualType type);
  Value convert(Value value, clang::QualType from, clang::QualType to);
  Truth compare(clang::BinaryOperatorKind kind, const Value &left, const Value &right,
                clang::QualType type);
  std::optional<isl::pw_aff> affine(const Value &value, clang::QualType type);
  [[nodiscard]] Truth unknown() const { return {algebra.always(), algebra.always(), false}; }

  // In places.cpp.
  Value load(const clang::Expr *lvalue);
  Value addressIn(const Variable &variable, const clang::Expr *where);
  Place locate(const clang::Expr *lvalue);
  Place pointee(const clang::Expr *pointer);
  Place decay(const clang::Expr *array);
  Place advance(Place place, const clang::Expr *pointer, const clang::Expr *distance, int sign);
  void access(const Place &place, clang::QualType type, bool writes, const clang::Stmt *where);
  void readThrough(Place place, clang::QualType pointee, const PointerRead &read, bool isCertain,
                   const clang::Stmt *where);

  Nest &nest;
  Algebra &algebra;
  Callees &callees;
};

} // namespace parloom::nests
