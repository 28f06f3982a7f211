#include "toolchain/nests/planning/liveness.h"

#include <clang/AST/Attr.h>

using namespace clang;

namespace parloom::nests {

Liveness::Liveness(const FunctionDecl &function) {
  CFG::BuildOptions options;
  options.setAllAlwaysAdd();
  options.PruneTriviallyFalseEdges = false;
  graph = CFG::buildCFG(&function, function.getBody(), &function.getASTContext(), options);
  forEachIn(function.getBody(), [&](const Stmt *statement) {
    if (const auto *binary = dyn_cast<BinaryOperator>(statement);
        binary != nullptr && binary->getOpcode() == BO_Assign)
      targets.insert(binary->getLHS()->IgnoreParens());
    if (const auto *call = dyn_cast<CallExpr>(statement);
        call != nullptr && call->getDirectCallee() != nullptr)
      returnsTwice |= call->getDirectCallee()->hasAttr<ReturnsTwiceAttr>();
  });
}

bool Liveness::isLiveAfter(const Variable &variable, const Stmt &loop) const {
  if (variable.isExposed || !variable.members.empty() || graph == nullptr || returnsTwice ||
      variable.root->hasAttr<CleanupAttr>())
    return true;
  std::vector<const CFGBlock *> pending;
  for (const CFGBlock *block : *graph)
    if (block->getTerminatorStmt() == &loop)
      pending.push_back(*block->succ_rbegin());
  std::set<const CFGBlock *> seen{nullptr};
  // Returns whether the value may survive the block.
  bool isRead = pending.empty();
  const auto passes = [&](const CFGBlock &block) {
    for (const CFGElement &element : block) {
      const auto held = element.getAs<CFGStmt>();
      const Stmt *statement = held ? held->getStmt() : nullptr;
      if (const auto *name = dyn_cast_or_null<DeclRefExpr>(statement))
        isRead |= name->getDecl() == variable.root && !targets.contains(name);
      const auto *binary = dyn_cast_or_null<BinaryOperator>(statement);
      const auto *declaration = dyn_cast_or_null<DeclStmt>(statement);
      if ((binary != nullptr && binary->getOpcode() == BO_Assign &&
           declarationIn(binary->getLHS()) == variable.root) ||
          (declaration != nullptr && llvm::is_contained(declaration->decls(), variable.root)))
        return false;
    }
    return true;
  };
  while (!pending.empty() && !isRead) {
    const CFGBlock *block = pending.back();
    pending.pop_back();
    if (seen.insert(block).second && passes(*block))
      pending.insert(pending.end(), block->succ_begin(), block->succ_end());
  }
  return isRead;
}

} // namespace parloom::nests
