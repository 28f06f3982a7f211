// Runs before Clang reads a C source: parses it apart, and gives Clang the translation in its
// place.
#include "feedback/formats/environment.h"
#include "feedback/formats/unit_name.h"
#include "toolchain/nests/openmp/annotation.h"
#include "toolchain/nests/translation.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/PreprocessorOptions.h>

using namespace clang;
namespace fs = std::filesystem;

namespace parloom::nests {
namespace {

using environment::setting;

class Parse : public ASTFrontendAction {
public:
  using Use = std::function<void(ASTContext &)>;

  /// Parses the outer compiler's source, or `text` in its place. Returns whether it is valid.
  static bool apart(CompilerInstance &outer, const std::string *text, std::string &diagnostics,
                    Use use) {
    const auto invocation = std::make_shared<CompilerInvocation>(outer.getInvocation());
    invocation->getFrontendOpts().ProgramAction = frontend::ParseSyntaxOnly;
    invocation->getFrontendOpts().DisableFree = false;
    invocation->getDependencyOutputOpts() = {};
    invocation->getDiagnosticOpts().DiagnosticSerializationFile.clear();
    if (text != nullptr) {
      invocation->getDiagnosticOpts().IgnoreWarnings = true;
      invocation->getDiagnosticOpts().ShowColors = false;
      invocation->getPreprocessorOpts().addRemappedFile(
          invocation->getFrontendOpts().Inputs.front().getFile(),
          llvm::MemoryBuffer::getMemBufferCopy(*text).release());
    }
    llvm::raw_string_ostream out(diagnostics);
    out.enable_colors(invocation->getDiagnosticOpts().ShowColors);
    CompilerInstance inner;
    inner.setInvocation(invocation);
    inner.setVerboseOutputStream(out);
    inner.createDiagnostics(new TextDiagnosticPrinter(out, &invocation->getDiagnosticOpts()));
    Parse action(std::move(use));
    return inner.ExecuteAction(action);
  }

private:
  struct Consumer : ASTConsumer {
    explicit Consumer(Use use) : use(std::move(use)) {}
    void HandleTranslationUnit(ASTContext &ast) override {
      if (use && !ast.getDiagnostics().hasErrorOccurred())
        use(ast);
    }
    Use use;
  };

  explicit Parse(Use use) : use(std::move(use)) {}
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &, StringRef) override {
    return std::make_unique<Consumer>(use);
  }

  Use use;
};

/// The source's own macros can clash with any name in generated code.
void checkTranslation(CompilerInstance &compiler, NestSurvey &survey) {
  std::string errors;
  if (survey.translation.empty() || Parse::apart(compiler, &survey.translation, errors, nullptr))
    return;
  const StringRef cause = StringRef(errors).split("error: ").second.split('\n').first;
  for (NestVerdict &nest : survey.nests)
    if (nest.reasonId.empty()) {
      nest.gains = false;
      nest.reasonId = "unsupported";
      nest.reason = "the code for its file's nests does not compile: " + cause.str();
    }
  survey.translation.clear();
}

void replaceSource(CompilerInstance &compiler, const std::string &text,
                   const std::string &diagnostics) {
  SourceManager &sources = compiler.getSourceManager();
  const FileEntryRef source = *sources.getFileEntryRefForID(sources.getMainFileID());
  sources.overrideFileContents(source,
                               llvm::MemoryBuffer::getMemBufferCopy(text, source.getName()));
  sources.setMainFileID(sources.createFileID(source, {}, SrcMgr::C_User));
  // The warnings are those about the source as its author wrote it.
  llvm::errs() << diagnostics;
  compiler.getDiagnostics().setIgnoreAllWarnings(true);
}

/// `wanted` has a line "LINE FILE" for each loop.
void annotateSource(CompilerInstance &compiler, const std::string &unit, StringRef wanted) {
  std::set<unsigned> lines;
  for (const StringRef row : llvm::split(wanted, '\n'))
    if (unsigned line = 0;
        row.split(' ').second == unit && llvm::to_integer(row.split(' ').first, line))
      lines.insert(line);
  std::string diagnostics;
  Parse::apart(compiler, nullptr, diagnostics, [&](ASTContext &ast) {
    writeNestSurvey(annotate(ast, unit, lines), setting(environment::nests));
  });
}

void translateSource(CompilerInstance &compiler, const fs::path &source) {
  const std::string unit =
      unitNameOf(source, resolved(setting(environment::root)), setting(environment::generated));
  if (const std::string wanted = setting(environment::openMpLoops); !wanted.empty())
    return annotateSource(compiler, unit, wanted);
  const bool surveys = setting(environment::stage) == environment::probeStage;
  const std::optional<MpiPlan> plan =
      surveys ? std::nullopt : readPlan(setting(environment::plan)).mpi;
  const auto isOwn = [&](const std::string &name) { return name.starts_with(unit + ':'); };
  if (!surveys && (!plan || (plan->callees.empty() && !plan->nests.empty() &&
                             llvm::none_of(plan->nests, isOwn))))
    return;

  NestSurvey survey;
  std::string diagnostics;
  if (!Parse::apart(compiler, nullptr, diagnostics, [&](ASTContext &ast) {
        survey = translate(ast, unit, plan ? &*plan : nullptr);
      }))
    return;
  checkTranslation(compiler, survey);
  if (const fs::path folder = setting(environment::nests); !folder.empty())
    writeNestSurvey(survey, folder);
  if (survey.translation.empty() || surveys)
    return;
  replaceSource(compiler, survey.translation, diagnostics);
}

class Plugin : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler,
                                                 StringRef file) override {
    static bool isInside = false;
    const InputKind kind = compiler.getFrontendOpts().Inputs.front().getKind();
    if (!isInside && kind.getLanguage() == Language::C && !kind.isPreprocessed() &&
        !kind.isHeader() && file != "-") {
      isInside = true;
      try {
        translateSource(compiler, file.str());
      } catch (const std::exception &error) {
        DiagnosticsEngine &diagnostics = compiler.getDiagnostics();
        diagnostics.Report(diagnostics.getCustomDiagID(DiagnosticsEngine::Error, "parloom: %0"))
            << error.what();
      }
      isInside = false;
    }
    return std::make_unique<ASTConsumer>();
  }

  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

const FrontendPluginRegistry::Add<Plugin> registration("parloom-nests",
                                                       "translates loop nests for MPI and OpenMP");

} // namespace
} // namespace parloom::nests
