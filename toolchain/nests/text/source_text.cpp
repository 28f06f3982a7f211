#include "toolchain/nests/text/source_text.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

using namespace clang;

namespace parloom::nests {
namespace {

/// Without the typedefs and `typeof`s that would mean nothing outside the function.
QualType nameableForm(QualType type, const ASTContext &ast) {
  const auto *alias = type->getAs<TypedefType>();
  if (alias != nullptr && alias->getDecl()->isDefinedOutsideFunctionOrMethod())
    return ast.getQualifiedType(ast.getTypedefType(alias->getDecl()), type.getQualifiers());
  if (type->isPointerType())
    return ast.getQualifiedType(ast.getPointerType(nameableForm(type->getPointeeType(), ast)),
                                type.getQualifiers());
  if (const ConstantArrayType *array = ast.getAsConstantArrayType(type))
    return ast.getConstantArrayType(nameableForm(array->getElementType(), ast), array->getSize(),
                                    nullptr, ArraySizeModifier::Normal, 0);
  if (const auto *enumeration = type->getAs<EnumType>())
    return ast.getQualifiedType(enumeration->getDecl()->getIntegerType(), type.getQualifiers());
  const RecordDecl *record = type->getAsRecordDecl();
  if (record != nullptr && record->getTypedefNameForAnonDecl() != nullptr &&
      record->isDefinedOutsideFunctionOrMethod())
    return ast.getQualifiedType(ast.getTypedefType(record->getTypedefNameForAnonDecl()),
                                type.getQualifiers());
  if (type->isVariablyModifiedType())
    refuse("unsupported", "declares a pointer to an array of variable length", nullptr);
  if (record != nullptr &&
      (record->getName().empty() || !record->isDefinedOutsideFunctionOrMethod()))
    refuse("unsupported", "uses a struct that has no name outside the function; give it one",
           nullptr);
  return type.getCanonicalType();
}

} // namespace

std::string declarationOf(QualType type, const std::string &name, const ASTContext &ast) {
  std::string text;
  llvm::raw_string_ostream out(text);
  nameableForm(type, ast).print(out, ast.getPrintingPolicy(), name);
  return text;
}

std::string SourceText::expression(const Expr *expression) {
  std::string text;
  llvm::raw_string_ostream out(text);
  expression->printPretty(out, this, nest.ast.getPrintingPolicy());
  return text;
}

bool SourceText::handledStmt(Stmt *statement, llvm::raw_ostream &out) {
  const auto text = isa<Expr>(statement) ? specialForm(*cast<Expr>(statement)) : std::nullopt;
  if (text)
    out << *text;
  return text.has_value();
}

std::optional<std::string> SourceText::specialForm(const Expr &part) {
  if (const auto replaced = replacedExpressions.find(&part); replaced != replacedExpressions.end())
    return replaced->second;
  if (isa<FloatingLiteral, IntegerLiteral, ImaginaryLiteral>(part)) {
    const SourceManager &sources = nest.ast.getSourceManager();
    llvm::SmallString<32> buffer;
    return Lexer::getSpelling(sources.getSpellingLoc(part.getBeginLoc()), buffer, sources,
                              nest.ast.getLangOpts())
        .str();
  }
  const auto *name = dyn_cast<DeclRefExpr>(&part);
  if (isa<UnaryExprOrTypeTraitExpr, OffsetOfExpr>(part) ||
      (name != nullptr && isa<EnumConstantDecl>(name->getDecl()) &&
       !name->getDecl()->isDefinedOutsideFunctionOrMethod()))
    return fmt::format("(({}){})", declarationOf(part.getType(), "", nest.ast),
                       part.EvaluateKnownConstInt(nest.ast).getExtValue());
  if (const auto *conversion = dyn_cast<CStyleCastExpr>(&part))
    return fmt::format("({}){}", declarationOf(conversion->getType(), "", nest.ast),
                       expression(conversion->getSubExpr()));
  if (const auto *literal = dyn_cast<CompoundLiteralExpr>(&part))
    return fmt::format("({}){}", declarationOf(literal->getType(), "", nest.ast),
                       expression(literal->getInitializer()));
  // Lest `- -x` become `--x`.
  if (const auto *sign = dyn_cast<UnaryOperator>(&part); sign != nullptr && sign->isArithmeticOp())
    return UnaryOperator::getOpcodeStr(sign->getOpcode()).str() +
           (isa<UnaryOperator>(sign->getSubExpr()->IgnoreImpCasts()) ? " " : "") +
           expression(sign->getSubExpr());
  // A name that is also a macro must not be expanded a second time.
  if (name != nullptr && isa<FunctionDecl>(name->getDecl()) &&
      name->getDecl()->getIdentifier()->hadMacroDefinition())
    return "(" + name->getDecl()->getNameAsString() + ")";
  const Variable *variable =
      isa<DeclRefExpr, MemberExpr>(part) ? nest.variables.find(&part) : nullptr;
  if (variable == nullptr)
    return std::nullopt;
  if (isConstantTable(*variable))
    return variable->path;
  return prefix.empty() ? variable->name : prefix + variable->field;
}

std::vector<std::string> SourceText::declarations(const DeclStmt &statement) {
  std::vector<std::string> parts;
  for (const Decl *each : statement.decls()) {
    const auto &declaration = *cast<VarDecl>(each);
    const Variable &variable = nest.variables.of(declaration);
    const std::string value =
        declaration.hasInit() ? " = " + expression(declaration.getInit()) : "";
    if (prefix.empty() && &statement != assigningDeclaration)
      parts.push_back(declarationOf(variable.type, variable.name, nest.ast) + value);
    else if (declaration.hasInit())
      parts.push_back((prefix.empty() ? variable.name : prefix + variable.field) + value);
  }
  return parts;
}

void SourceText::contents(const Stmt *statement, Code &code) {
  if (const auto *block = dyn_cast<CompoundStmt>(statement);
      block != nullptr && !replacedStatements.contains(block))
    for (const Stmt *part : block->body())
      this->statement(part, code);
  else
    this->statement(statement, code);
}

void SourceText::nested(const std::string &head, const Stmt *body, Code &code) {
  code.open(head);
  contents(body, code);
  code.close();
}

void SourceText::loop(const ForStmt &loop, Code &code) {
  const auto optional = [&](const Stmt *part) {
    return part != nullptr ? expression(cast<Expr>(part)) : "";
  };
  const auto *declaring = dyn_cast_or_null<DeclStmt>(loop.getInit());
  std::vector<std::string> starts =
      declaring != nullptr ? declarations(*declaring) : std::vector{optional(loop.getInit())};
  const bool needsScope = starts.size() > 1 && prefix.empty();
  if (needsScope) {
    code.open("");
    statement(declaring, code);
    starts.clear();
  }
  nested(fmt::format("for ({}; {}; {})", fmt::join(starts, ", "), optional(loop.getCond()),
                     optional(loop.getInc())),
         loop.getBody(), code);
  if (needsScope)
    code.close();
}

void SourceText::statement(const Stmt *statement, Code &code) {
  if (const auto replaced = replacedStatements.find(statement);
      replaced != replacedStatements.end()) {
    code.append(replaced->second);
  } else if (const auto *value = dyn_cast<Expr>(statement)) {
    code.line("{};", expression(value));
  } else if (const auto *declaring = dyn_cast<DeclStmt>(statement)) {
    for (const std::string &declaration : declarations(*declaring))
      code.line("{};", declaration);
  } else if (isa<CompoundStmt>(statement)) {
    nested("", statement, code);
  } else if (const auto *counted = dyn_cast<ForStmt>(statement)) {
    loop(*counted, code);
  } else if (const auto *repeated = dyn_cast<WhileStmt>(statement)) {
    nested(fmt::format("while ({})", expression(repeated->getCond())), repeated->getBody(), code);
  } else if (const auto *done = dyn_cast<DoStmt>(statement)) {
    code.open("do");
    contents(done->getBody(), code);
    code.close(fmt::format(" while ({});", expression(done->getCond())));
  } else if (const auto *branch = dyn_cast<IfStmt>(statement)) {
    nested(fmt::format("if ({})", expression(branch->getCond())), branch->getThen(), code);
    if (branch->getElse() != nullptr)
      nested("else", branch->getElse(), code);
  } else if (const auto *choice = dyn_cast<SwitchStmt>(statement)) {
    nested(fmt::format("switch ({})", expression(choice->getCond())), choice->getBody(), code);
  } else if (const auto *label = dyn_cast<SwitchCase>(statement)) {
    if (const auto *one = dyn_cast<CaseStmt>(label))
      code.line("case {}{}:", expression(one->getLHS()),
                one->caseStmtIsGNURange() ? " ... " + expression(one->getRHS()) : "");
    else
      code.line("default:");
    this->statement(label->getSubStmt(), code);
  } else {
    code.line("{};", isa<BreakStmt>(statement)      ? "break"
                     : isa<ContinueStmt>(statement) ? "continue"
                                                    : "");
  }
}

} // namespace parloom::nests
