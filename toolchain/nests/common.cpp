#include "toolchain/nests/common.h"

#include <clang/Basic/SourceManager.h>
#include <isl/options.h>

using namespace clang;

namespace parloom::nests {

std::vector<const FunctionDecl *> functionsOfMainFile(const ASTContext &ast) {
  const SourceManager &sources = ast.getSourceManager();
  std::vector<const FunctionDecl *> functions;
  for (const Decl *declaration : ast.getTranslationUnitDecl()->decls())
    if (const auto *function = dyn_cast<FunctionDecl>(declaration);
        function != nullptr && function->doesThisDeclarationHaveABody() &&
        sources.isWrittenInMainFile(sources.getExpansionLoc(function->getBeginLoc())))
      functions.push_back(function);
  return functions;
}

void withIsl(NestVerdict &verdict, const Stmt &loop, const ASTContext &ast,
             llvm::function_ref<void(isl::ctx)> analyze) {
  // A few seconds at most.
  constexpr unsigned long mostOperations = 6'000'000;
  const std::unique_ptr<isl_ctx, decltype(&isl_ctx_free)> context(isl_ctx_alloc(), isl_ctx_free);
  isl_options_set_on_error(context.get(), ISL_ON_ERROR_CONTINUE);
  isl_ctx_set_max_operations(context.get(), mostOperations);
  try {
    analyze(context.get());
    if (isl_ctx_last_error(context.get()) != isl_error_none)
      holds(isl::boolean());
  } catch (const Refusal &refusal) {
    verdict.gains = false;
    verdict.reasonId = refusal.id;
    verdict.reason =
        refusal.where.isValid() && refusal.where != loop.getBeginLoc()
            ? fmt::format("line {} {}", ast.getSourceManager().getPresumedLineNumber(refusal.where),
                          refusal.reason)
            : "it " + refusal.reason;
  }
}

} // namespace parloom::nests
