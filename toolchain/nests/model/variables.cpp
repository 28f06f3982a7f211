#include "toolchain/nests/model/variables.h"

using namespace clang;

namespace parloom::nests {
namespace {

/// The variable that holds an lvalue, unless a pointer leads to it.
const VarDecl *holderOf(const Expr *lvalue) {
  lvalue = lvalue->IgnoreParenImpCasts();
  if (const auto *member = dyn_cast<MemberExpr>(lvalue))
    return member->isArrow() ? nullptr : holderOf(member->getBase());
  return declarationIn(lvalue);
}

} // namespace

Variables::Variables(const FunctionDecl &function, const Stmt &nest)
    : context(function.getASTContext()) {
  forEachIn(function.getBody(), [&](const Stmt *statement) {
    const auto *unary = dyn_cast<UnaryOperator>(statement);
    const auto *cast = dyn_cast<CastExpr>(statement);
    if (unary != nullptr && unary->getOpcode() == UO_AddrOf)
      addressesTaken.insert(holderOf(unary->getSubExpr()));
    else if (cast != nullptr && cast->getCastKind() == CK_ArrayToPointerDecay)
      addressesTaken.insert(holderOf(cast->getSubExpr()));
  });
  forEachIn(&nest, [&](const Stmt *statement) {
    if (const auto *declarations = dyn_cast<DeclStmt>(statement))
      for (const Decl *declaration : declarations->decls())
        locals.emplace(dyn_cast<VarDecl>(declaration), declarations);
    const Expr *target = targetOf(statement);
    if (const auto *member = dyn_cast_or_null<MemberExpr>(target))
      assigned.insert(member->getMemberDecl());
    else if (const VarDecl *declaration = declarationIn(target))
      assigned.insert(declaration);
  });
  forEachIn(&nest, [&](const Stmt *statement) {
    if (const Expr *target = targetOf(statement))
      if (Variable *variable = find(target))
        variable->isWritten = true;
  });
  findSwaps(nest);
}

void Variables::findSwaps(const Stmt &nest) {
  std::set<const Variable *> targets;
  std::set<const Variable *> sources;
  forEachIn(&nest, [&](const Stmt *statement) {
    if (const auto copy = copyIn(statement)) {
      targets.insert(copy->to);
      sources.insert(copy->from);
    }
  });
  for (Variable &variable : variables)
    variable.isSwapped = variable.declaration == nullptr && targets.contains(&variable) &&
                         sources.contains(&variable);
}

std::optional<PointerCopy> Variables::copyIn(const Stmt *statement) {
  const Variable *to = nullptr;
  const Expr *value = nullptr;
  if (const auto *binary = dyn_cast<BinaryOperator>(statement);
      binary != nullptr && binary->getOpcode() == BO_Assign) {
    to = find(binary->getLHS());
    value = binary->getRHS();
  } else if (const auto *declaring = dyn_cast<DeclStmt>(statement);
             declaring != nullptr && declaring->isSingleDecl()) {
    const auto *declaration = dyn_cast<VarDecl>(declaring->getSingleDecl());
    to = declaration != nullptr ? &of(*declaration) : nullptr;
    value = declaration != nullptr ? declaration->getInit() : nullptr;
  }
  if (to == nullptr || value == nullptr || !to->type->isPointerType())
    return std::nullopt;
  const Variable *from = find(value->IgnoreParenImpCasts());
  if (from == nullptr || !from->type->isPointerType())
    return std::nullopt;
  const QualType element = context.getBaseElementType(to->type->getPointeeType());
  return context.hasSameUnqualifiedType(element,
                                        context.getBaseElementType(from->type->getPointeeType()))
             ? std::optional<PointerCopy>({to, from})
             : std::nullopt;
}

Variable *Variables::find(const Expr *lvalue) {
  lvalue = lvalue->IgnoreParens();
  if (const auto *member = dyn_cast<MemberExpr>(lvalue))
    return memberOf(*member);
  const VarDecl *declaration = isa<DeclRefExpr>(lvalue) ? declarationIn(lvalue) : nullptr;
  return declaration != nullptr ? &of(*declaration) : nullptr;
}

Variable *Variables::memberOf(const MemberExpr &member) {
  const Variable *base = find(member.getBase()->IgnoreParenImpCasts());
  const auto *field = cast<FieldDecl>(member.getMemberDecl());
  if (base == nullptr || base->declaration != nullptr || base->type->isArrayType() ||
      field->getParent()->isUnion() || field->isBitField() || field->getName().empty())
    return nullptr;
  const Decl *last =
      base->members.empty() ? static_cast<const Decl *>(base->root) : base->members.back();
  if (assigned.contains(last))
    return nullptr;

  Variable variable = *base;
  variable.members.push_back(field);
  for (Variable &known : variables)
    if (known.root == variable.root && known.members == variable.members)
      return &known;
  variable.type = member.getType();
  variable.path += (member.isArrow() ? "->" : ".") + field->getNameAsString();
  variable.name += "_" + field->getNameAsString();
  while (!isFree(variable.name))
    variable.name += '_';
  variable.isWritten = false;
  if (member.isArrow()) {
    variable.links.push_back(base);
    variable.isExposed = true;
  }
  return &add(std::move(variable));
}

Variable &Variables::of(const VarDecl &declaration) {
  const VarDecl *root = declaration.getCanonicalDecl();
  for (Variable &known : variables)
    if (known.root == root && known.members.empty())
      return known;
  Variable variable;
  variable.root = root;
  variable.type = root->getMostRecentDecl()->getType();
  variable.path = variable.name = root->getNameAsString();
  variable.declaration = locals.contains(root) ? locals.at(root) : nullptr;
  variable.isWritten = variable.declaration != nullptr;
  variable.isExposed = variable.declaration == nullptr &&
                       (root->hasGlobalStorage() || addressesTaken.contains(root));
  return add(std::move(variable));
}

Variable &Variables::add(Variable variable) {
  variable.field = variable.name;
  const auto isTaken = [&](const std::string &name) {
    return llvm::any_of(variables, [&](const Variable &other) { return other.field == name; });
  };
  for (int copy = 2; isTaken(variable.field) || (copy > 2 && !isFree(variable.field)); ++copy)
    variable.field = fmt::format("{}{}", variable.name, copy);
  if (!variable.members.empty())
    variable.name = variable.field;
  return variables.emplace_back(std::move(variable));
}

std::set<const Variable *> Variables::writtenIn(const Stmt *statement) {
  std::set<const Variable *> written;
  forEachIn(statement, [&](const Stmt *part) {
    if (const auto *declarations = dyn_cast<DeclStmt>(part))
      for (const Decl *declaration : declarations->decls())
        if (const auto *variable = dyn_cast<VarDecl>(declaration))
          written.insert(&of(*variable));
    if (const Expr *target = targetOf(part))
      written.insert(find(target));
  });
  return written;
}

bool Variables::isFree(const std::string &name) const {
  return context.Idents.find(name) == context.Idents.end();
}

} // namespace parloom::nests
