// The source stays as it is, line for line. Each nest gets a test in front of it, a struct before
// its function, and its distributed form at the end of the file.
#include "toolchain/nests/translation.h"

#include "toolchain/nests/nest_finder.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/Regex.h>

using namespace clang;

namespace parloom::nests {
namespace {

/// The translation includes mpi.h, which would change what even an #ifdef of such a name means.
std::string findNameOfMpi(const ASTContext &ast) {
  const llvm::Regex form(
      "^(P?MPIO?_|OMPI_|OPAL_|PLATFORM_COMPILER_|OPEN_MPI$|HAVE_.*__COMPLEX$|_STRINGIFY)");
  std::set<StringRef> names;
  for (const auto &identifier : ast.Idents)
    if (form.match(identifier.getKey()))
      names.insert(identifier.getKey());
  return names.empty() ? "" : names.begin()->str();
}

std::string obstacleIn(const ASTContext &ast, const std::vector<const FunctionDecl *> &functions) {
  const LangOptions &language = ast.getLangOpts();
  if (language.getDefaultFPContractMode() > LangOptions::FPM_On || language.AllowFPReassoc ||
      language.NoHonorNaNs || language.NoHonorInfs || language.NoSignedZero ||
      language.AllowRecip || language.ApproxFunc || language.RoundingMath)
    return "is compiled with fast math, -ffp-contract=fast or -frounding-math, under which "
           "rounding "
           "depends on the shape of loops";
  if (const std::string name = findNameOfMpi(ast); !name.empty())
    return fmt::format("is in a file that uses '{}', a name of MPI's", name);
  bool hasPragma = false;
  for (const FunctionDecl *function : functions)
    forEachIn(function->hasAttr<OptimizeNoneAttr>() ? nullptr : function->getBody(),
              [&](const Stmt *statement) {
                const auto *block = dyn_cast<CompoundStmt>(statement);
                const auto *binary = dyn_cast<BinaryOperator>(statement);
                hasPragma |= (block != nullptr && block->hasStoredFPFeatures()) ||
                             (binary != nullptr && binary->hasStoredFPFeatures());
              });
  return hasPragma ? "is in a file with a floating-point pragma" : "";
}

class Translator {
public:
  Translator(ASTContext &ast, const std::string &unit, const MpiPlan *plan)
      : sources(ast.getSourceManager()), plan(plan),
        original(sources.getBufferData(sources.getMainFileID())),
        file{ast, unit, plan != nullptr && plan->forced, ""} {}

  NestSurvey run() && {
    const std::vector<const FunctionDecl *> functions = functionsOfMainFile(file.ast);
    result.unit = file.unit;
    file.obstacle = obstacleIn(file.ast, functions);
    for (const FunctionDecl *function : functions) {
      translateNestsOf(*function);
      if (function->isMain() && plan != nullptr && plan->nests.empty()) {
        ending.comment(
            "Links the runtime, since even a serial program must run only once under mpirun.");
        ending.line("extern int parloom_mpi_ranks;");
        ending.line(
            "static int *const parloom_mpi_linked __attribute__((used)) = &parloom_mpi_ranks;");
      }
      if (function->isExternallyVisible() && !function->isInlined() && !function->isMain())
        vouchFor(*function);
    }
    if (!ending.text.empty())
      result.translation = assemble();
    return std::move(result);
  }

private:
  void translateNestsOf(const FunctionDecl &function) {
    const std::string prefix = file.unit + ":" + function.getNameAsString() + "#";
    if (plan != nullptr && llvm::none_of(plan->nests, [&](const std::string &name) {
          return name.starts_with(prefix);
        }))
      return;
    for (FoundNest &nest : findNests(function, file)) {
      if (nest.verdict.reasonId.empty() &&
          (plan == nullptr || plan->nests.contains(nest.verdict.name))) {
        insert(sources.getFileOffset(sources.getExpansionLoc(function.getBeginLoc())),
               nest.text.declarations);
        insert(nest.begin, nest.text.entry);
        insertions.emplace(nest.end, " }");
        ending.append(nest.text.definitions);
        needsRuntime = true;
      }
      result.nests.push_back(std::move(nest.verdict));
    }
  }

