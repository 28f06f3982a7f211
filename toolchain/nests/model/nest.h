// A nest of loops as the generator sees it: a tree of statements, and all their accesses in the
// order of the source.
#pragma once

#include "toolchain/nests/model/polynomial.h"
#include "toolchain/nests/model/variables.h"

#include <list>

namespace parloom::nests {

struct Array {
  const Variable *variable;
  int number;
  /// The same for those that exchange their addresses.
  int group = 0;
  /// Its first subscript selects a pointer to a row.
  bool hasRows = false;
  /// A subscript is computed in 32 bits that may wrap.
  bool isNarrow = false;
  clang::QualType element = {};
  /// The subscripts that the source gives it.
  std::size_t rank = 0;
  /// In elements, of the dimensions into which a single subscript has been split, but the last.
  std::vector<isl::pw_aff> strides = {};

  /// Structs get one more dimension, for their bytes.
  [[nodiscard]] bool hasMembers() const { return element->isRecordType(); }
};

/// A `for` loop that counts between affine bounds.
struct Counting {
  const Variable *counter;
  std::int64_t step;
  isl::pw_aff first;
  /// The counter does not go beyond this.
  isl::pw_aff limit;
  /// Whether the header does nothing else.
  bool isPlain;

  [[nodiscard]] int sign() const { return step > 0 ? 1 : -1; }
};

struct Node {
  enum class Kind : std::uint8_t { Simple, Copy, Jump, Block, Branch, Switch, Loop };

  Kind kind;
  const clang::Stmt *statement;
  int depth;
  /// The iterations of the loops around it in which it may run.
  isl::set context;
  /// For a branch its two arms, of which the second may be missing. For a loop its body.
  std::list<Node> children = {};
  /// Positions among the nest's uses. A loop's repeated part starts at `repeatedFrom`.
  std::size_t begin = 0;
  std::size_t repeatedFrom = 0;
  std::size_t end = 0;
  /// Without those of its children.
  double operations = 0;
  /// The values of errno that its own calls may set, as bits.
  unsigned errors = 0;

  std::optional<Counting> counting = {};
  bool breaks = false;
  bool continues = false;
  PointerCopy copy = {};

  [[nodiscard]] bool holdsLoop() const {
    return kind == Kind::Loop || llvm::any_of(children, std::mem_fn(&Node::holdsLoop));
  }
  template <typename Visit> void forEach(const Visit &visit) const {
    visit(*this);
    for (const Node &child : children)
      child.forEach(visit);
  }
};

/// One read or write of a variable or of an array's elements.
struct Use {
  static constexpr int certain = -1;

  const clang::Stmt *where = nullptr;
  const Variable *variable = nullptr;
  Array *array = nullptr;
  bool writes = false;
  /// Only the pointer to a row is loaded.
  bool loadsRow = false;
  /// A write in one arm of a branch for which a later use stands, since the other arm has it too.
  bool isSubsumed = false;

  std::vector<Polynomial> subscripts = {};
  /// Within a struct.
  Polynomial offset = {};
  std::int64_t size = 0;
  /// The affine form of `subscripts`, once the array has its shape.
  std::vector<isl::pw_aff> indices = {};

  isl::set domain = {};
  /// The counted ones around it, outermost first.
  std::vector<const Node *> loops = {};
  /// That of the innermost statement by which the data decide whether it happens.
  int doubtDepth = certain;
  /// For a variable: the position of the last write that is sure to come before it.
  std::optional<std::size_t> dominator = {};

  [[nodiscard]] bool isCertainIn(const Node &node) const { return doubtDepth < node.depth; }
  [[nodiscard]] bool touchesElements() const {
    return array != nullptr && !loadsRow && !isSubsumed;
  }
};

class Callees;

struct Nest {
  Nest(const clang::FunctionDecl &function, const clang::Stmt &loop, isl::ctx isl)
      : function(function), loop(loop), ast(function.getASTContext()), variables(function, loop),
        algebra(isl, [this](const std::string &name) { return variables.isFree(name); }),
        violations(algebra.always().complement()) {}

  const clang::FunctionDecl &function;
  const clang::Stmt &loop;
  clang::ASTContext &ast;
  Variables variables;
  Algebra algebra;
  /// The parameters' values under which C's integers would not behave as the model's do.
  isl::set violations;

  std::optional<Node> root;
  std::vector<Use> uses;
  std::deque<Array> arrays;
  /// Global variables that the functions which it calls read.
  std::set<const Variable *> readByCallees;
  /// Functions in other files that it needs to be pure, by name.
  std::map<std::string, const clang::FunctionDecl *> externals;
  /// Likewise those that it needs to be libm's.
  std::set<std::string> libraryCalls;

  [[nodiscard]] llvm::ArrayRef<Use> usesIn(const Node &node) const {
    return llvm::ArrayRef(uses).slice(node.begin, node.end - node.begin);
  }
};

/// Fills in the tree, the uses and the arrays. Throws Refusal.
void readNest(Nest &nest, Callees &callees);

/// Makes every subscript affine, by splitting `a[i * n + j]` into two. Throws Refusal.
void shapeArrays(Nest &nest);

/// Whether a struct or array has the same value on every rank from the start.
bool isConstantTable(const Variable &variable);

} // namespace parloom::nests