  /// The mark compares addresses, since the linker may have chosen another function of this name.
  void vouchFor(const FunctionDecl &function) {
    const std::string name = function.getNameAsString();
    if (plan != nullptr && !plan->callees.contains(name))
      return;
    const Callee &callee = file.callees.of(function);
    CalleeVerdict &verdict = result.callees.emplace_back(CalleeVerdict{name, callee.impurity, {}});
    if (verdict.impurity.empty() && !callee.globals.empty())
      verdict.impurity = fmt::format("is in another file, and reads '{}'",
                                     (*callee.globals.begin())->getNameAsString());
    if (!verdict.impurity.empty())
      return;
    std::string test = fmt::format("linked == (void (*)(void))parloom_body_{}", name);
    for (const auto &[external, declaration] : callee.externals) {
      verdict.externals.push_back(external);
      ending.line("__attribute__((weak)) int {}(void (*)(void));", purityMarkOf(external));
      test += " && " + purityTestOf(external);
    }
    for (const std::string &library : callee.libraryCalls)
      test += " && !" + ownnessTestOf(library);
    if (!callee.libraryCalls.empty())
      ending.line("int parloom_mpi_is_own(const char *);");
    ending.comment(fmt::format("Tells nests in other files that every rank may call '{}'.", name));
    ending.line("static __typeof__({0}) parloom_body_{0} __attribute__((alias(\"{0}\")));", name);
    ending.open(
        fmt::format("__attribute__((weak)) int {}(void (*linked)(void))", purityMarkOf(name)));
    ending.line("static int parloom_is_open;");
    ending.line("const int parloom_is_pure = !parloom_is_open++ && {};", test);
    ending.line("parloom_is_open--;");
    ending.line("return parloom_is_pure;");
    ending.close();
    ending.line("");
  }

  [[nodiscard]] std::string lineMarkAt(unsigned offset) const {
    const PresumedLoc place =
        sources.getPresumedLoc(sources.getComposedLoc(sources.getMainFileID(), offset));
    return fmt::format("#line {} {}\n", place.getLine(), quoted(place.getFilename()));
  }

  void insert(unsigned offset, const Code &code) {
    const StringRef before = original.slice(original.rfind('\n', offset) + 1, offset);
    const std::size_t indent = std::min(before.size(), before.find_first_not_of(" \t"));
    const bool startsLine = indent == before.size();
    Code indented;
    indented.depth = indent / 2;
    indented.append(code);
    insertions.emplace(offset - (startsLine ? indent : 0),
                       (startsLine ? "" : "\n") + indented.text + lineMarkAt(offset));
  }

  [[nodiscard]] std::string assemble() const {
    unsigned copied = original.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    std::string text = fmt::format(
        "{} from the source that the #line marks name. Build it with mpicc,\n"
        "   and with the options that `parloom emit --mpi --flags` prints.\n"
        "   Macros and sizes are those of the project's build, so keep its -D and -f options. "
        "*/\n{}{}",
        translationMark, needsRuntime ? "#include <parloom_mpi.h>\n" : "", lineMarkAt(copied));
    for (const auto &[offset, addition] : insertions) {
      text += original.slice(copied, offset);
      text += addition;
      copied = std::max(copied, offset);
    }
    return text + original.substr(copied).str() +
           "\n\n#pragma GCC diagnostic ignored \"-Wunused-parameter\"\n"
           "#pragma GCC diagnostic ignored \"-Wunused-variable\"\n\n" +
           ending.text;
  }

  const SourceManager &sources;
  const MpiPlan *plan;
  const StringRef original;
  FileContext file;
  std::multimap<unsigned, std::string> insertions;
  Code ending;
  bool needsRuntime = false;
  NestSurvey result;
};

} // namespace

NestSurvey translate(ASTContext &ast, const std::string &unit, const MpiPlan *plan) {
  return Translator(ast, unit, plan).run();
}

} // namespace parloom::nests
